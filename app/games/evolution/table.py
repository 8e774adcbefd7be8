"""The board: everything but the deck and the turn order."""

from collections.abc import Iterable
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
        return [species for species in self.species if species.name[0] == seat]

    def find(self, name: str) -> Species | None:
        for species in self.species:
            if species.name == name:
                return species
        return None

    def by_name(self) -> dict[str, Species]:
        """The species, for looking up many."""
        return {species.name: species for species in self.species}

    def named(self, name: str) -> Species:
        """Get a species that is known to be on the table."""
        species = self.find(name)
        assert species is not None, name
        return species

    def but(
        self,
        players: tuple[Player, ...] | None = None,
        species: tuple[Species, ...] | None = None,
        watering_hole: int | None = None,
        discards: tuple[Card, ...] | None = None,
        eating: bool | None = None,
    ) -> "Table":
        """A copy with these changes, in half the time of `_replace`."""
        return Table(
            self.players if players is None else players,
            self.longneck_food,
            self.fat_store,
            self.species if species is None else species,
            self.watering_hole if watering_hole is None else watering_hole,
            self.discards if discards is None else discards,
            self.eating if eating is None else eating,
        )

    def players_with(self, changed: Player) -> tuple[Player, ...]:
        players = list(self.players)
        players[ord(changed.seat) - ord("A")] = changed
        return tuple(players)

    def species_with(self, changed: Species) -> tuple[Species, ...]:
        name = changed.name
        return tuple([changed if each.name == name else each for each in self.species])

    def with_player(self, changed: Player) -> "Table":
        return self.but(players=self.players_with(changed))

    def with_species(self, changed: Species) -> "Table":
        return self.but(species=self.species_with(changed))

    def with_newborn(self, seat: Seat, card: Card) -> "Table":
        """A copy with a new species of population 1, which comes last in `species`."""
        _seat, hand, bag, born = self.player(seat)
        return self.but(
            players=self.players_with(Player(seat, hand, bag, born + 1)),
            species=(*self.species, Species(f"{seat}{born + 1}", (card,))),
        )

    def with_cards(self, seat: Seat, cards: Iterable[Card]) -> "Table":
        _seat, hand, bag, born = self.player(seat)
        return self.with_player(Player(seat, tuple(sorted([*hand, *cards])), bag, born))

    def without_card(self, seat: Seat, card: Card) -> "Table":
        _seat, hand, bag, born = self.player(seat)
        index = hand.index(card)
        return self.with_player(Player(seat, hand[:index] + hand[index + 1 :], bag, born))

    def bagged(self, seat: Seat, food: int) -> "Table":
        if not food:
            return self
        _seat, hand, bag, born = self.player(seat)
        return self.with_player(Player(seat, hand, bag + food, born))

    def discarded(self, cards: tuple[Card, ...]) -> "Table":
        return self.but(discards=self.discards + cards) if cards else self
