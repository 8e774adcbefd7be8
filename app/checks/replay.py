"""Checks that the same moves always give the same game, which is all that Turnpost stores."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import partial

from app.checks import courses
from app.checks.check import Failed, check
from app.checks.impurity import forbidding_chance_and_time
from app.checks.moments import Moment
from app.checks.subject import Subject

# Under these two, a set of the seats A and B has another order.
_HASH_SEEDS = ("1", "3")
_SECOND_OPINIONS = 6
_WATCHED_MOVES = 60
_CHILD_SECONDS = 300


@check("Its boards compare by value, and their fingerprints are JSON", is_basic=True)
def boards(game: Subject) -> None:
    for moment in game.sample(10):
        board = moment.match.position.board
        if copy(board) != board:
            raise Failed(
                f"The board is a {type(board).__name__}, which does not compare by value. Make it "
                "a frozen dataclass or a NamedTuple."
            )
        fingerprint = game.rules.fingerprint(board)
        try:
            json.dumps(fingerprint)
        except (TypeError, ValueError) as error:
            raise Failed(
                f"`fingerprint` gives no JSON: {error}. Use only lists, tuples, dicts, strings, "
                "numbers and None, and turn a set into `sorted(...)`."
            ) from None


@check("It uses no chance or clock of its own, and remembers nothing", is_basic=True)
def purity(game: Subject) -> None:
    for playout in game.tables:
        with forbidding_chance_and_time():
            game.start(playout.setup)
            for moment in playout.moments[1:][:: 1 + len(playout.moments) // _WATCHED_MOVES]:
                _again(game, moment).match.position.legal_moves()
            game.at(playout.end).match.sealed.result()
    for playout in game.playouts:
        # Backwards, so that a value which one move leaves behind for the next is missed.
        for moment in reversed(playout.moments):
            if _again(game, moment).match != moment.match:
                raise Failed(
                    "The same move on the same board gave another board or other events the second "
                    "time. Take chance from `step.roll` or `step.shuffle`, and keep nothing in "
                    "`self` or in a global."
                )


@check("It replays the same in another process", is_basic=True)
def other_process(game: Subject) -> None:
    here = [[courses.mark(game.at(each).match) for each in p.moments] for p in game.playouts]
    game.forget_trail()
    with ThreadPoolExecutor() as pool:
        replays = list(pool.map(partial(_replayed, game), _HASH_SEEDS, (None, _SECOND_OPINIONS)))
    for there in replays:
        for playout, ours, theirs in zip(game.playouts, here, there, strict=False):
            for moment, one, other in zip(playout.moments, ours, theirs, strict=False):
                if one != other:
                    game.at(moment)
                    raise Failed(
                        "After a restart, these moves give another fingerprint or another order of "
                        "legal moves. The order of a set and `hash()` differ in each process: go "
                        "through a set with `sorted(...)`."
                    )


def _again(game: Subject, moment: Moment) -> Moment:
    if moment.before and moment.entry:
        return game.after(moment.before, moment.entry)
    return game.start(moment.setup)


def _replayed(game: Subject, seed: str, most: int | None) -> list[list[str]]:
    played = [courses.course_of(each.setup, each.end.log) for each in game.playouts[:most]]
    try:
        sent = pickle.dumps((game.rules, played))
    except (pickle.PicklingError, AttributeError, TypeError):
        sent = pickle.dumps(((game.rules.name, game.rules.version), played))
    environment = {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
    child = subprocess.run(
        [sys.executable, "-P", "-m", courses.__name__],
        input=sent,
        env=os.environ | environment,
        capture_output=True,
        timeout=_CHILD_SECONDS,
    )
    if child.returncode:
        why = child.stderr.decode(errors="replace").strip().splitlines()[-4:]
        raise Failed("\n".join(["The replay crashed in another process:", *why]))
    marks: list[list[str]] = json.loads(child.stdout.splitlines()[-1])
    return marks
