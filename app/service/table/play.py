"""Playing moves."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

from app.engine.batch import play_batch
from app.engine.moves import UNDO, tidy
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.service.batches import result_of
from app.service.log_limits import require_room
from app.service.refusals import Conflict, has_resigned, not_now
from app.service.site import Site
from app.service.table import answers
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.service.writer import absences, lost_time
from app.service.writer.changes import GameChanges
from app.service.writer.queue import start
from app.service.writer.transaction import Job
from app.store import entries
from app.store.entries import Author, StoredEntry

Answer = TypeVar("Answer")

MOST_MOVES_AT_ONCE = 200
LONGEST_MOVE = 100


class MoveRefused(Refusal):
    """One of the sent moves is unreadable or illegal. The first `standing` of them were played."""

    def __init__(self, refusal: Refusal, index: int, standing: int, version: int) -> None:
        super().__init__(refusal.reason)
        self.index = index
        self.standing = standing
        self.version = version


class TakenBack(Conflict):
    """The same moves were sent before, and have been undone since."""


def play(
    site: Site, game_id: str, visitor: Visitor, version: int, moves: Sequence[str]
) -> VisitorView:
    """Play moves that were chosen at `version`, and return once they are committed.

    The same request again plays nothing. It succeeds, or else raises `TakenBack`.
    """
    return result_of(start_playing(site, game_id, visitor, version, moves, lambda seen: seen))


def start_playing(
    site: Site,
    game_id: str,
    visitor: Visitor,
    version: int,
    moves: Sequence[str],
    tell: Callable[[VisitorView], Answer],
) -> Future[Answer]:
    """Queue moves as `play` does. After the commit, `tell` makes the answer of what is seen."""

    def change(changes: GameChanges) -> None:
        play_on(site, changes, changes.seat_of(visitor).seat, version, moves)

    def answer(changes: GameChanges) -> Answer:
        if changes.match.rules.is_refereed:
            return tell(look(site, game_id, visitor))  # With its texts.
        game, players, match = changes.game, changes.players, changes.match
        return tell(VisitorView.of(game, players, match, visitor, changes.now))

    return start(site, Job(game_id, change, answer))


def play_on(
    site: Site, changes: GameChanges, seat: Seat, version: int, moves: Sequence[str]
) -> None:
    """Play moves as `play` does, in a game that is being written already."""
    match, conflict = changes.match, conflict_for(changes, seat, version)
    earlier = was_sent_before(site, changes, seat, version, moves) if conflict else None
    if conflict and not earlier and answers.is_same_question(changes, seat, version):
        conflict = conflict_for(changes, seat, match.version_for(seat))
    if conflict is None:
        _enter(changes, seat, moves, _request(site, seat, version, moves))
        return
    if earlier is None:
        raise conflict
    if earlier.number < match.last_rewind and not match.stands(seat, earlier.number):
        raise Conflict(_("That turn has been taken back since, so nothing was played."))
    if earlier.move != UNDO and not match.stands(seat, earlier.number):
        raise TakenBack(
            _("You played that before and then took it back, so nothing was played now.")
        )


def was_sent_before(
    site: Site, changes: GameChanges, seat: Seat, version: int, moves: Sequence[str]
) -> StoredEntry | None:
    """The last entry that the same request has made, if it made any."""
    request, after = _request(site, seat, version, moves), min(version, changes.match.length)
    return entries.last_of_request(changes.tx, changes.game.id, request, after)


def conflict_for(changes: GameChanges, seat: Seat, version: int) -> Conflict | None:
    """Why the seat cannot play now what it chose at that version, if it cannot."""
    match = changes.match
    turns, player = match.turns, changes.players[seat]
    if changes.game.status != "playing":
        return not_now(changes.game)
    if seat in turns.resigned:
        return has_resigned()
    if turns.awaits_referee:
        return Conflict(_("No question is open: the game waits for the game master."))
    # Before the version is looked at: the answer must not show whether that seat has begun.
    if player.turn_due is None:
        names = [other.name for other in changes.awaited]
        return Conflict(_("It is {name}’s turn, so nothing was played.", name=names))
    if not match.fresh_from(seat) <= version <= match.version_for(seat):
        return Conflict(_("The game has moved on since you last saw it, so nothing was played."))
    if seat in turns.handed_in and player.turn_due <= changes.now:
        return Conflict(_("Your time is up, so your turn stands as it is."))
    return None


def _request(site: Site, seat: Seat, version: int, moves: Sequence[str]) -> str:
    # In an answer, a capital or a full stop can be the correction.
    exact = (move if answers.is_answer(move) else tidy(move) for move in moves)
    return site.links.tag("request", seat, str(version), *exact)


def _enter(changes: GameChanges, seat: Seat, moves: Sequence[str], request: str) -> None:
    require_room(changes.match, seat, moves)
    player = changes.players[seat]
    if changes.match.rules.is_refereed:
        moves = _as_logged(changes, seat, moves)
    lost_time.end_wait(changes, player)
    if player.stand_in:  # A table that waits for a holiday goes on doing so after one move.
        changes.take_back_seat(player, Author.PLAYER)
        absences.wait_if_all_are_away(changes)
    player.missed = 0
    batch = play_batch(changes.match, seat, moves)
    # A request that failed half-way is left unmarked, or its repeat would pass for a success.
    changes.add_moves(batch, Author.PLAYER, None if batch.refusal else request)
    if batch.refusal:
        changes.texts.clear()
        version = changes.match.version_for(seat)
        raise MoveRefused(batch.refusal, batch.refused or 0, batch.accepted, version)


def _as_logged(changes: GameChanges, seat: Seat, moves: Sequence[str]) -> list[str]:
    try:
        return answers.logged_moves(changes, changes.players[seat], moves)
    except Conflict:
        raise
    except Refusal as refusal:
        raise MoveRefused(refusal, len(moves) - 1, 0, changes.match.version_for(seat)) from None
