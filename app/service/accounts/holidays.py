"""One holiday for all of a person's games."""

from contextlib import suppress
from datetime import timedelta
from zoneinfo import ZoneInfo

from app.deadlines import read_end, read_start
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.rules import Level
from app.game_settings import DEFAULT_TIMEZONE
from app.service import rates
from app.service.matches import find_game
from app.service.refusals import FieldProblems, Frozen
from app.service.reserves import reserve_left
from app.service.site import Site
from app.service.visitors import Visitor
from app.service.writer.transaction import writing
from app.store import games, people, personal_data, seats
from app.store.games import Game
from app.store.people import Holiday, Person

LONGEST = timedelta(days=366)
_RATE = rates.Rate("holiday", 20, timedelta(hours=1))


def zone_of(person: Person) -> ZoneInfo:
    return ZoneInfo(person.timezone or DEFAULT_TIMEZONE)


def read(
    site: Site, person: Person, typed_from: str, typed_until: str, level: Level, *, waits: bool
) -> Holiday:
    """Read a holiday's dates. Raises `BadFields`, for the fields `from` and `until`."""
    problems, zone = FieldProblems(), zone_of(person)
    start = end = now = site.clock()
    with problems.checking("from"):
        start = read_start(typed_from, zone, now)
    with problems.checking("until"):
        if not typed_until.strip():
            raise Refusal(_("Give the last day of your holiday."))
        end = read_end(typed_until, zone, now, start)
        if end <= start:
            raise Refusal(
                _("That is {end}, which is not after the start, {start}.", end=end, start=start)
            )
        if end - start > LONGEST:
            raise Refusal(_("That is {end}, and a holiday lasts at most a year.", end=end))
    problems.raise_any()
    return Holiday(start, end, level, waits)


def choose(site: Site, person_id: str, holiday: Holiday | None) -> None:
    """Set, change or, with None, end a person's holiday, and have their games follow."""
    with site.database.write() as tx:
        now = site.clock()
        games.lock_those_of(tx, person_id)
        with people.changing(tx, person_id) as person:
            old = person.holiday(now)
            if old and holiday and max(old.start, holiday.start) <= now:
                holiday = holiday._replace(start=old.start)  # So that sending it twice is once.
            if holiday == old:
                return
            if holiday:
                rates.require(site, tx, _RATE, person_id)
            start, end, person.holiday_level, person.holiday_waits = holiday or (None,) * 4
            person.holiday_from, person.holiday_until = start, end
        # Should this process stop here, the scheduler does the rest.
        running = games.wake_those_of(tx, person_id, now)
    for game_id in running:
        with suppress(Frozen), writing(site, game_id):
            pass


def reserves_of(site: Site, person: Person) -> list[tuple[Game, timedelta]]:
    """The running games that a holiday applies to, each with the reserve that is left."""
    found = []
    with site.database.read() as tx:
        for game_id in personal_data.games_under_way(tx, person.id):
            game, own = (
                find_game(tx, game_id).game,
                Visitor(person).seat_among(seats.of_game(tx, game_id)),
            )
            if (
                own
                and game.started_at
                and not game.is_practice
                and (own.away_until or not own.stand_in)
            ):
                found.append((game, reserve_left(game, own, site.clock())))
    return sorted(found, key=lambda each: each[0].created_at)
