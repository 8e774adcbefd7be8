"""The order in which a computer player feeds and attacks."""

from app.engine.moves import Move
from app.engine.turns import Seat
from app.games.evolution.cards import CARNIVORE, HORNS
from app.games.evolution.legality import END
from app.games.evolution.species import Species
from app.games.evolution.table import Table


def next_meal(table: Table, seat: Seat) -> Move:
    """Choose the next meal. Free attacks go first, as they feed scavengers, and fat goes last."""
    eaters = [each for each in table.species_of(seat) if each.room(table.fat_store)]
    attacks = [
        (hunter, prey)
        for hunter in eaters
        if CARNIVORE in hunter.traits
        for prey in table.species
        if prey is not hunter and not hunter.lacks_for(prey)
    ]
    if free := [(hunter, prey) for hunter, prey in attacks if is_fair_game(prey, seat)]:
        return _attack(*max(free, key=lambda attack: _appeal(table, *attack)))
    grazers = [each for each in eaters if CARNIVORE not in each.traits and table.watering_hole]
    if hungry := [each for each in grazers if each.hunger]:
        return _feed(max(hungry, key=lambda each: (not each.food, len(each.traits))))
    if forced := [(hunter, prey) for hunter, prey in attacks if hunter.hunger]:
        return _attack(*min(forced, key=lambda attack: _cost(*attack)))
    return _feed(grazers[0]) if grazers else END


def is_fair_game(prey: Species, seat: Seat) -> bool:
    """Whether attacking it costs the seat no population."""
    return prey.owner != seat and HORNS not in prey.traits


def _appeal(table: Table, hunter: Species, prey: Species) -> tuple[int, ...]:
    """Rank a free attack: the hunter with least choice first, on the player who ate most."""
    return (hunter.hunger > 0, -len(hunter.traits), table.player(prey.owner).bag, len(prey.traits))


def _cost(hunter: Species, prey: Species) -> tuple[int, ...]:
    """Rank a forced attack by what it loses. Own population about to starve is no loss."""
    own = prey.owner == hunter.owner
    lost = (HORNS in prey.traits) + (own and not prey.hunger)
    return (lost, own, len(prey.traits), -hunter.hunger)


def _feed(species: Species) -> Move:
    return Move("feed", (species.name,))


def _attack(hunter: Species, prey: Species) -> Move:
    return Move("attack", (hunter.name, prey.name))
