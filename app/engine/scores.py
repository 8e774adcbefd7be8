"""Scores, ranks and league points."""

from collections.abc import Mapping, Sequence
from math import inf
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


def placings(scores: Mapping[Seat, int], resigned: Sequence[Seat] = ()) -> tuple[Placing, ...]:
    """n seats earn n down to 1; equal scores share a rank and the mean of their places.

    Seats that have resigned share the last rank.
    """
    merits = {seat: -inf if seat in resigned else score for seat, score in scores.items()}
    result = []
    for seat, merit in merits.items():
        ahead = sum(other > merit for other in merits.values())
        level = sum(other == merit for other in merits.values())
        result.append(Placing(seat, scores[seat], ahead + 1, len(scores) - ahead - (level - 1) / 2))
    return tuple(result)
