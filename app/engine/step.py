"""A game's only way to the closed piles and the turn order."""

from collections.abc import Iterable
from typing import Any

from app.engine.events import LAST_ROUND, Event, Facts
from app.engine.piles import Card, Piles
from app.engine.turns import Seat, Turns


class Step:
    """Collects what one move does besides changing the board. It lives for that move only.

    Because cards come from here alone, the engine knows which moves can no longer be undone.
    """

    __slots__ = ("ends_turn", "events", "mover", "piles", "revealed", "turns")

    def __init__(self, turns: Turns, piles: Piles, mover: Seat | None = None) -> None:
        self.turns = turns
        self.piles = piles
        self.mover = mover
        self.events: list[Event] = []
        self.revealed = False
        self.ends_turn = False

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

    def start_with(self, seat: Seat) -> None:
        """During the set-up: let another seat than A start."""
        self.turns = self.turns._replace(starter=self.turns.seats.index(seat))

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
