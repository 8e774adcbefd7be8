"""What the board marks as changed."""

from collections import Counter
from typing import NamedTuple

from app.engine.piles import Card
from app.engine.turns import Seat
from app.games.dam.view import TableView


class Marks(NamedTuple):
    row: list[Card]
    has_new_discard: bool
    built: dict[Seat, list[Card]]
    """The new cards in each dam."""
    aside: dict[Seat, list[Card]]
    swapped: list[Seat]
    hands: dict[Seat, int]
    """The change in each hand's size."""


def marks(before: TableView, after: TableView) -> Marks:
    pairs = list(zip(before.players, after.players, strict=True))
    return Marks(
        row=_added(before.row, after.row),
        has_new_discard=before.discards != after.discards,
        built={new.seat: _added(old.dam, new.dam) for old, new in pairs},
        aside={new.seat: _added(old.aside, new.aside) for old, new in pairs},
        swapped=[new.seat for old, new in pairs if old.swap_card != new.swap_card],
        hands={new.seat: new.hand_size - old.hand_size for old, new in pairs},
    )


def _added(before: tuple[Card, ...], after: tuple[Card, ...]) -> list[Card]:
    return list(Counter(after) - Counter(before))
