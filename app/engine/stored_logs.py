"""Replaying a log whose entries were all accepted once, without playing what was undone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.engine.entries import Entry, Played
from app.engine.match import Match, replay
from app.engine.moves import UNDO
from app.engine.turns import Seat


class _Undone(NamedTuple):
    """Neighbouring entries of one seat that cancel out."""

    seat: Seat
    moves: int


def replay_stored(match: Match, log: Sequence[Entry]) -> Match:
    """Give the same match as `replay`, but take it on trust that undone moves were legal."""
    if not any(isinstance(entry, Played) and entry.move == UNDO for entry in log):
        return _by_seals(match, log)
    pending: list[Entry] = []
    for each in _folded(log):
        if isinstance(each, _Undone):
            match, pending = _by_seals(match, pending).after_undone(*each), []
        else:
            pending.append(each)
    return _by_seals(match, pending)


def _by_seals(match: Match, log: Sequence[Entry]) -> Match:
    before = match.length
    while (done := match.length - before) < len(log):
        match = match.after_next_seal(log, done) or replay(match, [log[done]])
    return match


def _folded(log: Iterable[Entry]) -> list[Entry | _Undone]:
    folded: list[Entry | _Undone] = []

    def pop_undone(seat: Seat) -> int:
        if folded and isinstance(last := folded[-1], _Undone) and last.seat == seat:
            folded.pop()
            return last.moves
        return 0

    for entry in log:
        if isinstance(entry, Played) and entry.move == UNDO:
            seat = entry.seat
            between = pop_undone(seat)
            last = folded[-1] if folded else None
            if isinstance(last, Played) and last.seat == seat and last.move != UNDO:
                folded.pop()
                folded.append(_Undone(seat, pop_undone(seat) + between + 1))
                continue
            if between:
                folded.append(_Undone(seat, between))
        folded.append(entry)
    return folded
