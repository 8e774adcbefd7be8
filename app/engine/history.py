"""Looking back at a game: the positions that it has been in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from app.engine.entries import Entry
from app.engine.match import Match
from app.engine.past import Frame
from app.engine.position import Position, Setup
from app.engine.seat_view import SeatView
from app.engine.turns import Seat


def frames(setup: Setup, entries: Iterable[Entry]) -> list[Frame]:
    """The opening, and the position after each sealed move. What was taken back leaves no trace."""
    match = Match.start(setup)
    found = [Frame(0, match.sealed)]
    for entry in entries:
        match = match.append(entry)
        if match.last_rewind == match.length:
            found = [frame for frame in found if frame.entry <= match.turn_starts[-1].entry]
        elif match.last_sealed == match.length:
            found += [frame for frame in match.recent if frame.entry > found[-1].entry]
    return found


def scores_by_round(course: Sequence[Frame]) -> dict[Seat, list[int]]:
    """Each seat's score as it ended its turn in each round; for the last round, its final score.

    Not the scores as a round ends: by then the first seat has drawn for its next turn.
    """
    end = course[-1].position
    scores: dict[Seat, list[int]] = {seat: [] for seat in end.turns.seats}
    for (_, before), (_, after) in pairwise(course):
        turns = before.turns
        if turns.schedule:  # A seat can have no turn in a round, or several.
            done = turns.seats if after.turns.round > turns.round else ()
        else:
            done = turns.seats_in(turns.finished) if after.turns.finished > turns.finished else ()
        if turns.round < end.turns.round:
            for seat in done:
                scores[seat].append(after.score(seat))
    return {seat: [*scores[seat], final] for seat, final in end.scores().items()}


@dataclass(frozen=True, repr=False)
class PastView(SeatView):
    """An earlier position, in which nothing can be played."""

    cards_open: bool = False
    earlier: Position | None = None
    """The step before, with which the board compares this one."""

    @classmethod
    def of(cls, frame: Frame, present: SeatView, earlier: Position | None = None) -> "PastView":
        match, is_over = Match(frame.position, ()), present.turns.over
        reader = (present.seat, False, present.texts, present.is_referee)
        return cls(match, *reader, cards_open=is_over, earlier=earlier)

    @cached_property
    def view(self) -> Any:
        return self._view_of(self._match.sealed, cards_open=self.cards_open)

    @cached_property
    def compared(self) -> tuple[SeatView, SeatView]:
        return self._at(self.earlier) if self.earlier else self, self
