"""Asking a computer player to move. It gets what the seat sees, and so no hidden card."""

import time
from random import Random
from typing import Any, NamedTuple

from app.engine.match import Match
from app.engine.rules import Level, Thought
from app.engine.turns import Seat, Turns
from app.games import find_rules


class Question(NamedTuple):
    game: str
    rules_version: int
    level: Level
    view: Any
    turns: Turns

    @classmethod
    def to(cls, match: Match, seat: Seat, level: Level) -> "Question":
        view = match.position_for(seat).view(seat)
        return cls(match.rules.name, match.rules.version, level, view, match.turns)


def think(question: Question, chance: Random | None = None) -> list[str]:
    rules = find_rules(question.game, question.rules_version)
    if question.level == "easy":
        moves = rules.easy_moves(question.view, question.turns)
    else:
        began = time.thread_time()
        thought = Thought(chance or Random(), lambda: time.thread_time() - began)
        moves = rules.strong_moves(question.view, question.turns, thought)
    return [str(move) for move in moves]
