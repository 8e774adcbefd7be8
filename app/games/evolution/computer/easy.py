"""The easy player, by rules of thumb: find food, grow into it, and guard what eats."""

from collections.abc import Iterator, Sequence

from app.engine.moves import Move
from app.engine.piles import Card
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.games.evolution.cards import CARNIVORE, DEFENCES, FAT, FERTILE, HORNS, LONGNECK, SCAVENGER
from app.games.evolution.computer.meals import next_meal
from app.games.evolution.computer.situation import Situation
from app.games.evolution.legality import EAT
from app.games.evolution.play import play
from app.games.evolution.simulation import Trial
from app.games.evolution.species import Species
from app.games.evolution.table import Table

_LEAST_USEFUL_FIRST = (FERTILE, FAT, *DEFENCES, HORNS, CARNIVORE, SCAVENGER, LONGNECK)


def easy_move(table: Table, seat: Seat) -> Move:
    if table.eating:
        return next_meal(table, seat)
    situation = Situation(table, seat)
    for rule in (_add_long_neck, _hunt, _scavenge, _grow, _guard, _use_surplus):
        if move := next(rule(situation), None):
            return move
    return EAT


def easy_moves(trial: Trial, opening: Sequence[Move] = ()) -> list[Move]:
    """List the opening and then easy moves, until the turn ends or a card is drawn."""
    table, step = trial.table, Step(Turns((trial.seat,)), trial.piles)
    moves: list[Move] = []
    while not (step.ends_turn or step.revealed):
        in_opening = len(moves) < len(opening)
        moves.append(opening[len(moves)] if in_opening else easy_move(table, trial.seat))
        table = play(table, moves[-1], step)
    return moves


def spare_card(hand: Sequence[Card]) -> Card:
    """Choose the card to lay face down: a duplicate if there is one, and the least useful."""
    return min(hand, key=lambda card: (hand.count(card) == 1, _LEAST_USEFUL_FIRST.index(card)))


def _add_long_neck(situation: Situation) -> Iterator[Move]:
    if LONGNECK not in situation.hand or not situation.table.longneck_food:
        return
    if takers := situation.takers(LONGNECK, situation.grazers):
        yield _trait(max(takers, key=situation.need), LONGNECK)
    elif len(situation.hand) > 1:
        yield Move("species", (spare_card(situation.hand),))


def _hunt(situation: Situation) -> Iterator[Move]:
    for hunter in situation.hunters:
        if situation.spare_meat(hunter) < 0:
            for card in DEFENCES:
                if situation.takers(card, [hunter]) and _opens_prey(situation, hunter, card):
                    yield _trait(hunter, card)
            if not situation.reach(hunter) and situation.spare_plants >= situation.need(hunter) > 1:
                yield Move("drop", (hunter.name, CARNIVORE))
    if situation.spare_plants < 0 or len(situation.hand) > 1:
        for species in reversed(situation.takers(CARNIVORE, situation.grazers)):
            if LONGNECK not in species.traits and situation.spare_meat(species) >= 0:
                yield _trait(species, CARNIVORE)


def _scavenge(situation: Situation) -> Iterator[Move]:
    takers = situation.takers(SCAVENGER, situation.own)
    if takers and any(CARNIVORE in each.traits for each in situation.table.species):
        yield _trait(max(takers, key=situation.need), SCAVENGER)


def _grow(situation: Situation) -> Iterator[Move]:
    if not situation.hand:
        return
    card = spare_card(situation.hand)
    for species in sorted(situation.grazers, key=situation.need):
        if situation.need(species) < 0 or situation.spare_plants > 0:
            yield Move("grow", (species.name, card))
    for hunter in situation.hunters:
        if situation.spare_meat(hunter) > 0:
            yield Move("grow", (hunter.name, card))
    if situation.spare_plants > 0:
        yield Move("species", (card,))


def _guard(situation: Situation) -> Iterator[Move]:
    for card in (HORNS, *DEFENCES):
        if takers := situation.takers(card, situation.own):
            yield _trait(max(takers, key=lambda each: each.population + len(each.traits)), card)


def _use_surplus(situation: Situation) -> Iterator[Move]:
    """Add fat tissue or fertility, which pay only where food is left over."""
    for species in situation.takers(FAT, situation.own) if situation.table.fat_store else ():
        if situation.need(species) < 0 or SCAVENGER in species.traits:
            yield _trait(species, FAT)
    if situation.spare_plants > 0:
        for species in situation.takers(FERTILE, situation.grazers):
            yield _trait(species, FERTILE)


def _opens_prey(situation: Situation, hunter: Species, card: Card) -> bool:
    return any(hunter.lacks_for(prey) == [card] for prey in situation.prey)


def _trait(species: Species, card: Card) -> Move:
    return Move("trait", (species.name, card))
