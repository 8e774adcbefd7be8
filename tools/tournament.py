"""Measure a computer player: it plays three others, from each seat in turn.

Run it as `python -m tools.tournament GAME`. A shared win counts as its share.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple, get_args

from app.computer.thinking import MoveRequest, think
from app.engine.batch import play_batch
from app.engine.match import Match
from app.engine.moves import AUTO
from app.engine.position import Setup
from app.engine.rules import Level
from app.games import GAMES

_PLAYERS = 4


class Played(NamedTuple):
    win: float
    turn_seconds: list[float]


def play_one(game: str, level: Level, against: str, number: int) -> Played:
    chance, rules = Random(number), GAMES[game]
    match = Match.start(Setup(rules, _PLAYERS, {}, chance.randbytes(32)))
    measured = match.turns.seats[number % _PLAYERS]
    seconds: dict[int, float] = {}
    while seat := match.turns.to_move:
        view, turns, began = match.position.view(seat), match.turns, time.thread_time()
        own_level = level if seat == measured else "easy"
        if seat != measured and against == "cautious":
            moves = [AUTO]
        else:
            moves = think(MoveRequest(game, rules.version, own_level, view, turns), chance)
        if seat == measured:
            seconds[turns.finished] = seconds.get(turns.finished, 0) + time.thread_time() - began
        batch = play_batch(match, seat, moves)
        if batch.refusal or not batch.entries:
            raise RuntimeError(f"game {number}: {moves} was refused: {batch.refusal}")
        match = batch.match
    winners = [place.seat for place in match.sealed.result() or () if place.rank == 1]
    return Played((measured in winners) / len(winners), list(seconds.values()))


def wilson(share: float, games: int, z: float = 1.96) -> tuple[float, float]:
    """The 95% interval."""
    middle = share + z * z / (2 * games)
    margin = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    return (middle - margin) / (1 + z * z / games), (middle + margin) / (1 + z * z / games)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.tournament", description=__doc__)
    parser.add_argument("game", choices=[name for name in GAMES if not GAMES[name].is_refereed])
    parser.add_argument("--level", choices=get_args(Level), default="strong")
    parser.add_argument("--against", choices=("easy", "cautious"), default="easy")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--processes", type=int, default=None)
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.games)
    with ProcessPoolExecutor(given.processes) as pool:
        played = list(pool.map(partial(play_one, given.game, given.level, given.against), seeds))
    share = fmean(each.win for each in played)
    low, high = wilson(share, len(played))
    turns = [seconds for each in played for seconds in each.turn_seconds]
    print(f"{given.level} wins {share:.1%} of {len(played)} games (95%: {low:.1%} to {high:.1%})")
    print(f"processor time a turn: mean {fmean(turns):.3f} s, longest {max(turns):.3f} s")


if __name__ == "__main__":
    main()
