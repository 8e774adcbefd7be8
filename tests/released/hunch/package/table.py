"""The board, and what a viewer sees of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.piles import Card
from app.engine.turns import Seat


class Table(NamedTuple):
    rounds: int
    hands: Mapping[Seat, Card]
    played: Mapping[Seat, tuple[Card, ...]]
    discards: tuple[Card, ...] = ()
    has_swapped: bool = False


@dataclass(frozen=True)
class TableView:
    seat: Seat | None
    hands: Mapping[Seat, Card]
    """Only those that the viewer may see."""
    played: Mapping[Seat, tuple[Card, ...]]
    has_swapped: bool
