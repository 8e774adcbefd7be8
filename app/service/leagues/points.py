"""What a league's points and its points table may be."""

from math import isfinite

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import MOST_PLAYERS, PointsTable

MOST_POINTS = 10_000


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
