"""Table talk, for the players and the game master."""

from datetime import timedelta
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.service import rates
from app.service.refusals import NotAllowed, TooOften
from app.service.site import Site
from app.service.typed import lines
from app.service.visitor_view import VisitorView
from app.store import remarks
from app.store.database import Tx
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
        with site.database.write() as tx:
            remarks.mark_read(tx, game_id, person_id, excerpt.remarks[-1].id)
    return TalkPage(*excerpt, read_up_to=counted.read_up_to)


def say(site: Site, seen: VisitorView, typed: str, after: int | None = None) -> None:
    """Add a remark, unless it repeats one that was sent since the remark `after` was shown."""
    person_id, seat = _talker(seen), seen.player.seat if seen.player else None
    with site.database.write() as tx:
        add_remark(site, tx, seen.game.id, person_id, seat, typed, after)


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
    text = lines(typed, LONGEST_REMARK)
    if not text:
        raise Refusal(_("Write something first."))
    if not rates.allows(site, tx, _RATE, person_id):
        raise TooOften(_("You have said a lot in the last hour. Try again later."))
    is_double_tap = any(
        (said.seat, said.text) == (seat, text) and site.clock() - said.at < timedelta(minutes=1)
        for said in remarks.latest(tx, game_id, 1).remarks
    )
    is_resent = after is not None and remarks.was_said(tx, game_id, person_id, text, after)
    if not (is_double_tap or is_resent):
        remarks.add(tx, game_id, person_id, seat, site.clock(), text)


def _talker(seen: VisitorView) -> str:
    if seen.person_id is None:
        raise NotAllowed(_("Only the players and the game master can talk at this table."))
    return seen.person_id
