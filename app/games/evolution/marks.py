"""What the board marks as changed."""

from collections import Counter
from typing import NamedTuple

from app.engine.piles import Card
from app.games.evolution.view import SpeciesView, TableView


class Marks(NamedTuple):
    born: list[str]
    extinct: list[str]
    growth: dict[str, int]
    """The change in population of each species that grew or shrank."""
    traits: dict[str, list[Card]]
    meals: list[str]
    """The species that have more food."""
    drawn: list[Card]
    """The new cards in the viewer's hand; none if it was empty before."""


def marks(before: TableView, after: TableView) -> Marks:
    old, new = before.species, after.species
    pairs: list[tuple[SpeciesView, SpeciesView]] = [(old[n], new[n]) for n in new if n in old]
    drawn: list[Card] = []
    if before.own and before.own.hand and after.own:
        drawn = list(Counter(after.own.hand) - Counter(before.own.hand))
    return Marks(
        born=[name for name in new if name not in old],
        extinct=[name for name in old if name not in new],
        growth={b.name: change for a, b in pairs if (change := b.population - a.population)},
        traits={
            name: added
            for name, species in new.items()
            if (
                added := [t for t in species.traits if name not in old or t not in old[name].traits]
            )
        },
        meals=[b.name for a, b in pairs if b.food + b.stored > a.food + a.stored],
        drawn=drawn,
    )
