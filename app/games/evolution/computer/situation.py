"""A rough count of the food within a seat's reach this turn."""

from collections.abc import Iterable
from math import ceil

from app.engine.piles import Card
from app.engine.turns import Seat
from app.games.evolution.cards import CARNIVORE, LONGNECK
from app.games.evolution.computer.meals import is_fair_game
from app.games.evolution.eat import FOOD_FROM_PREY
from app.games.evolution.legality import MOST_TRAITS
from app.games.evolution.species import Species
from app.games.evolution.table import Table


class Situation:
    def __init__(self, table: Table, seat: Seat) -> None:
        self.table = table
        self.hand = table.player(seat).hand
        self.own = table.species_of(seat)
        self.hunters = [each for each in self.own if CARNIVORE in each.traits]
        self.grazers = [each for each in self.own if CARNIVORE not in each.traits]
        self.prey = [each for each in table.species if is_fair_game(each, seat)]
        self.spare_plants = table.watering_hole - sum(
            max(self.need(each), 0) for each in self.grazers
        )

    def need(self, species: Species) -> int:
        """The food that it has yet to find; below zero if it gets more than it can eat."""
        browses = LONGNECK in species.traits and CARNIVORE not in species.traits
        return species.hunger - species.stored - browses * self.table.longneck_food

    def reach(self, hunter: Species) -> int:
        """How many attacks on other players are open to it."""
        return sum(prey.population for prey in self.prey if not hunter.lacks_for(prey))

    def spare_meat(self, hunter: Species) -> int:
        """What it could eat beyond its need, once the seat's other carnivores have eaten."""
        taken = sum(
            min(ceil(max(self.need(other), 0) / FOOD_FROM_PREY), self.reach(other))
            for other in self.hunters
            if other.name != hunter.name
        )
        return max(self.reach(hunter) - taken, 0) * FOOD_FROM_PREY - self.need(hunter)

    def takers(self, card: Card, herd: Iterable[Species]) -> list[Species]:
        """The species in `herd` on which the card can be played from the hand as a trait."""
        if card not in self.hand:
            return []
        return [each for each in herd if card not in each.traits and len(each.traits) < MOST_TRAITS]
