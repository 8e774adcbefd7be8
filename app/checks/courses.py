"""A played game as JSON values, to replay in another process or in a later release.

Run as a program, this replays the courses on standard input, and prints them as they went there.
"""

import json
import pickle
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any, TypedDict

from app.engine.entries import Entry, LogEvent, Played
from app.engine.match import Match
from app.engine.position import Setup
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules
from app.games import find_rules

_STRIDE = 10


class Course(TypedDict):
    players: int
    options: dict[str, Any]
    secret: str
    log: list[list[Any]]


def course_of(setup: Setup, log: list[Entry]) -> Course:
    entries = [[*e] if isinstance(e, Played) else [e.kind, e.seat, dict(e.facts)] for e in log]
    options, secret = dict(setup.options), setup.secret.hex()
    return {"players": setup.players, "options": options, "secret": secret, "log": entries}


def read_course(rules: AnyRules, course: Course) -> tuple[Setup, list[Entry]]:
    setup = Setup(rules, course["players"], course["options"], bytes.fromhex(course["secret"]))
    return setup, [Played(*each) if len(each) == 2 else LogEvent(*each) for each in course["log"]]


def mark(match: Match) -> str:
    """What must be the same in every process: the digest, and the order of the legal moves."""
    if match.length > _STRIDE and match.length % _STRIDE and not match.turns.over:
        return ""
    return f"{match.digest()} {[str(move) for move in match.position.legal_moves()]}"


def _marks(setup: Setup, log: list[Entry]) -> Iterator[str]:
    match = Match.start(setup)
    yield mark(match)
    for entry in log:
        try:
            match = match.append(entry)
        except Refusal:
            yield "refused"
            return
        yield mark(match)


def _main() -> None:
    with redirect_stdout(sys.stderr):  # The game may print.
        which, courses = pickle.load(sys.stdin.buffer)
        rules = find_rules(*which) if isinstance(which, tuple) else which
        marks = [list(_marks(*read_course(rules, course))) for course in courses]
    print(f"\n{json.dumps(marks)}")


if __name__ == "__main__":
    _main()
