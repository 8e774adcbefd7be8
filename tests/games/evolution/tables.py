"""Positions written as the rulebook would describe them."""

import random

import pytest

from app.engine.entries import Played
from app.engine.match import Match
from app.engine.piles import Pile, Piles
from app.engine.position import Position, Setup
from app.engine.refusals import IllegalMove
from app.engine.turns import Turns
from app.games.evolution import Evolution
from app.games.evolution.species import Species
from app.games.evolution.table import Player, Table

RULES = Evolution()
NAMES = {"A": "Ann", "B": "Bob", "C": "Cas", "D": "Dirk", "E": "Els"}


def adapting(
    hand="", hole=0, deck="speed " * 30, discards="", longneck_food=2, fat_store=4, **species
):
    """A is on turn, against B. A species is its traits and figures: "fat x2 food1 stored3"."""
    seats = ("A", "B", *sorted({name[0] for name in species} - {"A", "B"}))
    bare = Table(tuple(map(Player, seats)), longneck_food, fat_store)
    table = with_herd(bare, hand, hole, **species).discarded(tuple(discards.split()))
    piles = Piles(bytes(32), {"deck": Pile(tuple(deck.split()), shuffles=1)})
    return Position(RULES, table, Turns(seats), piles)


def crowd(each):
    """`each` species for all five seats, with three traits apiece and every trait among them."""
    cards = list(RULES.card_titles)
    return {
        f"{seat}{number + 1}": " ".join(cards[(place + number + 3 * n) % 10] for n in range(3))
        + f" x{(place + 2 * number) % 7 + 1}"
        for place, seat in enumerate("ABCDE")
        for number in range(each)
    }


def with_herd(table, hand="", hole=0, **species):
    """The table with these species and this hand for A, written as for `adapting`."""
    players = tuple(
        Player(
            seat,
            tuple(sorted(hand.split())) if seat == "A" else (),
            born=sum(name[0] == seat for name in species),
        )
        for seat, *_rest in table.players
    )
    herd = tuple(_species(name, text) for name, text in species.items())
    return table._replace(players=players, species=herd, watering_hole=hole)


def _species(name, text):
    words = text.split()
    figures = {word[:-1]: int(word[-1]) for word in words if word[-1].isdigit()}
    traits = tuple(word for word in words if word.isalpha())
    cards = ("fertile",) * figures["x"]
    return Species(name, cards, traits, figures.get("food", 0), figures.get("stored", 0))


def eating(**table):
    return after(adapting(**table), "eat")


def after(position, *moves):
    for move in moves:
        position = position.play(RULES.read_move(move)).position
    return position


def legal(position):
    return [str(move) for move in position.legal_moves()]


def refusal(position, move):
    with pytest.raises(IllegalMove) as refused:
        after(position, move)
    return str(refused.value.reason)


def shown(position, name):
    """A species in the form that `adapting` takes, or None if it is not on the table."""
    if species := position.board.find(name):
        figures = {"x": species.population, "food": species.food, "stored": species.stored}
        return " ".join([*species.traits, *(f"{key}{n}" for key, n in figures.items() if n)])
    return None


def bag(position, seat):
    return position.board.player(seat).bag


def hand(position, seat):
    return " ".join(position.board.player(seat).hand)


def random_game(seed, players=3, options=None):
    """Every match on the way through a game of random moves."""
    chance = random.Random(seed)
    match = Match.start(Setup(RULES, players, options or {}, chance.randbytes(32)))
    while not match.turns.over:
        yield match
        move = chance.choice(match.position.legal_moves())
        match = match.append(Played(match.turns.to_move, str(move)))
    yield match
