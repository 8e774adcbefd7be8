"""What a seat or a spectator sees."""

from dataclasses import dataclass
from typing import Literal

from app.engine.phrase import Phrase
from app.engine.piles import Card
from app.engine.rules import Viewpoint
from app.engine.turns import Seat
from app.games.evolution.cards import TITLES, effects
from app.games.evolution.deck import DECK
from app.games.evolution.table import Player, Table


@dataclass(frozen=True)
class SpeciesView:
    name: str
    population: int
    traits: tuple[Card, ...]
    food: int
    stored: int


@dataclass(frozen=True)
class PlayerView:
    seat: Seat
    bag: int
    hand_size: int
    hand: tuple[Card, ...] | None
    """The cards, or None if the viewer may not see them."""
    species: tuple[SpeciesView, ...]
    species_born: int


@dataclass(frozen=True)
class TableView:
    seat: Seat | None
    """Whose view this is."""
    step: Literal["adapt", "eat"] | None
    """The step that the seat on turn has reached; None once the game is over."""
    watering_hole: int
    deck: int
    discards: int
    longneck_food: int
    fat_store: int
    players: tuple[PlayerView, ...]

    @property
    def own(self) -> PlayerView | None:
        return next((player for player in self.players if player.seat == self.seat), None)

    @property
    def species(self) -> dict[str, SpeciesView]:
        """All species on the table, by name."""
        return {each.name: each for player in self.players for each in player.species}

    @property
    def effects(self) -> dict[Card, Phrase]:
        return effects(self.longneck_food, self.fat_store)

    @property
    def players_from_viewer(self) -> tuple[PlayerView, ...]:
        """The players in turn order, starting with the viewer."""
        first = self.players.index(self.own) if self.own else 0
        return self.players[first:] + self.players[:first]

    @property
    def open_cards(self) -> list[Card]:
        """Each kind of card that the viewer sees, in a hand or as a trait."""
        in_hands = {card for player in self.players for card in player.hand or ()}
        traits = {
            card for player in self.players for each in player.species for card in each.traits
        }
        return [card for card in TITLES if card in in_hands or card in traits]


def view_of(table: Table, viewpoint: Viewpoint) -> TableView:
    return TableView(
        seat=viewpoint.seat,
        step=None if viewpoint.turns.over else "eat" if table.eating else "adapt",
        watering_hole=table.watering_hole,
        deck=viewpoint.pile_sizes[DECK],
        discards=len(table.discards),
        longneck_food=table.longneck_food,
        fat_store=table.fat_store,
        players=tuple(_player_view(table, player, viewpoint) for player in table.players),
    )


def _player_view(table: Table, player: Player, viewpoint: Viewpoint) -> PlayerView:
    return PlayerView(
        seat=player.seat,
        bag=player.bag,
        hand_size=len(player.hand),
        hand=player.hand if viewpoint.sees_cards_of(player.seat) else None,
        species=tuple(
            SpeciesView(each.name, each.population, each.traits, each.food, each.stored)
            for each in table.species_of(player.seat)
        ),
        species_born=player.born,
    )
