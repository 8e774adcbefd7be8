"""Whether feeding leaves the player anything to decide."""

from collections import defaultdict
from collections.abc import Iterator

from app.engine.moves import Move
from app.games.evolution.cards import CARNIVORE
from app.games.evolution.legality import END, may_end, open_meals
from app.games.evolution.simulation import Trial
from app.games.evolution.species import Species
from app.games.evolution.table import Table

# A feeding with more positions than this is left to the player, so that a page is never slow.
_MOST_POSITIONS = 40


def is_real_choice(trial: Trial) -> bool:
    """Whether the player's choice of meals matters, in a turn that has reached its Eat step."""
    return not (_all_can_simply_be_fed(trial) or _all_ways_end_alike(trial))


def _all_can_simply_be_fed(trial: Trial) -> bool:
    """Whether no attack is open, all plant eaters can be fed, and nothing is left to store."""
    table = trial.table
    grazers = [each for each in table.species_of(trial.seat) if CARNIVORE not in each.traits]
    hunger = sum(species.hunger for species in grazers)
    room = sum(species.room(table.fat_store) for species in grazers)
    can_attack = any(move.verb == "attack" for move in _unlike_moves(trial))
    return not can_attack and min(table.watering_hole, room) == hunger


def _all_ways_end_alike(start: Trial) -> bool:
    seen, endings, waiting = set(), set(), [start]
    while waiting:
        trial = waiting.pop()
        for move in _unlike_moves(trial):
            following = trial.after(move)
            key = _table_key(following.table)
            if move == END:
                endings.add(key)
            elif key not in seen:
                seen.add(key)
                waiting.append(following)
            if len(endings) > 1 or len(seen) > _MOST_POSITIONS:
                return False
    return True


def _unlike_moves(trial: Trial) -> Iterator[Move]:
    """The legal moves, without most that differ only in which of like species eats or is eaten."""
    table, alike = trial.table, defaultdict[object, list[Species]](list)
    for each in table.species:
        alike[_kind(each)].append(each)
    prey = [each for group in alike.values() for each in group[:2]]  # The first may be the hunter.
    for eater, *_others in alike.values():
        if eater.owner == trial.seat:
            yield from open_meals(table, eater, prey)
    if may_end(table, trial.seat):
        yield END


def _table_key(table: Table) -> object:
    """A key to compare tables by. It omits names, so that like species are interchangeable."""
    players = tuple((player.bag, len(player.hand)) for player in table.players)
    return tuple(sorted(map(_kind, table.species))), players, table.watering_hole


def _kind(species: Species) -> tuple[str, int, tuple[str, ...], int, int]:
    name, cards, traits, food, stored = species
    return name[0], len(cards), tuple(sorted(traits)) if traits[1:] else traits, food, stored
