"""The building cards, the animals that collect them, and the swap cards."""

from collections.abc import Sequence

from app.engine.phrase import Phrase, _, ngettext
from app.engine.piles import Card

# The closed piles.
BUILDINGS = "buildings"
ANIMALS = "animals"
SWAPS = "swaps"

MATERIAL_TITLES = {
    "earth": _("earth"),
    "leaves": _("leaves"),
    "stone": _("stone"),
    "wood": _("wood"),
}
ANIMAL_TITLES = {"beaver": _("beaver"), "bird": _("bird"), "mole": _("mole"), "mouse": _("mouse")}
COLLECTORS = {"earth": "mole", "leaves": "bird", "stone": "mouse", "wood": "beaver"}

ANIMAL_CARDS = tuple(animal for animal in ANIMAL_TITLES for _copy in range(6))
SWAP_CARDS = ("beaver", "bird", "mole", "mouse")
"""The swap cards, in the order that decides who starts."""


def building_cards(scores: Sequence[int]) -> list[Card]:
    return [f"{material}{score}" for material in MATERIAL_TITLES for score in scores]


def material_of(card: Card) -> str:
    return card[:-1]


def score_of(card: Card) -> int:
    return int(card[-1])


def collector_of(card: Card) -> Card:
    return COLLECTORS[material_of(card)]


def go_together(card: Card, neighbour: Card) -> bool:
    return material_of(card) == material_of(neighbour) or score_of(card) == score_of(neighbour)


def title(card: Card) -> Phrase:
    """The name of any card of this game."""
    if card in ANIMAL_TITLES:
        return ANIMAL_TITLES[card]
    return _(
        "{material} {score}", material=MATERIAL_TITLES[material_of(card)], score=score_of(card)
    )


def counted(animal: Card, count: int) -> Phrase:
    return {
        "beaver": ngettext("{n} beaver", "{n} beavers", count),
        "bird": ngettext("{n} bird", "{n} birds", count),
        "mole": ngettext("{n} mole", "{n} moles", count),
        "mouse": ngettext("{n} mouse", "{n} mice", count),
    }[animal]


def needed(animal: Card, count: int) -> Phrase:
    return {
        "beaver": ngettext("needs {n} more beaver", "needs {n} more beavers", count),
        "bird": ngettext("needs {n} more bird", "needs {n} more birds", count),
        "mole": ngettext("needs {n} more mole", "needs {n} more moles", count),
        "mouse": ngettext("needs {n} more mouse", "needs {n} more mice", count),
    }[animal]


def tally(animals: Sequence[Card]) -> list[Phrase]:
    """How many there are of each animal, in order of first appearance."""
    return [counted(animal, animals.count(animal)) for animal in dict.fromkeys(animals)]
