"""The Eat and Score steps: feeding, attacking and starving. Each expects a legal move."""

from app.engine.step import Step
from app.games.evolution.cards import CARNIVORE, HORNS, LONGNECK, SCAVENGER
from app.games.evolution.deck import take_cards
from app.games.evolution.species import Species
from app.games.evolution.table import Player, Table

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
    return table.but(eating=True)


def feed(table: Table, step: Step, name: str) -> Table:
    species = table.named(name)
    step.tell("fed" if species.hunger else "stored", step.seat, species=name)
    fed = table.species_with(species.given(1, table.fat_store))
    return table.but(species=fed, watering_hole=table.watering_hole - 1)


def attack(table: Table, step: Step, hunter: str, prey: str) -> Table:
    victim = table.named(prey)
    horns = HORNS in victim.traits
    step.tell("attacked", step.seat, species=hunter, prey=prey, owner=victim.owner, horns=horns)
    losers = [victim, table.named(hunter)] if horns else [victim]
    for species in losers:
        table = _lose_population(table, species, 1)
    for species in losers:
        if species.population == 1:
            table = _die_out(table, species, step, starved=False)
    if table.find(hunter):
        table, _food = _give(table, hunter, FOOD_FROM_PREY)
    return _scavenge(table, step)


def end_turn(table: Table, step: Step) -> Table:
    for species in table.species_of(step.seat):
        if hunger := species.hunger:
            table = _lose_population(table, species, hunger)
            if species.food:
                step.tell("starved", step.seat, species=species.name, count=hunger)
            else:
                table = _die_out(table, species, step, starved=True)
    step.end_turn()
    return _bag_food(table, step)


def _give(table: Table, name: str, food: int) -> tuple[Table, int]:
    """Give a species food from the supply. Return the table and how much it had room for."""
    species = table.named(name)
    kept = min(food, species.room(table.fat_store))
    return table.with_species(species.given(kept, table.fat_store)), kept


def _scavenge(table: Table, step: Step) -> Table:
    fed = {
        species.name: species.given(1, table.fat_store)
        for species in table.species
        if SCAVENGER in species.traits and species.room(table.fat_store)
    }
    if not fed:
        return table
    step.tell("scavenged", None, scavengers=list(fed))
    return table.but(species=tuple([fed.get(each.name, each) for each in table.species]))


def _lose_population(table: Table, species: Species, count: int) -> Table:
    """Discard its newest cards. A species that has none left is taken off the table."""
    name, cards, traits, food, stored = species
    left, herd = cards[:-count], list(table.species)
    kept, place = min(food, len(left)), herd.index(species)
    herd[place : place + 1] = [Species(name, left, traits, kept, stored)] if left else []
    table = table.but(species=tuple(herd), discards=table.discards + cards[-count:])
    return table.bagged(species.owner, food - kept)


def _die_out(table: Table, species: Species, step: Step, *, starved: bool) -> Table:
    """Discard the traits of a species that has left the table, and draw as many cards."""
    owner, traits = species.owner, list(species.traits)
    step.tell("extinct", owner, species=species.name, traits=traits, starved=starved)
    if not traits:
        return table
    table, drawn = take_cards(table.discarded(species.traits), len(traits), step)
    step.tell("drew", owner, count=len(drawn), secrets={"cards": drawn})
    return table.with_cards(owner, drawn)


def _bag_food(table: Table, step: Step) -> Table:
    seat, food, herd = step.seat, 0, list(table.species)
    for place, each in enumerate(herd):
        if each.food and each.owner == seat:
            food += each.food
            herd[place] = Species(each.name, each.cards, each.traits, 0, each.stored)
    _seat, hand, bag, born = table.player(seat)
    step.tell("scored", seat, food=food, bag=bag + food)
    players = table.players_with(Player(seat, hand, bag + food, born))
    return table.but(players=players, species=tuple(herd), eating=False)
