"""The order of turns in a game that decides it for itself."""

from collections.abc import Iterable
from typing import NamedTuple

Seat = str
Seats = tuple[Seat, ...]
"""Who plays one turn. Several play it at once; with none, it is the referee's."""


class ScheduledTurn(NamedTuple):
    seats: Seats
    round: int


class Schedule(NamedTuple):
    """The turns that have begun, and those that are in line. A round ends when none is."""

    pattern: tuple[Seats, ...]
    """The turns with which each new round is filled."""
    begun: tuple[ScheduledTurn, ...] = ()
    in_line: tuple[Seats, ...] = ()
    out: Seats = ()
    to_skip: Seats = ()
    """The seats that lose a turn in a later round, once for each turn."""

    @property
    def has_players(self) -> bool:
        return any(seat not in self.out for seats in self.pattern for seat in seats)

    def turn(self, number: int) -> ScheduledTurn:
        """The turn with this number. One that is to come is as it stands now."""
        schedule = self
        while len(schedule.begun) <= number:
            schedule = schedule.advanced()
        return schedule.begun[number]

    def advanced(self) -> "Schedule":
        """Begin the next turn. Those that a set-up has added go before the first round's own."""
        schedule, round = (self, self.begun[-1].round) if self.begun else (self._filled(), 1)
        while not schedule.in_line and schedule.has_players:
            schedule, round = schedule._filled(), round + 1
        turn = ScheduledTurn(schedule.in_line[0] if schedule.in_line else (), round)
        return schedule._replace(begun=(*self.begun, turn), in_line=schedule.in_line[1:])

    def with_turn(self, place: int, seats: Iterable[Seat]) -> "Schedule":
        added = _without([tuple(sorted(set(seats)))], self.out)
        return self._replace(in_line=(*self.in_line[:place], *added, *self.in_line[place:]))

    def skipping(self, seat: Seat) -> "Schedule":
        for place, seats in enumerate(self.in_line):
            if seat in seats:
                kept = (*self.in_line[:place], *_without([seats], [seat]))
                return self._replace(in_line=(*kept, *self.in_line[place + 1 :]))
        return self._replace(to_skip=(*self.to_skip, seat))

    def eliminating(self, *seats: Seat) -> "Schedule":
        out = tuple(dict.fromkeys((*self.out, *seats)))
        return self._replace(in_line=_without(self.in_line, out), out=out)

    def _filled(self) -> "Schedule":
        in_line = (*self.in_line, *_without(self.pattern, self.out))
        schedule = self._replace(in_line=in_line, to_skip=())
        for seat in self.to_skip:
            schedule = schedule.skipping(seat)
        return schedule


def _without(turns: Iterable[Seats], gone: Iterable[Seat]) -> tuple[Seats, ...]:
    """Take seats out of turns, and drop each turn that this leaves empty."""
    pairs = ((seats, tuple(seat for seat in seats if seat not in gone)) for seats in turns)
    return tuple(left for seats, left in pairs if left or not seats)
