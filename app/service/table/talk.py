"""Table talk, for the players and the game master."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.service import rates
from app.service.matches import find_game
from app.service.refusals import NotAllowed, TooOften
from app.service.site import Site
from app.service.typed import lines
from app.service.visitor_view import VisitorView
from app.store import news, remarks, requests
from app.store.database import DatabaseAway, Tx
from app.store.news import NewsItem, NewsKind
from app.store.remarks import Remark, TalkCount

LONGEST_REMARK = 1000
_ON_A_PAGE = 100
_RATE = rates.Rate("talk", 60, timedelta(hours=1))


class TalkPage(NamedTuple):
    remarks: list[Remark]
    earlier: int
    read_up_to: int
    """The last remark that the reader had seen until now."""


def count(site: Site, seen: VisitorView) -> TalkCount:
    """How much talk there is for this visitor. For a spectator there is none."""
    if seen.person_id is None:
        return TalkCount()
    with site.database.read() as tx:
        return remarks.count_for(tx, seen.game.id, seen.person_id)


def read(site: Site, seen: VisitorView, before: int | None = None) -> TalkPage:
    """Fetch the newest remarks, or those before the one with that id, and mark them as read."""
    person_id, game_id = _talker(seen), seen.game.id
    with site.database.read() as tx:
        counted = remarks.count_for(tx, game_id, person_id)
        excerpt = remarks.latest(tx, game_id, _ON_A_PAGE, before)
    if counted.unread and excerpt.remarks:
        # Reading goes on while the game is locked. The next look marks them.
        with suppress(DatabaseAway), site.database.write(waits_for_locks=False) as tx:
            remarks.mark_read(tx, game_id, person_id, excerpt.remarks[-1].id)
    return TalkPage(*excerpt, read_up_to=counted.read_up_to)


def following(site: Site, seen: VisitorView, after: int, most: int) -> list[Remark]:
    """Fetch the remarks after the one with that id, oldest first. They stay unread."""
    _talker(seen)
    with site.database.read() as tx:
        return remarks.following(tx, seen.game.id, after, most)


def say(
    site: Site, seen: VisitorView, typed: str, after: int | None = None, request: str = ""
) -> None:
    """Add a remark, unless it repeats one that was sent since the remark `after` was shown.

    With a `request`, only the same request again is a repeat.
    """
    person_id, seat = _talker(seen), seen.player.seat if seen.player else None
    with site.database.write() as tx:
        # So that a game's remarks commit in the order of their ids, by which readers go on.
        find_game(tx, seen.game.id, lock=True)
        if not request:
            add_remark(site, tx, seen.game.id, person_id, seat, typed, after)
        elif requests.is_first(tx, request, site.clock()):
            _add(site, tx, seen.game.id, person_id, seat, _checked(site, tx, person_id, typed))


def add_remark(
    site: Site,
    tx: Tx,
    game_id: str,
    person_id: str,
    seat: Seat | None,
    typed: str,
    after: int | None = None,
) -> None:
    """Add a remark as `say` does, within a transaction."""
    text = _checked(site, tx, person_id, typed)
    is_double_tap = any(
        (said.seat, said.text) == (seat, text) and site.clock() - said.at < timedelta(minutes=1)
        for said in remarks.latest(tx, game_id, 1).remarks
    )
    is_resent = after is not None and remarks.was_said(tx, game_id, person_id, text, after)
    if not (is_double_tap or is_resent):
        _add(site, tx, game_id, person_id, seat, text)


def _checked(site: Site, tx: Tx, person_id: str, typed: str) -> str:
    text = lines(typed, LONGEST_REMARK)
    if not text:
        raise Refusal(_("Write something first."))
    if not rates.allows(site, tx, _RATE, person_id):
        raise TooOften(_("You have said a lot in the last hour. Try again later."))
    return text


def _add(site: Site, tx: Tx, game_id: str, person_id: str, seat: Seat | None, text: str) -> None:
    remarks.add(tx, game_id, person_id, seat, site.clock(), text)
    news.add(tx, [NewsItem(game_id, NewsKind.TALK)], site.clock())


def _talker(seen: VisitorView) -> str:
    if seen.person_id is None:
        raise NotAllowed(_("Only the players and the game master can talk at this table."))
    return seen.person_id
