"""The easy player, by rules of thumb: find food, grow into it, and guard what eats."""

from collections.abc import Iterator, Sequence

from app.engine.moves import Move
from app.engine.piles import Card
from app.engine.turns import Seat
from app.games.evolution.cards import CARNIVORE, DEFENCES, FAT, FERTILE, HORNS, LONGNECK, SCAVENGER
from app.games.evolution.computer.larder import Larder
from app.games.evolution.computer.meals import next_meal
from app.games.evolution.legality import EAT
from app.games.evolution.species import Species
from app.games.evolution.table import Table

_LEAST_USEFUL_FIRST = (FERTILE, FAT, *DEFENCES, HORNS, CARNIVORE, SCAVENGER, LONGNECK)


def habitual_move(table: Table, seat: Seat) -> Move:
    if table.eating:
        return next_meal(table, seat)
    larder = Larder(table, seat)
    for habit in (_browse, _hunt, _scavenge, _grow, _guard, _provide):
        if move := next(habit(larder), None):
            return move
    return EAT


def spare_card(hand: Sequence[Card]) -> Card:
    """Choose the card to lay face down: a duplicate if there is one, and the least useful."""
    return min(hand, key=lambda card: (hand.count(card) == 1, _LEAST_USEFUL_FIRST.index(card)))


def _browse(larder: Larder) -> Iterator[Move]:
    if LONGNECK not in larder.hand or not larder.table.longneck_food:
        return
    if takers := larder.takers(LONGNECK, larder.grazers):
        yield _trait(max(takers, key=larder.need), LONGNECK)
    elif len(larder.hand) > 1:
        yield Move("species", (spare_card(larder.hand),))


def _hunt(larder: Larder) -> Iterator[Move]:
    for hunter in larder.hunters:
        if larder.spare_meat(hunter) < 0:
            for card in DEFENCES:
                if larder.takers(card, [hunter]) and _opens_prey(larder, hunter, card):
                    yield _trait(hunter, card)
            if not larder.reach(hunter) and larder.spare_plants >= larder.need(hunter) > 1:
                yield Move("drop", (hunter.name, CARNIVORE))
    if larder.spare_plants < 0 or len(larder.hand) > 1:
        for species in reversed(larder.takers(CARNIVORE, larder.grazers)):
            if LONGNECK not in species.traits and larder.spare_meat(species) >= 0:
                yield _trait(species, CARNIVORE)


def _scavenge(larder: Larder) -> Iterator[Move]:
    takers = larder.takers(SCAVENGER, larder.own)
    if takers and any(CARNIVORE in each.traits for each in larder.table.species):
        yield _trait(max(takers, key=larder.need), SCAVENGER)


def _grow(larder: Larder) -> Iterator[Move]:
    if not larder.hand:
        return
    card = spare_card(larder.hand)
    for species in sorted(larder.grazers, key=larder.need):
        if larder.need(species) < 0 or larder.spare_plants > 0:
            yield Move("grow", (species.name, card))
    for hunter in larder.hunters:
        if larder.spare_meat(hunter) > 0:
            yield Move("grow", (hunter.name, card))
    if larder.spare_plants > 0:
        yield Move("species", (card,))


def _guard(larder: Larder) -> Iterator[Move]:
    for card in (HORNS, *DEFENCES):
        if takers := larder.takers(card, larder.own):
            yield _trait(max(takers, key=lambda each: each.population + len(each.traits)), card)


def _provide(larder: Larder) -> Iterator[Move]:
    """Add fat tissue or fertility, which pay only where food is left over."""
    for species in larder.takers(FAT, larder.own) if larder.table.fat_store else ():
        if larder.need(species) < 0 or SCAVENGER in species.traits:
            yield _trait(species, FAT)
    if larder.spare_plants > 0:
        for species in larder.takers(FERTILE, larder.grazers):
            yield _trait(species, FERTILE)


def _opens_prey(larder: Larder, hunter: Species, card: Card) -> bool:
    return any(hunter.lacks_for(prey) == [card] for prey in larder.prey)


def _trait(species: Species, card: Card) -> Move:
    return Move("trait", (species.name, card))
