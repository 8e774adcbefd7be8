"""How well a seat stands between two turns.

The weights are points still to come with two turns left, rounded from a regression on games
between easy players.
"""

from math import ceil
from statistics import fmean

from app.engine.step import Step
from app.engine.turns import Seat
from app.games.evolution.cards import CARNIVORE, DEFENCES, FAT, FERTILE, HORNS, LONGNECK, SCAVENGER
from app.games.evolution.deck import DECK
from app.games.evolution.gather import CARDS_A_TURN
from app.games.evolution.species import Species
from app.games.evolution.table import Table

_IN_HAND = {CARNIVORE: 1.6, SCAVENGER: 1.6, LONGNECK: 1.3}
_OTHER_CARD_IN_HAND = 0.8
_AS_TRAIT = {CARNIVORE: 1.6, LONGNECK: 2.0, SCAVENGER: 2.3, FAT: 1.2, FERTILE: 1.8, HORNS: 0.7}
_DEFENCE = 0.4
_POPULATION = -0.4
"""Unguarded plant eaters are more often eaten or starved than they are fed."""
_HUNTING_POPULATION = 0.5
_GUARDED_POPULATION = 0.7
_THREATENED_POPULATION = -0.3
_STORED_FOOD = 0.25
_BY_TURNS_LEFT = (0.0, 0.5, 1.0, 1.3)
_POINTS_A_TURN = 8


def lead(table: Table, step: Step, seat: Seat) -> float:
    """By how much the seat may expect to beat the others, once the step's turn has ended."""
    turns, rounds = step.turns.passed(), _expected_rounds(step)
    values = {
        each: _seat_value(table, each, rounds - turns.finished_by(each)) for each in turns.seats
    }
    own = values.pop(seat)
    return own - (max(values.values()) + fmean(values.values())) / 2


def _expected_rounds(step: Step) -> int:
    turns = step.turns
    if turns.last_round:
        return turns.round
    turns_to_empty_deck = ceil(step.cards_left(DECK) / (CARDS_A_TURN + 1))
    rounds = ceil((turns.finished + 1 + turns_to_empty_deck) / len(turns.seats))
    return min(rounds, turns.round_limit or rounds)


def _seat_value(table: Table, seat: Seat, turns_left: int) -> float:
    player, herd = table.player(seat), table.species_of(seat)
    cards = len(player.hand) + sum(each.population + len(each.traits) for each in herd)
    score = player.bag + sum(each.food for each in herd) + cards
    if not turns_left:
        return score
    hunters = [each for each in table.species if CARNIVORE in each.traits and each.owner != seat]
    potential = sum(_IN_HAND.get(card, _OTHER_CARD_IN_HAND) for card in player.hand)
    potential += sum(_potential(table, species, hunters) for species in herd)
    return score + _POINTS_A_TURN * turns_left + potential * _BY_TURNS_LEFT[min(turns_left, 3)]


def _potential(table: Table, species: Species, hunters: list[Species]) -> float:
    traits, each = species.traits, _POPULATION
    idle = {LONGNECK: CARNIVORE in traits or not table.longneck_food, FAT: not table.fat_store}
    potential = sum(_AS_TRAIT.get(trait, _DEFENCE) for trait in traits if not idle.get(trait))
    if CARNIVORE in traits:
        each += _HUNTING_POPULATION
    if any(trait == HORNS or trait in DEFENCES for trait in traits):
        each += _GUARDED_POPULATION
    if HORNS not in traits and any(not hunter.lacks_for(species) for hunter in hunters):
        each += _THREATENED_POPULATION
    return potential + each * species.population + _STORED_FOOD * species.stored
