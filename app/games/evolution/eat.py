"""The Eat and Score steps: feeding, attacking and starving. Each expects a legal move."""

from app.engine.step import Step
from app.games.evolution.cards import CARNIVORE, HORNS, LONGNECK, SCAVENGER
from app.games.evolution.deck import draw_cards
from app.games.evolution.table import Table

FOOD_FROM_PREY = 2


def start_eating(table: Table, step: Step) -> Table:
    for species in table.species_of(step.seat):
        if fat := min(species.stored, species.hunger):
            table = table.with_species(
                species._replace(food=species.food + fat, stored=species.stored - fat)
            )
            step.tell("used_fat", step.seat, species=species.name, food=fat)
        if LONGNECK in species.traits and CARNIVORE not in species.traits:
            table, food = _give(table, species.name, table.longneck_food)
            if food:
                step.tell("browsed", step.seat, species=species.name, food=food)
    return table._replace(eating=True)


def feed(table: Table, step: Step, name: str) -> Table:
    species = table.named(name)
    step.tell("fed" if species.hunger else "stored", step.seat, species=name)
    table = table.with_species(species.given(1, table.fat_store))
    return table._replace(watering_hole=table.watering_hole - 1)


def attack(table: Table, step: Step, hunter: str, prey: str) -> Table:
    victim = table.named(prey)
    horns = HORNS in victim.traits
    step.tell("attacked", step.seat, species=hunter, prey=prey, owner=victim.owner, horns=horns)
    table = _lose_population(table, prey, 1)
    if horns:
        table = _lose_population(table, hunter, 1)
    table = _clear_if_extinct(table, prey, step)
    table = _clear_if_extinct(table, hunter, step)
    if table.find(hunter):
        table, _food = _give(table, hunter, FOOD_FROM_PREY)
    return _scavenge(table, step)


def end_turn(table: Table, step: Step) -> Table:
    for species in table.species_of(step.seat):
        if species.hunger:
            # The loss of a whole species is told as its extinction.
            if species.food:
                step.tell("starved", step.seat, species=species.name, count=species.hunger)
            table = _lose_population(table, species.name, species.hunger)
            table = _clear_if_extinct(table, species.name, step, starved=True)
    step.end_turn()
    return _bag_food(table, step)._replace(eating=False)


def _give(table: Table, name: str, food: int) -> tuple[Table, int]:
    """Give a species food from the supply. Return the table and how much it had room for."""
    species = table.named(name)
    kept = min(food, species.room(table.fat_store))
    return table.with_species(species.given(kept, table.fat_store)), kept


def _scavenge(table: Table, step: Step) -> Table:
    fed = []
    for species in table.species:
        if SCAVENGER in species.traits and species.room(table.fat_store):
            table = table.with_species(species.given(1, table.fat_store))
            fed.append(species.name)
    if fed:
        step.tell("scavenged", None, scavengers=fed)
    return table


def _lose_population(table: Table, name: str, count: int) -> Table:
    species = table.named(name)
    left, lost = species.cards[:-count], species.cards[-count:]
    food = min(species.food, len(left))
    table = table.with_species(species._replace(cards=left, food=food))
    return table.discarded(lost).bagged(species.owner, species.food - food)


def _clear_if_extinct(table: Table, name: str, step: Step, *, starved: bool = False) -> Table:
    species = table.named(name)
    if species.population:
        return table
    table = table._replace(species=tuple(each for each in table.species if each is not species))
    table = table.discarded(species.traits)
    traits = list(species.traits)
    step.tell("extinct", species.owner, species=name, traits=traits, starved=starved)
    table, drawn = draw_cards(table, species.owner, len(traits), step)
    if drawn:
        step.tell("drew", species.owner, count=len(drawn), secrets={"cards": drawn})
    return table


def _bag_food(table: Table, step: Step) -> Table:
    food = 0
    for species in table.species_of(step.seat):
        food += species.food
        table = table.with_species(species._replace(food=0))
    table = table.bagged(step.seat, food)
    step.tell("scored", step.seat, food=food, bag=table.player(step.seat).bag)
    return table
