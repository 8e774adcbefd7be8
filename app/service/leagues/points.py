"""From ranks to a league's points."""

from collections.abc import Sequence
from math import isfinite
from statistics import fmean

from app.engine.phrase import _
from app.engine.refusals import Refusal

MOST_POINTS = 10_000
MOST_PLAYERS = 26

PointsTable = Sequence[Sequence[float]]


def ranks_of(scores: Sequence[float]) -> list[int]:
    """Equal scores share a rank: 1, 1, 3."""
    best_first = sorted(scores, reverse=True)
    return [best_first.index(score) + 1 for score in scores]


def points_for(ranks: Sequence[int], table: PointsTable) -> list[float]:
    """Those who share a rank get the mean of the places that they cover."""
    usual = range(len(ranks), 0, -1)
    places = next((row for row in table if len(row) == len(ranks)), usual)
    return [fmean(places[rank - 1 : rank - 1 + ranks.count(rank)]) for rank in ranks]


def check_points(points: float) -> None:
    if not isfinite(points) or abs(points) > MOST_POINTS:
        raise Refusal(_("Points lie between −{most} and {most}.", most=MOST_POINTS))


def check_table(table: PointsTable) -> None:
    lengths = [len(row) for row in table]
    for row in table:
        if not 2 <= len(row) <= MOST_PLAYERS:
            raise Refusal(
                _("A row of the points table has 2 to {most} numbers.", most=MOST_PLAYERS)
            )
        if lengths.count(len(row)) > 1:
            raise Refusal(_("The points table has two rows for {count} players.", count=len(row)))
        for points in row:
            check_points(points)
        if list(row) != sorted(row, reverse=True):
            raise Refusal(_("A row of the points table runs from the first place to the last."))
