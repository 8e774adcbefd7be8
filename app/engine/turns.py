"""Turn order, rounds and the last round."""

from typing import NamedTuple

Seat = str


def seat_letters(count: int) -> tuple[Seat, ...]:
    return tuple(chr(ord("A") + index) for index in range(count))


class Turns(NamedTuple):
    seats: tuple[Seat, ...]
    starter: int = 0
    finished: int = 0
    last_round: bool = False
    over: bool = False
    round_limit: int | None = None
    resigned: tuple[Seat, ...] = ()

    @property
    def to_move(self) -> Seat | None:
        return None if self.over else self.seat_in(self.finished)

    def seat_in(self, turn: int) -> Seat:
        """Who plays the turn with this number, counted from 0."""
        return self.seats[(self.starter + turn) % len(self.seats)]

    @property
    def round(self) -> int:
        """The round in progress, or the one in which the game ended."""
        latest_turn = max(self.finished - 1, 0) if self.over else self.finished
        return latest_turn // len(self.seats) + 1

    @property
    def order(self) -> tuple[Seat, ...]:
        """The seats as they play in a round, the starter first."""
        return tuple(map(self.seat_in, range(len(self.seats))))

    def round_after(self, turns: int) -> int:
        """The round in progress once that many more turns are finished."""
        return self._replace(finished=self.finished + turns).round

    def finished_by(self, seat: Seat) -> int:
        rounds, extra = divmod(self.finished, len(self.seats))
        return rounds + (self._place(seat) < extra)

    def left_in_round(self) -> tuple[Seat, ...]:
        """The seat on turn and those that follow it in this round, in order."""
        if self.over:
            return ()
        return self.order[self.finished % len(self.seats) :]

    @property
    def is_at_round_limit(self) -> bool:
        return self.round_limit is not None and self.round >= self.round_limit

    def passed(self) -> "Turns":
        finished = self.finished + 1
        round_is_complete = finished % len(self.seats) == 0
        over = self.over or (self.last_round and round_is_complete)
        return self._replace(finished=finished, over=over)

    def _place(self, seat: Seat) -> int:
        return (self.seats.index(seat) - self.starter) % len(self.seats)
