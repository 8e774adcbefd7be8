"""The board of Goofspiel, and what a player sees of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.game_kit import Seat


@dataclass(frozen=True)
class Round:
    prize: int
    bids: Mapping[Seat, int]
    winner: Seat | None


class Table(NamedTuple):
    cards: range
    prize: int | None
    bids: Mapping[Seat, int]
    """The bids on this prize. Until all are in, a seat's board has only its own."""
    rounds: tuple[Round, ...] = ()

    def hand(self, seat: Seat) -> tuple[int, ...]:
        spent = [each.bids[seat] for each in self.rounds]
        return tuple(card for card in self.cards if card not in spent)

    def prizes_to_come(self) -> tuple[int, ...]:
        shown = [self.prize, *(each.prize for each in self.rounds)]
        return tuple(card for card in self.cards if card not in shown)


@dataclass(frozen=True)
class View:
    seat: Seat | None
    cards: int
    prize: int | None
    prizes_to_come: tuple[int, ...]
    """From low to high, which is not their order in the pile."""
    hands: Mapping[Seat, tuple[int, ...]]
    bid: int | None
    """The viewer's own sealed bid."""
    rounds: tuple[Round, ...]

    @property
    def hand(self) -> tuple[int, ...]:
        return self.hands[self.seat] if self.seat else ()

    def card_near_prize(self, above: int) -> int:
        """The card that ranks in the hand as the prize does among those left, or so many above."""
        rank = sum(prize < (self.prize or 0) for prize in self.prizes_to_come)
        return self.hand[min(max(rank + above, 0), len(self.hand) - 1)]
