"""Scores, ranks and league points."""

from collections.abc import Mapping
from typing import NamedTuple

from app.engine.phrase import Phrase
from app.engine.turns import Seat


class ScorePart(NamedTuple):
    source: Phrase
    amount: int


class Placing(NamedTuple):
    seat: Seat
    score: int
    rank: int
    points: float


def placings(scores: Mapping[Seat, int]) -> tuple[Placing, ...]:
    """n seats earn n down to 1; equal scores share a rank and the mean of their places."""
    result = []
    for seat, score in scores.items():
        ahead = sum(other > score for other in scores.values())
        level = sum(other == score for other in scores.values())
        result.append(Placing(seat, score, ahead + 1, len(scores) - ahead - (level - 1) / 2))
    return tuple(result)
