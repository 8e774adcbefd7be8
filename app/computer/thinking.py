"""Asking a computer player to move. It gets what the seat sees, and so no hidden card."""

import time
from random import Random
from typing import Any, NamedTuple

from app.engine.match import Match
from app.engine.rules import Level, Thought
from app.engine.turns import Seat, Turns
from app.games import find_rules


class NoAnswer(Exception):
    """A computer player has come up with no moves. The message names no card."""

    @classmethod
    def because_of(cls, fault: Exception) -> "NoAnswer":
        return fault if isinstance(fault, NoAnswer) else cls(type(fault).__name__)


class MoveRequest(NamedTuple):
    game: str
    rules_version: int
    level: Level
    view: Any
    turns: Turns

    @classmethod
    def for_seat(cls, match: Match, seat: Seat, level: Level) -> "MoveRequest":
        view = match.position_for(seat).view(seat)
        return cls(match.rules.name, match.rules.version, level, view, match.turns)


def think(request: MoveRequest, chance: Random | None = None) -> list[str]:
    rules = find_rules(request.game, request.rules_version)
    if request.level == "easy":
        moves = rules.easy_moves(request.view, request.turns)
    else:
        began = time.thread_time()
        thought = Thought(chance or Random(), lambda: time.thread_time() - began)
        moves = rules.strong_moves(request.view, request.turns, thought)
    return [str(move) for move in moves]
