"""A game's only way to the closed piles, the dice and the turn order."""

from collections.abc import Iterable
from typing import Any

from app.engine.events import LAST_ROUND, Event, Facts
from app.engine.piles import Card, Piles
from app.engine.schedule import Schedule
from app.engine.turns import Seat, Turns


class Step:
    """Collects what one move does besides changing the board. It lives for that move only.

    Cards and dice come from here alone, so the engine knows which moves can no longer be undone.
    """

    __slots__ = ("_added", "ends_turn", "events", "mover", "piles", "revealed", "turns")

    def __init__(self, turns: Turns, piles: Piles, mover: Seat | None = None) -> None:
        self.turns = turns
        self.piles = piles
        self.mover = mover
        self.events: list[Event] = []
        self.revealed = False
        self.ends_turn = False
        self._added = 0

    @property
    def seat(self) -> Seat:
        """The seat whose move this is, or whose turn starts."""
        seat = self.mover or self.turns.to_move
        assert seat is not None, "the game is over"
        return seat

    def tell(
        self, kind: str, seat: Seat | None, /, *, secrets: Facts | None = None, **facts: Any
    ) -> None:
        """Report an event: `facts` to everyone, `secrets` to `seat` alone."""
        self.events.append(Event(kind, seat, facts, secrets))

    def cards_left(self, pile: str) -> int:
        return len(self.piles.get(pile).cards)

    def shuffle(self, pile: str, cards: Iterable[Card]) -> None:
        """Make `cards` the whole of a closed pile."""
        self.piles = self.piles.shuffle(pile, cards)
        self.revealed = True

    def draw(self, pile: str) -> Card:
        """Take the top card of a pile that is not empty."""
        card, self.piles = self.piles.draw(pile)
        self.revealed = True
        return card

    def draw_up_to(self, pile: str, count: int) -> tuple[Card, ...]:
        """Take that many cards from the top of a pile, or all that it has."""
        if count <= 0 or not self.cards_left(pile):
            return ()
        cards, self.piles = self.piles.draw_up_to(pile, count)
        self.revealed = True
        return cards

    def roll(self, sides: int = 6) -> int:
        """Roll one die, and return its face, from 1 to `sides`."""
        face, self.piles = self.piles.roll(sides)
        self.revealed = True
        return face

    def start_with(self, seat: Seat) -> None:
        """During the set-up: let another seat than A start."""
        seats, starter = self.turns.seats, self.turns.seats.index(seat)
        self.turns = self.turns._replace(starter=starter)
        if self.turns.schedule and not self.turns.simultaneous:
            self.set_order(*seats[starter:], *seats[:starter])

    def call_last_round(self) -> None:
        if not self.turns.last_round:
            self.turns = self.turns._replace(last_round=True)
            self.tell(LAST_ROUND, None)

    def end_turn(self) -> None:
        self.ends_turn = True

    def end_game(self) -> None:
        """End the turn and the game, even in the middle of a round."""
        self.turns = self.turns._replace(over=True)
        self.ends_turn = True

    # For a game with `own_order`. Each changes the turns to come, and none ends this one.

    def add_turn(self, *seats: Seat) -> None:
        """Put an extra turn first in line, such as a reaction. Several seats play it at once.

        Turns that one move adds are played in the order in which it added them.
        """
        before = self._schedule(seats)
        after = before.with_turn(self._added, seats) if seats else before
        self._added += len(after.in_line) - len(before.in_line)
        self.turns = self.turns._replace(schedule=after)

    def skip(self, seat: Seat) -> None:
        """Let a seat lose its next turn, in this round or a later one."""
        self.turns = self.turns._replace(schedule=self._schedule([seat]).skipping(seat))

    def eliminate(self, seat: Seat) -> None:
        """Give a seat no more turns. Once no seat is left, the game ends."""
        self.turns = self.turns._replace(schedule=self._schedule([seat]).eliminating(seat))

    def set_order(self, *turns: Iterable[Seat]) -> None:
        """Give the turns of each round from the next on: a seat, or seats that play at once."""
        pattern = tuple(filter(None, (tuple(sorted(set(seats))) for seats in turns)))
        schedule = self._schedule(seat for seats in pattern for seat in seats)
        self.turns = self.turns._replace(schedule=schedule._replace(pattern=pattern))

    def end_round(self) -> None:
        """Drop the turns that are still in line in this round."""
        self.turns = self.turns._replace(schedule=self._schedule([])._replace(in_line=()))

    def go_on_to(self, turns: Turns) -> None:
        """For the engine: go on to the next turn, whose start this step collects too."""
        self.turns, self.mover, self._added = turns, None, 0

    def _schedule(self, named: Iterable[Seat]) -> Schedule:
        if self.turns.schedule is None:
            raise RuntimeError("Only a game with `own_order = True` can change the order of turns.")
        if strangers := set(named).difference(self.turns.seats):
            raise RuntimeError(f"There is no seat {min(map(repr, strangers))}.")
        return self.turns.schedule
