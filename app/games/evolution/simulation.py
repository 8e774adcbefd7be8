"""Trying out the rest of a turn from a view alone, with blanks for the hidden cards."""

from typing import NamedTuple

from app.engine.events import Event
from app.engine.moves import Move
from app.engine.piles import UNSEEN, Pile, Piles
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.games.evolution.cards import CARNIVORE
from app.games.evolution.deck import DECK
from app.games.evolution.legality import legal_moves
from app.games.evolution.play import play
from app.games.evolution.species import Species
from app.games.evolution.table import Player, Table
from app.games.evolution.view import TableView

_BLANK = (UNSEEN,)


class Trial(NamedTuple):
    table: Table
    seat: Seat
    piles: Piles
    events: tuple[Event, ...] = ()
    """The events of the moves that were tried."""

    @classmethod
    def of(cls, view: TableView) -> "Trial":
        """Start a trial from the view of the seat on turn."""
        assert view.seat is not None
        table = Table(
            tuple(
                Player(each.seat, each.hand or _BLANK * each.hand_size, each.bag, each.species_born)
                for each in view.players
            ),
            view.longneck_food,
            view.fat_store,
            tuple(
                Species(each.name, _BLANK * each.population, each.traits, each.food, each.stored)
                for player in view.players
                for each in player.species
            ),
            view.watering_hole,
            _BLANK * view.discards,
            eating=view.step == "eat",
        )
        return cls(table, view.seat, Piles(b"", {DECK: Pile(_BLANK * view.deck)}))

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.table, self.seat)

    def hunters(self) -> list[str]:
        return [
            species.name
            for species in self.table.species_of(self.seat)
            if CARNIVORE in species.traits and species.room(self.table.fat_store)
        ]

    def after(self, move: Move) -> "Trial":
        step = Step(Turns((self.seat,)), self.piles)
        table = play(self.table, move, step)
        return Trial(table, self.seat, step.piles, (*self.events, *step.events))
