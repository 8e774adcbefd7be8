"""Whom the viewer's carnivores can attack, and what would come of it."""

from typing import NamedTuple

from app.games.evolution.cards import HORNS, unmatched_defences
from app.games.evolution.legality import open_meals
from app.games.evolution.simulation import Trial
from app.games.evolution.view import SpeciesView, TableView

# A page has a button for each hunter and prey. On a crowded table, some hunters wait their turn.
_MOST_TARGETS = 800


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
    """List the targets of each carnivore that has room, the other players' species first.

    If that is too many for a page, list those of some that can attack. The hungry come first, but
    up to half of the places are kept for those that hunt for fat.
    """
    alive = view.species
    herd = sorted((at_start.species | alive).values(), key=lambda each: each.name[0] == view.seat)
    trial, most = Trial.of(view), max(_MOST_TARGETS // max(len(herd), 1), 1)
    hunters = trial.hunters()
    if len(hunters) > most:
        able = able_hunters(view)
        hungry = [name for name in able if alive[name].food < alive[name].population]
        fed = [name for name in able if name not in hungry]
        hunters = [*hungry[: most - min(len(fed), most // 2)], *fed][:most]
    return {
        name: [
            _target(alive[name], prey, is_gone=prey.name not in alive)
            for prey in herd
            if prey.name != name and not unmatched_defences(prey.traits, alive[name].traits)
        ]
        for name in hunters
    }


def able_hunters(view: TableView) -> list[str]:
    """List the viewer's carnivores that have room, and a prey that they can attack."""
    trial = Trial.of(view)
    table, species = trial.table, trial.table.by_name()
    return [name for name in trial.hunters() if next(open_meals(table, species[name]), None)]


def _target(hunter: SpeciesView, prey: SpeciesView, *, is_gone: bool) -> Target:
    has_horns = HORNS in prey.traits
    return Target(
        prey, is_gone, prey.population == 1, has_horns, has_horns and hunter.population == 1
    )
