"""Turning the moves that a player sends into entries for the log."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine.entries import Played
from app.engine.match import Match
from app.engine.moves import AUTO, UNDO, read_command
from app.engine.phrase import _
from app.engine.refusals import IllegalMove, Refusal
from app.engine.turns import Seat


class Batch(NamedTuple):
    match: Match
    entries: tuple[Played, ...] = ()
    accepted: int = 0
    """How many of the sent moves stand."""
    refusal: Refusal | None = None
    refused: int | None = None
    """The position among the sent moves, from 0, of the one that was refused."""


def play_batch(match: Match, seat: Seat, moves: Iterable[str]) -> Batch:
    """Play typed moves in order. If one is refused, those up to the last seal stand.

    All or nothing would let a player peek: "draw, buy" would fail or not by the top card.
    """
    standing = batch = Batch(match)
    for index, text in enumerate(moves):
        try:
            batch = _play_text(batch, seat, text, match.turns.finished)._replace(accepted=index + 1)
        except Refusal as refusal:
            return standing._replace(refusal=refusal, refused=index)
        if batch.match.last_sealed != standing.match.last_sealed:
            standing = batch
    return batch


def _play_text(batch: Batch, seat: Seat, text: str, turn: int) -> Batch:
    rules, command = batch.match.rules, read_command(text)
    if command == AUTO and (batch.entries or _is_awaited(batch, seat, turn)):
        while _is_awaited(batch, seat, turn):
            view = batch.match.position_for(seat).view(seat)
            batch = _append(batch, seat, str(rules.cautious_move(view)))
        return batch
    is_handed_in = seat in batch.match.turns.handed_in
    if is_handed_in and command is None and rules.is_refereed:
        batch = _append(batch, seat, UNDO)  # A new answer takes the place of the old.
    elif is_handed_in and command != UNDO:
        raise IllegalMove(_("You have played this turn. To change it, send “undo” for each move."))
    if not (is_handed_in or _is_awaited(batch, seat, turn)):
        raise IllegalMove(_("Your turn is over."))
    return _append(batch, seat, UNDO if command == UNDO else str(rules.read_move(text)))


def _is_awaited(batch: Batch, seat: Seat, turn: int) -> bool:
    return batch.match.turns.finished == turn and seat in batch.match.turns.awaited


def _append(batch: Batch, seat: Seat, move: str) -> Batch:
    entry = Played(seat, move)
    return Batch(batch.match.append(entry), (*batch.entries, entry))
