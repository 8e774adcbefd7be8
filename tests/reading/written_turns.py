"""Measure the reader on the turns in `turns/`, as docs/own-words.md describes.

Run it as `python -m tests.reading.written_turns [open | aside]`.
"""

import json
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import median

from app.engine.batch import play_batch
from app.engine.entries import Played
from app.engine.match import Match
from app.engine.position import Setup
from app.games import GAMES
from tests.reading.reader import read

FOLDER = Path(__file__).parent / "turns"
AS_MEANT = ("played as meant", "proposed as meant")
VERDICTS = (*AS_MEANT, "asked about", "proposed otherwise", "played otherwise")


def rows(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]


@cache
def _game(number):
    """The players' names, and the match after each number of entries."""
    game = rows("games")[number]
    setup = Setup(GAMES[game["game"]], len(game["names"]), {}, bytes([game["seed"]]) * 32)
    matches = [Match.start(setup)]
    for entry in game["log"]:
        matches.append(matches[-1].append(Played(*entry.split(" ", 1))))
    return game["names"], matches


def position(turn):
    names, matches = _game(turn["game"])
    return matches[turn["entries"]], names


def reading(turn):
    match, names = position(turn)
    return read(turn["reply"], match, names)


def verdict(turn, found):
    if not found.moves:
        return "asked about"
    read_as, meant = (_result(turn, moves, found.is_sure) for moves in (found.moves, turn["meant"]))
    how = "as meant" if read_as == meant else "otherwise"
    return f"{'played' if found.is_sure else 'proposed'} {how}"


def _result(turn, moves, is_played):
    """What the moves leave on the table, whatever their order."""
    match, _names = position(turn)
    seat = match.turns.to_move
    match = play_batch(match, seat, moves).match
    if match.rules.name == "dam":
        return match.position_for(seat).board, match.turns
    # Who only plays cards may or may not mean to open the feeding.
    table = play_batch(match, seat, ["eat"]).match.position_for(seat).board
    species = {s._replace(traits=frozenset(s.traits), cards=s.population) for s in table.species}
    # Players seldom say which card goes face down, so a proposal may choose it.
    hands = [each.hand if is_played else len(each.hand) for each in table.players]
    return species, hands, table.watering_hole, [each.bag for each in table.players], match.turns


def main(half="open"):
    verdicts, seconds = {"en": Counter(), "nl": Counter()}, []
    for turn in rows(half):
        position(turn)
        began = time.process_time()
        found = reading(turn)
        seconds.append(time.process_time() - began)
        verdicts[turn["language"]][verdict(turn, found)] += 1
    for name in VERDICTS:
        english, dutch = verdicts["en"][name], verdicts["nl"][name]
        print(f"{name}: {english + dutch} ({dutch} Dutch, {english} English)")
    print(f"processor time a turn: median {median(seconds):.3f} s, longest {max(seconds):.3f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
