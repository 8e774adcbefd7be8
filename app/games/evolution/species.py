"""One species on the table."""

from typing import NamedTuple

from app.engine.piles import Card
from app.engine.turns import Seat
from app.games.evolution.cards import FAT, unmatched_defences


class Species(NamedTuple):
    name: str
    cards: tuple[Card, ...]
    """Its face-down cards, oldest first: one for each population."""
    traits: tuple[Card, ...] = ()
    food: int = 0
    """The food on its population."""
    stored: int = 0
    """The food in its fat store."""

    @property
    def owner(self) -> Seat:
        return self.name[0]

    @property
    def population(self) -> int:
        return len(self.cards)

    @property
    def hunger(self) -> int:
        """Its unfed population."""
        return len(self.cards) - self.food

    def room(self, fat_store: int) -> int:
        """How much more it can eat."""
        return len(self.cards) - self.food + (fat_store - self.stored if FAT in self.traits else 0)

    def given(self, food: int, fat_store: int) -> "Species":
        """A copy with the food put on unfed population, then in the fat store. Any more is lost."""
        name, cards, traits, eaten, stored = self
        if eaten + food <= len(cards):
            return Species(name, cards, traits, eaten + food, stored)
        return Species(
            name, cards, traits, len(cards), stored + min(food, self.room(fat_store)) - self.hunger
        )

    def grown(self, card: Card) -> "Species":
        return Species(self.name, (*self.cards, card), self.traits, self.food, self.stored)

    def lacks_for(self, prey: "Species") -> list[Card]:
        """The prey's defences that keep this species from attacking it."""
        return unmatched_defences(prey.traits, self.traits)
