"""Checks that the same moves always give the same game, which is all that Turnpost stores."""

import json
import os
import pickle
import subprocess
import sys
from copy import copy
from typing import Any

from app import games
from app.checks import courses
from app.checks.board_parts import parts_of, with_part
from app.checks.check import Failed, check
from app.checks.impurity import forbidding_chance_and_time
from app.checks.moments import Moment
from app.checks.subject import Subject
from app.engine.position import Position

# Under these two, a set of the seats A and B has another order.
_HASH_SEEDS = ("1", "3")
_WATCHED_MOVES = 60
_TRIES_A_PART = 12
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
    rules = game.rules
    which = (rules.name, rules.version) if rules in games.ALL_RULES else rules
    sent = pickle.dumps((which, [courses.course_of(p.setup, p.end.log) for p in game.playouts]))
    here = [[courses.mark(game.at(each).match) for each in p.moments] for p in game.playouts]
    for seed in _HASH_SEEDS:
        game.forget_trail()
        for playout, ours, theirs in zip(game.playouts, here, _replayed(sent, seed), strict=True):
            for moment, one, other in zip(playout.moments, ours, theirs, strict=False):
                if one != other:
                    game.at(moment)
                    raise Failed(
                        "After a restart, these moves give another fingerprint or another order of "
                        "legal moves. The order of a set and `hash()` differ in each process: go "
                        "through a set with `sorted(...)`."
                    )


@check("Its fingerprint covers all of the board that matters")
def whole_fingerprint(game: Subject) -> None:
    """Put one part of another board in place. If play changes, the fingerprint must too."""
    game.require_listed_moves()
    covered: set[str] = set()
    suspects: dict[str, Moment] = {}
    for players in dict.fromkeys(each.case.players for each in game.playouts):
        moments = list(
            game.sample(_TRIES_A_PART, [p for p in game.playouts if p.case.players == players])
        )
        donors = [*moments[1:], moments[0]]
        for moment, donor in zip(moments * 2, [*donors, *reversed(moments)], strict=True):
            position = game.at(moment).match.position
            others = {path: value for _name, path, value in parts_of(donor.match.position.board)}
            donor_sizes = donor.match.position.piles.sizes().values()
            for name, path, value in parts_of(position.board):
                if name in covered or others.get(path, value) == value:
                    continue
                if value in position.piles.sizes().values() and others[path] in donor_sizes:
                    continue  # It mirrors a pile, which the engine's digest covers.
                mixed = position._replace(board=with_part(position.board, path, others[path]))
                if _tried(Position.digest, mixed) != position.digest():
                    covered.add(name)
                elif name not in suspects and _tried(_play, mixed) not in (None, _play(position)):
                    suspects[name] = moment
    if missed := [name for name in suspects if name not in covered]:
        game.at(suspects[missed[0]])
        raise Failed(
            f"`fingerprint` leaves out {', '.join(f'`{name}`' for name in missed)}, on which the "
            "game depends. A stored game that went wrong there would not be noticed."
        )


def _again(game: Subject, moment: Moment) -> Moment:
    if moment.before and moment.entry:
        return game.after(moment.before, moment.entry)
    return game.start(moment.setup)


def _replayed(sent: bytes, seed: str) -> list[list[str]]:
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


def _play(position: Position) -> object:
    """The scores, the legal moves, and what the first and last of those lead to."""
    seat, moves = position.turns.awaited[0], position.legal_moves()
    outcomes = [
        position.play_apart(seat, move) if position.turns.is_at_once else position.play(move)
        for move in (*moves[:2], *moves[-1:])
    ]
    return position.scores(), list(moves), [(o.position.digest(), o.seals) for o in outcomes]


def _tried(question: Any, position: Position) -> object:
    try:
        return question(position)
    except Exception:  # A mixed board need not make sense.
        return None
