"""One post: wording it, sending it outside any transaction, and recording how that went."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from app.channels import CHANNELS
from app.channels.channel import Message
from app.channels.transport import Answer
from app.channels.trouble import Trouble
from app.engine.phrase import Phrase
from app.engine.refusals import Refusal
from app.language import Voice
from app.rendering.inert import inert
from app.service import quiet_hours
from app.service.notices import KINDS, deliveries
from app.service.quiet_hours import NotYet
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.table.looking import look
from app.service.visitors import Visitor
from app.store import destinations, leagues, outbox, people
from app.store.database import DatabaseAway
from app.store.destinations import Destination
from app.store.outbox import LeasedNotice, Notice, NoticeState

logger = logging.getLogger(__name__)


def prepare(site: Site, leased: LeasedNotice) -> Callable[[], Answer] | None:
    """Word a post, and return its request. Returns None if it was dropped or put off instead."""
    with _catching(site, leased):
        with site.database.read() as tx:
            destination = destinations.find(tx, leased.notice.destination_id)
            held_up_until = outbox.held_up_until(tx, leased)
        if not destination or destination.problem or not (message := _compose(site, leased.notice)):
            deliveries.settle(site, leased, NoticeState.DROPPED)
        elif held_up_until:  # So that news keeps its order, and a request to wait holds for all.
            raise NotYet(held_up_until)
        else:
            return partial(_send, site, destination, message)
    return None


def finish(site: Site, leased: LeasedNotice, outcome: Callable[[], Answer]) -> None:
    """Settle or retry a post. `outcome` returns or raises what its request did."""
    with _catching(site, leased):
        _record(site, leased, outcome())


@contextmanager
def _catching(site: Site, leased: LeasedNotice) -> Iterator[None]:
    try:
        yield
    except NotYet as later:
        deliveries.postpone(site, leased, later.until)
    except Frozen:
        deliveries.settle(site, leased, NoticeState.DROPPED)
    except DatabaseAway:
        raise
    except Exception:
        logger.exception("Post %s could not be written", leased.id)
        deliveries.put_off(site, leased, Trouble.FAULT)


def _record(site: Site, leased: LeasedNotice, answer: Answer) -> None:
    if answer.trouble is None:
        return deliveries.settle(site, leased, NoticeState.SENT)
    logger.warning("Post %s did not arrive: %s", leased.id, answer.trouble)
    if answer.trouble.is_final:
        with site.database.write() as tx:
            destinations.stop(tx, leased.notice.destination_id, answer.trouble)
    if answer.trouble.is_final or answer.trouble == Trouble.REJECTED:
        return deliveries.settle(site, leased, NoticeState.FAILED, answer.trouble)
    return _try_later(site, leased, answer, answer.trouble)


def _compose(site: Site, notice: Notice) -> Message | None:
    """Word a post, or return None if it is out of date. Raises `NotYet` and `Frozen`."""
    word = KINDS[notice.kind].word
    if notice.game_id is None:
        return _without_a_game(site, notice, word(notice, None))
    with site.database.read() as tx:
        person = people.get(tx, notice.person_id) if notice.person_id else None
    seen = look(site, notice.game_id, Visitor(person)).without_cards()
    seen = replace(
        seen,
        names={seat: inert(name) for seat, name in seen.names.items()},
        league=seen.league and replace(seen.league, points_name=inert(seen.league.points_name)),
    )
    if not (phrases := word(notice, seen)):
        return None
    if person:
        quiet_hours.hold_back(person, seen.player, seen.game.timezone, site.clock())
    lines = map(seen.voice.say, phrases)
    link, until = site.links.game(seen.game.id), seen.due.get(notice.seat or "")
    return Message(inert(seen.game.title), list(lines), link, notice.seat, until)


def _without_a_game(site: Site, notice: Notice, phrases: list[Phrase]) -> Message | None:
    if "league_id" not in notice.facts:
        lines = map(Voice(notice.facts["language"]).say, phrases)
        return Message("Turnpost", list(lines), site.links.base_url)
    with site.database.read() as tx:
        league = leagues.find(tx, notice.facts["league_id"])
    if league is None:
        return None
    lines = map(Voice(league.game_settings.language).say, phrases)
    return Message(inert(league.name), list(lines), site.links.league(league.id))


def _send(site: Site, destination: Destination, message: Message) -> Answer:
    channel = CHANNELS[destination.channel]
    try:
        endpoint = channel.read(site.settings, destination.address)
    except Refusal:  # The operator's list has changed since the address was saved.
        return Answer(Trouble.UNLISTED)
    return channel.send(site, endpoint, message)


def _try_later(site: Site, leased: LeasedNotice, answer: Answer, trouble: Trouble) -> None:
    now = site.clock()
    wait = answer.wait(now)
    if wait is None or wait.total_seconds() <= 0:
        deliveries.put_off(site, leased, trouble)
    elif now - leased.created_at + wait > deliveries.PATIENCE:
        deliveries.settle(site, leased, NoticeState.FAILED, trouble)
    else:
        deliveries.postpone(site, leased, now + max(wait, deliveries.FIRST_RETRY), trouble)
