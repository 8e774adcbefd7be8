"""Whole games, thought out beforehand so that thinking is not measured."""

from functools import cache
from random import Random

from app.computer.thinking import MoveRequest, think
from app.engine.entries import Played
from app.engine.match import Match
from app.engine.position import Setup
from app.games import GAMES
from tests.trials.benchmark.wire import request
from tests.world import address

SEATS = "ABCD"


@cache
def script(name, seed):
    """A four-player game between `easy` players: its set-up, and its log."""
    rules = GAMES[name]
    setup = Setup(rules, len(SEATS), {}, Random(seed).randbytes(32))
    match, log = Match.start(setup), []
    while seat := match.turns.to_move:
        question = MoveRequest(name, rules.version, "easy", match.position.view(seat), match.turns)
        for move in think(question):
            log.append(Played(seat, move))
            match = match.append(log[-1])
    return setup, log


def move_request(table, version, seat, *moves):
    body = {"version": version, "moves": moves}
    return request(f"{table.path}/moves", body, **table.world.auth(address(seat)))


def new_game(world, name, seed, **wishes):
    """The game, and one request for each of its moves."""
    setup, log = script(name, seed)
    table = world.new_game(name, SEATS, setup.secret, **wishes)
    return table, [move_request(table, version, *entry) for version, entry in enumerate(log)]
