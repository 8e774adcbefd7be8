"""Whom the viewer's carnivores can attack, and what would come of it."""

from typing import NamedTuple

from app.games.evolution.cards import HORNS, unmatched_defences
from app.games.evolution.simulation import Trial
from app.games.evolution.view import SpeciesView, TableView


class Target(NamedTuple):
    prey: SpeciesView
    is_gone: bool
    """Whether the prey died out in this turn. It keeps its place, so that no button moves."""
    kills_prey: bool
    hurts_hunter: bool
    kills_hunter: bool

    @property
    def is_final(self) -> bool:
        """Whether a species with traits dies out, which draws cards and so cannot be undone."""
        return self.kills_hunter or (self.kills_prey and bool(self.prey.traits))


def targets(view: TableView, at_start: TableView) -> dict[str, list[Target]]:
    """List the targets of each carnivore that has room, the other players' species first."""
    alive = view.species
    herd = sorted((at_start.species | alive).values(), key=lambda each: each.name[0] == view.seat)
    return {
        name: [
            _target(alive[name], prey, is_gone=prey.name not in alive)
            for prey in herd
            if prey.name != name and not unmatched_defences(prey.traits, alive[name].traits)
        ]
        for name in Trial.of(view).hunters()
    }


def _target(hunter: SpeciesView, prey: SpeciesView, *, is_gone: bool) -> Target:
    has_horns = HORNS in prey.traits
    return Target(
        prey, is_gone, prey.population == 1, has_horns, has_horns and hunter.population == 1
    )
