"""Asking for a turn back, and answering such a request."""

from app.engine.entries import LogEvent
from app.engine.phrase import Phrase, _
from app.engine.seat_view import SeatView
from app.engine.turns import Seat, Turns
from app.service import log_events
from app.service.log_limits import why_no_rewind
from app.service.permissions import is_master_of
from app.service.refusals import Conflict, not_now
from app.service.site import Site
from app.service.table.own_seat import require_may_decide
from app.service.take_back_terms import consequences_now, require_rewindable
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.service.writer import take_backs
from app.service.writer.changes import GameChanges
from app.service.writer.queue import write
from app.store import rulings
from app.store.entries import Author
from app.store.seats import Player

TOO_LATE = _(
    "You can ask for a turn back once, and only until the next player has finished theirs. "
    "After that, only the game master can rewind."
)


class OutOfDate(Conflict):
    """The answer was given to other terms than hold now."""


def turns_back_for(turns: Turns, seat: Seat) -> int:
    """How many turns are taken back with the seat's last."""
    return turns.finished - (turns.last_turn_of(seat) or 0)


def own_terms(seen: VisitorView) -> list[Phrase]:
    """Say what it would come to if the visitor got their last turn back, if they can ask that."""
    if not (seen.player and seen.may_take_back):
        return []
    turns = turns_back_for(seen.turns, seen.player.seat)
    return consequences_now(seen.seat_view, turns, seen.names)


def ask(site: Site, game_id: str, visitor: Visitor, version: int) -> None:

    def change(changes: GameChanges) -> None:
        ask_in(site, changes, changes.seat_of(visitor), version)

    write(site, game_id, change)


def require_may_ask(changes: GameChanges, player: Player) -> None:
    changes.require("playing", "paused")
    require_rewindable(changes.match.rules)
    if why := why_no_rewind(SeatView(changes.match, None)):
        raise Conflict(why)
    if changes.game.take_back:
        raise Conflict(_("The table is deciding on another take-back."))
    if not player.may_take_back:
        raise Conflict(TOO_LATE)


def ask_in(site: Site, changes: GameChanges, player: Player, version: int) -> None:
    """Ask for the last turn back, on the terms that were shown at `version`."""
    game, match, seat = changes.game, changes.match, player.seat
    if game.take_back and game.take_back["seat"] == seat:
        return
    require_may_ask(changes, player)
    if version < match.last_sealed:
        raise _out_of_date()
    require_may_decide(site, changes, player)
    is_master = bool(player.person and is_master_of(changes.tx, player.person, game))
    turns = turns_back_for(match.turns, seat)

    def record(**facts: int) -> int:
        return changes.add_event(LogEvent(log_events.TAKE_BACK_ASKED, seat, facts), Author.PLAYER)

    if voters := take_backs.voters(changes.players, match.turns, seat, is_master=is_master):
        take_backs.ask(changes, seat, turns, voters, record)
    elif game.league_id:
        raise Conflict(_("This game counts for a league, and there is nobody to agree."))
    elif is_master and rulings.replaced_people(changes.tx, game.id, game.started_at or changes.now):
        raise Conflict(_("You play too, so you cannot rewind with nobody to agree."))
    else:
        take_backs.rewind_for(changes, seat, turns, agreed=[])


def answer(site: Site, game_id: str, visitor: Visitor, version: int, *, agrees: bool) -> None:

    def change(changes: GameChanges) -> None:
        answer_in(changes, changes.seat_of(visitor), version, agrees=agrees)

    write(site, game_id, change)


def answer_in(changes: GameChanges, player: Player, version: int, *, agrees: bool) -> Phrase:
    """Answer the request that was shown at `version`, and say what has come of it.

    A no from the asker withdraws it.
    """
    request = changes.game.take_back
    if changes.game.finished_at:
        raise not_now(changes.game)
    if request is None:
        raise Conflict(_("That take-back is no longer open. The log says what became of it."))
    if player.asked_from is None and player.seat in changes.match.turns.out:
        raise Conflict(_("You were not asked, since you are out of the game."))
    if player.asked_from is None:
        raise Conflict(_("You were not asked, since the computer was playing for you."))
    if version < player.asked_from:
        raise _out_of_date()
    if not agrees:
        take_backs.turn_down(changes, request, player)
        return _("You said no, so the turn stands.")
    if waiting := [
        changes.players[seat].name for seat in take_backs.agree(changes, request, player)
    ]:
        return _("You have agreed. The take-back waits for {names}.", names=waiting)
    return _("Everyone has agreed, so the game has been rewound.")


def _out_of_date() -> OutOfDate:
    return OutOfDate(_("The game has moved on since you looked. Check the take-back once more."))
