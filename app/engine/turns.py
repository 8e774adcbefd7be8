"""Turn order, rounds and the last round."""

from itertools import chain
from typing import NamedTuple

from app.engine.schedule import Schedule

Seat = str


def seat_letters(count: int) -> tuple[Seat, ...]:
    return tuple(chr(ord("A") + index) for index in range(count))


class Turns(NamedTuple):
    """Where a game stands in its turns, and which seats it waits for."""

    seats: tuple[Seat, ...]
    starter: int = 0
    finished: int = 0
    last_round: bool = False
    over: bool = False
    round_limit: int | None = None
    resigned: tuple[Seat, ...] = ()
    simultaneous: bool = False
    """Whether a round is one turn, which all seats play at once."""
    handed_in: tuple[Seat, ...] = ()
    """The seats that have ended their part of such a turn."""
    called_round: int | None = None
    """The round that the deadline or a call has made the last. A rewind can go back before it."""
    schedule: Schedule | None = None
    """For a game that decides its own order. Without it, each turn follows from its number."""

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that may move now, in seat order."""
        playing = () if self.over else self.seats_in(self.finished)
        if not self.handed_in:
            return playing
        return tuple([seat for seat in playing if seat not in self.handed_in])

    @property
    def to_move(self) -> Seat | None:
        """The first awaited seat."""
        if self.over or self.simultaneous or self.schedule:
            return next(iter(self.awaited), None)
        return self.seat_in(self.finished)

    @property
    def is_at_once(self) -> bool:
        """Whether several seats play the turn in progress, each without seeing the others."""
        return len(self.seats_in(self.finished)) > 1

    @property
    def awaits_referee(self) -> bool:
        return not (self.over or self.seats_in(self.finished))

    @property
    def out(self) -> tuple[Seat, ...]:
        """The seats that have been eliminated, the earliest first."""
        return self.schedule.out if self.schedule else ()

    def seats_in(self, turn: int) -> tuple[Seat, ...]:
        """The seats that play the turn with this number, counted from 0."""
        if self.schedule:
            return self.schedule.turn(turn).seats
        seats = self.seats
        return seats if self.simultaneous else (seats[(self.starter + turn) % len(seats)],)

    def seat_in(self, turn: int) -> Seat:
        """The seat that plays the turn with this number, where seats take turns in order."""
        return self.seats[(self.starter + turn) % len(self.seats)]

    @property
    def per_round(self) -> int:
        return 1 if self.simultaneous else len(self.seats)

    @property
    def round(self) -> int:
        """The round in progress, or the one in which the game ended."""
        latest_turn = max(self.finished - 1, 0) if self.over else self.finished
        if self.schedule:
            return self.schedule.turn(latest_turn).round
        return latest_turn // self.per_round + 1

    @property
    def order(self) -> tuple[Seat, ...]:
        """The seats as they play in a round, the starter first."""
        if self.schedule:
            return tuple(dict.fromkeys(chain(*self.schedule.pattern, self.seats)))
        return tuple(map(self.seat_in, range(len(self.seats))))

    @property
    def recent(self) -> range:
        """The numbers of the last finished turns, enough to hold one of each seat."""
        if self.schedule:
            lasts = (self.last_turn_of(seat) or 0 for seat in self.seats if seat not in self.out)
            return range(min(lasts, default=max(self.finished - 1, 0)), self.finished)
        return range(max(self.finished - self.per_round, 0), self.finished)

    def round_after(self, turns: int) -> int:
        """The round in progress once that many more turns are finished."""
        return self._replace(finished=self.finished + turns).round

    def finished_by(self, seat: Seat) -> int:
        if self.schedule:
            return sum(seat in turn.seats for turn in self.schedule.begun[: self.finished])
        rounds, extra = divmod(self.finished, self.per_round)
        return rounds + (seat in self.order[:extra])

    def left_in_round(self) -> tuple[Seat, ...]:
        """The seats that have yet to end their turn in this round, in order."""
        if self.schedule and not self.over:
            return tuple(dict.fromkeys(chain(self.awaited, *self.schedule.in_line)))
        to_come = () if self.over else self.order[self.finished % self.per_round :]
        return tuple(seat for seat in to_come if seat not in self.handed_in)

    def next_turn_of(self, seat: Seat) -> int | None:
        """The number of the next turn in which the seat is awaited, unless the game ends first."""
        span = self.per_round
        if self.schedule:
            rounds = 1 + len(self.schedule.to_skip)
            span = len(self.schedule.in_line) + rounds * len(self.schedule.pattern)
        coming = range(self.finished + (seat in self.handed_in), self.finished + span + 1)
        turn = next((turn for turn in coming if seat in self.seats_in(turn)), None)
        if self.over or turn is None:
            return None
        return None if self.last_round and self.at_start_of(turn).round > self.round else turn

    def last_turn_of(self, seat: Seat) -> int | None:
        """The number of the last finished turn that the seat played in."""
        past = reversed(range(self.finished))
        return next((turn for turn in past if seat in self.seats_in(turn)), None)

    def at_start_of(self, turn: int) -> "Turns":
        return self._replace(finished=turn, handed_in=())

    @property
    def latest_round(self) -> int | None:
        """The round after which the log ends the game, whatever happens on the board."""
        limit, called = self.round_limit, self.called_round
        return min(limit, called) if limit and called else limit or called

    @property
    def is_at_round_limit(self) -> bool:
        return self.latest_round is not None and self.round >= self.latest_round

    @property
    def is_ending(self) -> bool:
        """Whether the last round is known, so that a deadline no longer matters."""
        return self.last_round or self.called_round is not None

    def passed(self) -> "Turns":
        """The turns once the one in progress is finished."""
        finished, schedule = self.finished + 1, self.schedule
        if schedule is None:
            over = self.over or (self.last_round and finished % self.per_round == 0)
            return self._replace(finished=finished, over=over, handed_in=())
        is_spent = not schedule.in_line and (self.last_round or not schedule.has_players)
        following = schedule.advanced()
        # Rounds that every seat skips can take the game past its limit.
        is_too_late = self.latest_round and following.begun[-1].round > self.latest_round
        over = self.over or is_spent or bool(is_too_late and not schedule.in_line)
        schedule = schedule if over else following
        return self._replace(finished=finished, over=over, handed_in=(), schedule=schedule)
