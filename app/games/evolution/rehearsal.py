"""Trying out a turn from a view, for the reader of plain words."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from app.engine.moves import Move
from app.engine.phrase import _
from app.engine.refusals import IllegalMove
from app.engine.turns import Seat
from app.engine.vocabulary import Choice, Rehearsal, player
from app.games.evolution.cards import TITLES
from app.games.evolution.cautious import cautious_move
from app.games.evolution.choice import is_real_choice
from app.games.evolution.legality import END, objection
from app.games.evolution.simulation import Trial
from app.games.evolution.species import Species
from app.games.evolution.view import TableView

_MOST_OF_A_KIND = 4


@dataclass(frozen=True)
class EvolutionRehearsal(Rehearsal):
    trial: Trial
    has_ended: bool = False

    @classmethod
    def of(cls, view: TableView, seat: Seat) -> "EvolutionRehearsal":
        any_hand = tuple(TITLES) * _MOST_OF_A_KIND
        players = tuple(
            replace(each, hand=any_hand) if each.seat == seat and each.hand is None else each
            for each in view.players
        )
        return cls(Trial.of(replace(view, seat=seat, players=players)))

    @property
    def outcome(self) -> Hashable:
        table = self.trial.table
        species = tuple(
            (each.name, each.population, frozenset(each.traits), each.food, each.stored)
            for each in table.species
        )
        hand = tuple(sorted(table.player(self.trial.seat).hand))
        return species, hand, table.watering_hole, table.eating, self.has_ended

    @property
    def is_over(self) -> bool:
        return self.has_ended

    @property
    def effort(self) -> int:
        return 5 * len(self.trial.table.species)

    def unsaid_end(self) -> Choice | None:
        if self.has_ended or END not in self._legal_moves:
            return None
        return Choice((END,), is_guess=self._legal_moves != [END])

    def after(self, move: Move) -> "EvolutionRehearsal":
        if self.has_ended:
            raise IllegalMove(_("Your turn is over."))
        return EvolutionRehearsal(self.trial.after(move)._replace(events=()), move == END)

    def choices(self, verb: str) -> list[Choice]:
        if self.has_ended:
            return []
        if verb == "end":
            return [self._finish()] if self.trial.table.eating else []
        if verb == "replace":
            return [each for drop in self.choices("drop") for each in self._replacements(drop)]
        return [self._choice(move) for move in self._legal_moves if move.verb == verb]

    @cached_property
    def _legal_moves(self) -> list[Move]:
        return self.trial.legal_moves()

    def _choice(self, move: Move) -> Choice:
        table, seat, (verb, parts) = self.trial.table, self.trial.seat, move
        if verb == "eat":
            return Choice((move,))
        if verb == "species":
            born = {"species": f"{seat}{table.player(seat).born + 1}"}
            details = {parts[0]: 1, "card": 1, born["species"]: 0}
            return Choice((move,), parts, details, introduces=born)
        species = self._species[parts[0]]
        details = dict(self._descriptions[species.name])
        match verb:
            case "grow":
                details |= {parts[1]: 1, "card": 1, "population": 1}
                return Choice((move,), parts, details, species.population + 1)
            case "drop":
                details.pop("new", None)  # "Discard horns for a new species" drops no trait.
            case "feed":
                return Choice((move,), parts, details | {"food": 1}, is_needed=species.hunger > 0)
            case "attack":
                prey = self._species[parts[1]]
                details |= dict.fromkeys(prey.traits, 1) | {player(prey.owner): 1}
                return Choice((move,), parts, details, cost=prey.owner == seat)
        return Choice((move,), parts, details | {parts[1]: 1, "card": 1})

    def _replacements(self, drop: Choice) -> Iterator[Choice]:
        """Each trait that can take the place of one that is dropped."""
        name, old = drop.parts
        dropped = self.trial.after(drop.moves[0])
        details = {term: n for term, n in self._descriptions[name].items() if term != old}
        for card in sorted(set(dropped.table.player(dropped.seat).hand) - {old}):
            if objection(dropped.table, dropped.seat, trait := Move("trait", (name, card))) is None:
                yield Choice((*drop.moves, trait), (name, old, card), details | {"card": 1})

    @cached_property
    def _species(self) -> dict[str, Species]:
        return self.trial.table.by_name()

    @cached_property
    def _descriptions(self) -> dict[str, dict[str, int]]:
        """The terms by which a player may point to each own species."""
        own = self.trial.table.species_of(self.trial.seat)
        return {each.name: self._describe(each, own) for each in own}

    def _describe(self, species: Species, own: list[Species]) -> dict[str, int]:
        is_newest = species.name == f"{species.owner}{self.trial.table.player(species.owner).born}"
        places = {"new": is_newest, "oldest": own[0] is species}
        # After an extinction, "my second species" may go by its place or by its label.
        for term, place in (("second", 2), ("third", 3)):
            places[term] = own[place - 1 : place] == [species] and species.name[1:] == str(place)
        return dict.fromkeys([*species.traits, "species", *filter(places.get, places)], 0)

    def _finish(self) -> Choice:
        """The meals that the rules still require, and the end of the turn."""
        trial, moves = self.trial, []
        while (move := cautious_move(trial.table, trial.seat)) != END:
            moves.append(move)
            trial = trial.after(move)
        return Choice((*moves, END), is_guess=bool(moves) and is_real_choice(self.trial))
