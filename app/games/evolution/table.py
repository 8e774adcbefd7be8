"""The board: everything but the deck and the turn order."""

from typing import NamedTuple

from app.engine.piles import Card
from app.engine.turns import Seat
from app.games.evolution.species import Species


class Player(NamedTuple):
    seat: Seat
    hand: tuple[Card, ...] = ()
    """The cards in hand, sorted by name."""
    bag: int = 0
    born: int = 0
    """How many species the player has had, so that no name is used again."""


class Table(NamedTuple):
    players: tuple[Player, ...]
    longneck_food: int
    fat_store: int
    species: tuple[Species, ...] = ()
    """All players' species, oldest first."""
    watering_hole: int = 0
    discards: tuple[Card, ...] = ()
    eating: bool = False
    """Whether the turn has gone from Adapt to Eat."""

    def player(self, seat: Seat) -> Player:
        return self.players[ord(seat) - ord("A")]

    def species_of(self, seat: Seat) -> list[Species]:
        return [species for species in self.species if species.owner == seat]

    def find(self, name: str) -> Species | None:
        for species in self.species:
            if species.name == name:
                return species
        return None

    def named(self, name: str) -> Species:
        """Get a species that is known to be on the table."""
        species = self.find(name)
        assert species is not None, name
        return species

    def with_player(self, changed: Player) -> "Table":
        players = [changed if player.seat == changed.seat else player for player in self.players]
        return self._replace(players=tuple(players))

    def with_species(self, changed: Species) -> "Table":
        species = [changed if each.name == changed.name else each for each in self.species]
        return self._replace(species=tuple(species))

    def with_newborn(self, seat: Seat, card: Card) -> "Table":
        """A copy with a new species of population 1, which comes last in `species`."""
        player = self.player(seat)
        newborn = Species(f"{seat}{player.born + 1}", (card,))
        table = self.with_player(player._replace(born=player.born + 1))
        return table._replace(species=(*self.species, newborn))

    def without_card(self, seat: Seat, card: Card) -> "Table":
        player = self.player(seat)
        index = player.hand.index(card)
        return self.with_player(
            player._replace(hand=player.hand[:index] + player.hand[index + 1 :])
        )

    def bagged(self, seat: Seat, food: int) -> "Table":
        player = self.player(seat)
        return self.with_player(player._replace(bag=player.bag + food)) if food else self

    def discarded(self, cards: tuple[Card, ...]) -> "Table":
        return self._replace(discards=self.discards + cards)
