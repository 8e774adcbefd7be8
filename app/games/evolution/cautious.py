"""The cautious turn: no further cards, and as few deaths as a simple order of meals gives."""

from app.engine.moves import Move
from app.engine.turns import Seat
from app.games.evolution.cards import HORNS
from app.games.evolution.legality import EAT, END, legal_moves
from app.games.evolution.table import Table


def cautious_move(table: Table, seat: Seat) -> Move:
    if not table.eating:
        return EAT
    moves = legal_moves(table, seat)
    return END if END in moves else min(moves, key=lambda meal: urgency(table, meal))


def urgency(table: Table, meal: Move) -> tuple[int, ...]:
    """A sort key for feeds and attacks, the most cautious first."""
    eater = table.named(meal.details[0])
    # Attacks come before feeds, since an attack feeds scavengers for free.
    if meal.verb == "feed":
        return (not eater.hunger, 1, -len(eater.traits))
    prey = table.named(meal.details[1])
    own = prey.owner == eater.owner
    spared = (not prey.hunger, len(prey.traits)) if own else (0, 0)
    horned = HORNS in prey.traits
    return (not eater.hunger, 0, own, horned, -len(eater.traits), *spared, -prey.population)
