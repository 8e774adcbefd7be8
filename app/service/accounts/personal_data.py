"""Downloading a person's data, and erasing a person."""

from contextlib import suppress
from typing import Any

from app.engine.phrase import _
from app.service.accounts.mentions import scrubber
from app.service.notices.account_mails import inherited
from app.service.refusals import Busy, Frozen, NotFound
from app.service.site import Site
from app.service.typed import read_address
from app.service.writer.queue import bring_up_to_date
from app.store import games, leagues, outbox, people, personal_data
from app.store.ids import new_id
from app.store.people import Person
from app.store.personal_data import Handover


def download(site: Site, person: Person) -> dict[str, Any]:
    with site.database.read() as tx:
        return personal_data.of_person(tx, person.id)


def known_as(site: Site, typed_address: str) -> Person:
    with site.database.read() as tx:
        person = people.find(tx, read_address(typed_address))
    if person is None:
        raise NotFound(_("Nobody here has that address."))
    return person


def handovers(site: Site, person: Person) -> list[Handover]:
    with site.database.read() as tx:
        return personal_data.handovers(tx, person.id)


def erase(site: Site, person: Person) -> None:
    """Erase a person. Their games stay whole: the computer plays their seats to the end."""
    with site.database.write() as tx:
        # Their leagues too, or two game masters could leave one to each other.
        run = [each.id for each in personal_data.handovers(tx, person.id) if each.kind == "leagues"]
        personal_data.lock_games(tx, person.id, run)
        for league_id in personal_data.leagues_of(tx, person.id):
            leagues.find(tx, league_id, lock=True)
        people.lock(tx, person.id)
        left = personal_data.handovers(tx, person.id)
        under_way = personal_data.games_under_way(tx, person.id)
        # Should a game be busy afterwards, or this process stop, the scheduler does the rest.
        games.wake_those_of(tx, person.id, site.clock(), ("waiting", "playing", "paused"))
        scrub = scrubber(personal_data.names_of(tx, person.id), personal_data.names_of(tx, None))
        # A mark that needs no translation, and tells two erased people apart.
        mark = f"✕ {new_id()[:4]}"
        personal_data.erase(tx, person.id, mark, scrub)
        languages = {}
        for handover in left:
            heir_id = (handover.heir or people.operator(tx)).id
            personal_data.hand_over(tx, handover, person.id, heir_id)
            languages[heir_id] = handover.language
        ids = [handover.id for handover in left]
        notices = [inherited.to(heir, ids=ids, language=each) for heir, each in languages.items()]
        outbox.queue(tx, notices, site.clock())
    site.mail_waiting.set()
    for game_id in under_way:
        # The writer fills a seat that has lost its person: now, or else when the game thaws.
        with suppress(Frozen, Busy):
            bring_up_to_date(site, game_id)
