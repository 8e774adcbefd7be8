"""Whether feeding leaves the player anything to decide."""

from app.games.evolution.cards import CARNIVORE
from app.games.evolution.legality import END
from app.games.evolution.simulation import Trial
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
    can_attack = any(move.verb == "attack" for move in trial.legal_moves())
    return not can_attack and min(table.watering_hole, room) == hunger


def _all_ways_end_alike(start: Trial) -> bool:
    seen, endings, waiting = set(), set(), [start]
    while waiting:
        trial = waiting.pop()
        for move in trial.legal_moves():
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


def _table_key(table: Table) -> object:
    """A key to compare tables by. It omits names, so that like species are interchangeable."""
    species = sorted(
        (each.owner, each.population, tuple(sorted(each.traits)), each.food, each.stored)
        for each in table.species
    )
    players = tuple((player.bag, len(player.hand)) for player in table.players)
    return tuple(species), players, table.watering_hole
