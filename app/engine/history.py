"""Looking back at a game: the positions that it has been in."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from operator import attrgetter
from typing import Any

from app.engine.entries import Entry
from app.engine.match import Match
from app.engine.past import Frame
from app.engine.position import Position, Setup
from app.engine.seat_view import SeatView
from app.engine.turns import Seat

_ENTRY = attrgetter("entry")


def frames(setup: Setup, entries: Iterable[Entry], undone: Container[int] = ()) -> list[Frame]:
    """The opening, and the position after each sealed move. What was taken back leaves no trace.

    Entries that are known to be `undone`, or undos, are not played.
    """
    match = Match.start(setup)
    found = [Frame(0, match.sealed)]
    for number, entry in enumerate(entries, start=1):
        if number in undone:
            continue
        match = match._replace(length=number - 1).append(entry)
        if match.last_rewind == match.length:
            found = [frame for frame in found if frame.entry <= match.turn_starts[-1].entry]
        elif match.last_sealed == match.length:
            found += match.recent[bisect_right(match.recent, found[-1].entry, key=_ENTRY) :]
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


def turn_starts_in(course: Sequence[Frame]) -> list[int]:
    """The places of the frames with which a turn begins, or the game ends."""
    turns = [frame.position.turns.finished for frame in course]
    return [index for index, turn in enumerate(turns) if turns[index - 1 : index] != [turn]]


@dataclass(frozen=True, repr=False)
class Course:
    """The sealed positions of a game, ready to be looked up."""

    frames: list[Frame]
    steps: list[Frame]
    """The opening, and each frame whose move has something to tell."""
    last_rewind: int
    size: int
    """How many entries stand, as a measure of its memory."""

    @classmethod
    def replayed(cls, setup: Setup, log: Sequence[Entry], present: SeatView) -> "Course":
        """The course of the log that has led to a view."""
        match = present._match
        rewound = (told for each in match.rewinds for told in each.undone)
        sealed = {told.entry for told in chain(match.history, rewound)}
        undone = {n for n in range(1, len(log) + 1) if n not in sealed}
        return cls.of(frames(setup, log, undone), present)

    @classmethod
    def of(cls, course: list[Frame], present: SeatView) -> "Course":
        match = present._match
        telling = {told.entry for told in match.history if told.events}
        steps = [course[0], *(frame for frame in course[1:] if frame.entry in telling)]
        return cls(course, steps, match.last_rewind, len(match.history))

    def continued_to(self, present: SeatView) -> "Course | None":
        """The course up to a view of the same game, unless that takes a replay."""
        match, end = present._match, self.frames[-1]
        if match.last_rewind != self.last_rewind or end not in match.recent:
            return None
        later = [frame for frame in match.recent if frame.entry > end.entry]
        return Course.of(self.frames + later, present) if later else self

    @cached_property
    def first_steps(self) -> list[int]:
        """The number of each turn's first step."""
        return turn_starts_in(self.steps)

    @cached_property
    def turn_starts(self) -> list[Frame]:
        return [self.frames[place] for place in turn_starts_in(self.frames)]

    @cached_property
    def scores(self) -> dict[Seat, list[int]]:
        return scores_by_round(self.frames)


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
