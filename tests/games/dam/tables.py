"""Positions written as a rulebook would give them. Seat A is on turn."""

import random

from app.engine.entries import Played
from app.engine.match import Match
from app.engine.piles import Pile, Piles
from app.engine.position import Position, Setup
from app.engine.refusals import IllegalMove
from app.engine.turns import Turns
from app.games.dam import Dam
from app.games.dam.cards import ANIMALS, BUILDINGS, SWAP_CARDS
from app.games.dam.table import Player, Table

DAM = Dam()
NAMES = {"A": "Ann", "B": "Bob", "C": "Cas", "D": "Dee"}


def cards(text):
    """`"2 mole, bird"` is two moles and a bird."""
    parts = [part.split() for part in text.split(",") if part]
    return tuple(part[-1] for part in parts for _ in range(int(part[0]) if part[1:] else 1))


def table(
    hand="",
    swap="bird",
    dam="",
    aside="",
    row="wood3, stone2, earth1, leaves4",
    discards="mouse",
    animals="mole, 3 bird",
    buildings="stone4",
    seats="AB",
    **counts,
):
    """The closed piles are given top first, the discards top last."""
    ann = Player("A", swap, tuple(sorted(cards(hand))), cards(dam), cards(aside))
    others = map(Player, seats[1:], [card for card in SWAP_CARDS if card != swap])
    board = Table((ann, *others), cards(row), cards(discards), len(cards(animals)), 2)
    piles = Piles(bytes(32), {ANIMALS: Pile(cards(animals)), BUILDINGS: Pile(cards(buildings))})
    return Position(DAM, board._replace(**counts), Turns(tuple(seats)), piles)


def after(position, *moves):
    for move in moves:
        position = position.play(DAM.read_move(move)).position
    return position


def ann(position):
    return position.board.player("A")


def legal(position):
    return [str(move) for move in position.legal_moves()]


def refusal(position, move):
    try:
        after(position, move)
    except IllegalMove as refused:
        return str(refused.reason)
    return None


def random_game(seed, players=3):
    """Every match along a game of random moves, which buys whenever it can."""
    chance = random.Random(seed)
    match = Match.start(Setup(DAM, players, {}, chance.randbytes(32)))
    yield match
    while seat := match.turns.to_move:
        moves = legal(match.position)
        move = chance.choice([move for move in moves if move.startswith("buy")] or moves)
        match = match.append(Played(seat, move))
        yield match


def crowded(**changes):
    """Four players late in a game with the scores 1, 2, 4 and 6. A holds 15 animals."""
    position = table(
        **{
            "hand": "3 beaver, 6 bird, 2 mole, 4 mouse",
            "dam": "wood1, stone1, earth1, earth2",
            "aside": "leaves4, leaves6",
            "row": "wood2, stone4, earth6, leaves1",
            "discards": "mole, beaver, mouse, mole",
            "animals": "mole",
            "buildings": "",
            "seats": "ABCD",
        }
        | changes
    )
    board = position.board
    for player in (
        Player("B", "beaver", cards("2 beaver, mole"), cards("wood6"), cards("stone2")),
        Player("C", "mole", cards("mouse"), cards("earth4, wood4"), cards("stone6, leaves2")),
        Player("D", "mouse"),
    ):
        board = board.with_player(player)
    return position._replace(board=board)
