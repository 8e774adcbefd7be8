"""Playing one move."""

from collections.abc import Callable

from app.engine.moves import Move
from app.engine.refusals import IllegalMove
from app.engine.step import Step
from app.games.evolution import adapt, eat
from app.games.evolution.legality import objection
from app.games.evolution.table import Table

_EFFECTS: dict[str, Callable[..., Table]] = {
    "species": adapt.start_species,
    "grow": adapt.grow,
    "trait": adapt.add_trait,
    "drop": adapt.drop_trait,
    "eat": eat.start_eating,
    "feed": eat.feed,
    "attack": eat.attack,
    "end": eat.end_turn,
}


def play(table: Table, move: Move, step: Step) -> Table:
    """Check a move and play it. Raises `IllegalMove`."""
    if reason := objection(table, step.seat, move):
        raise IllegalMove(reason)
    return _EFFECTS[move.verb](table, step, *move.details)
