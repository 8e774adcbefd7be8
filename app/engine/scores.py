"""Scores, ranks and league points."""

from collections.abc import Mapping, Sequence
from math import fsum, inf
from typing import NamedTuple

from app.engine.phrase import Phrase
from app.engine.turns import Seat

PointsTable = Sequence[Sequence[float]]
MOST_PLAYERS = 26
"""In a game that earns points, wherever it was played."""


class ScorePart(NamedTuple):
    source: Phrase
    amount: int


class Placing(NamedTuple):
    seat: Seat
    score: int
    rank: int
    points: float


def ranks_of(scores: Sequence[float]) -> list[int]:
    """Equal scores share a rank: 1, 1, 3."""
    best_first = sorted(scores, reverse=True)
    return [best_first.index(score) + 1 for score in scores]


def points_for(ranks: Sequence[int], table: PointsTable = ()) -> list[float]:
    """Those who share a rank get the mean of the places that they cover.

    Where the table has no row for n players, they earn n down to 1.
    """
    usual = range(len(ranks), 0, -1)
    places = next((row for row in table if len(row) == len(ranks)), usual)
    covered = (places[rank - 1 : rank - 1 + ranks.count(rank)] for rank in ranks)
    return [fsum(points) / len(points) for points in covered]


def placings(
    scores: Mapping[Seat, int],
    resigned: Sequence[Seat] = (),
    lowest_first: Mapping[Seat, int] | None = None,
) -> tuple[Placing, ...]:
    """Rank by score, or by `lowest_first`, with the usual points. Resigned seats come last."""
    merit = {seat: -lowest_first[seat] for seat in scores} if lowest_first else scores
    ranks = ranks_of([-inf if seat in resigned else merit[seat] for seat in scores])
    return tuple(map(Placing, scores, scores.values(), ranks, points_for(ranks)))
