"""The cautious turn: no further cards, and as few deaths as a simple order of meals gives."""

from collections.abc import Mapping
from functools import partial
from itertools import islice

from app.engine.moves import Move
from app.engine.turns import Seat
from app.games.evolution.cards import CARNIVORE, HORNS
from app.games.evolution.legality import EAT, END, may_end, open_meals
from app.games.evolution.species import Species
from app.games.evolution.table import Table


def cautious_move(table: Table, seat: Seat) -> Move:
    if not table.eating:
        return EAT
    if may_end(table, seat):
        return END
    hungry = [each for each in table.species_of(seat) if each.hunger]
    # Every hunter likes its prey in the same order, so only its first meal need be weighed.
    if hunters := [each for each in hungry if CARNIVORE in each.traits]:
        prey = sorted(table.species, key=lambda each: _reluctance(each, seat))
        if attacks := [
            meal for each in hunters for meal in islice(open_meals(table, each, prey), 1)
        ]:
            return min(attacks, key=partial(urgency, table.by_name()))
    grazers = (each for each in hungry if CARNIVORE not in each.traits)
    return Move("feed", (max(grazers, key=lambda each: len(each.traits)).name,))


def urgency(species: Mapping[str, Species], meal: Move) -> tuple[int, ...]:
    """A sort key for feeds and attacks, the most cautious first."""
    eater = species[meal.details[0]]
    # Attacks come before feeds, since an attack feeds scavengers for free.
    if meal.verb == "feed":
        return (not eater.hunger, 1, -len(eater.traits))
    own, horned, *rest = _reluctance(species[meal.details[1]], eater.owner)
    return (not eater.hunger, 0, own, horned, -len(eater.traits), *rest)


def _reluctance(prey: Species, seat: Seat) -> tuple[int, ...]:
    """A sort key for the prey of a seat's carnivores."""
    name, cards, traits, food, _stored = prey
    if name[0] == seat:
        return (True, HORNS in traits, food == len(cards), len(traits), -len(cards))
    return (False, HORNS in traits, 0, 0, -len(cards))
