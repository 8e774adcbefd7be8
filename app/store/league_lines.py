"""The lines of points that a league's standings add up. A mend adds new ones."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, exists, insert, select

from app.store.database import Tx, upsert
from app.store.tables import league_lines, league_mends


class PointsLine(NamedTuple):
    member_id: str
    season: int
    source: Literal["game", "import", "correction"]
    source_id: str
    """The game's id, or what else makes it count once."""
    title: str
    """For a correction, its reason."""
    at: datetime
    points: float
    score: float | None = None
    """None for a correction, and for an imported game that has only places."""
    rank: int | None = None
    has_resigned: bool = False


class Mend(NamedTuple):
    """The end of an imported game's lines: other lines replace them, or it is withdrawn."""

    source_id: str
    new_source_id: str | None
    reason: str
    at: datetime


def of_league(tx: Tx, league_id: str) -> list[PointsLine]:
    """List every line that was ever booked, oldest first."""
    return _lines(tx, league_lines.c.league_id == league_id)


def counting(tx: Tx, league_id: str) -> list[PointsLine]:
    """List the lines that no mend has ended, oldest first."""
    is_mended = exists().where(league_mends.c.source_id == league_lines.c.source_id)
    return _lines(tx, league_lines.c.league_id == league_id, ~is_mended)


def is_booked(tx: Tx, league_id: str, source_id: str) -> bool:
    named = (league_lines.c.league_id == league_id) & (league_lines.c.source_id == source_id)
    return bool(tx.scalar(select(exists().where(named))))


def book(tx: Tx, league_id: str, new: Sequence[PointsLine]) -> None:
    """Book points. A line that is there already is left as it is."""
    if new:
        rows = [{"league_id": league_id, **line._asdict()} for line in new]
        tx.execute(upsert(tx, league_lines).on_conflict_do_nothing(), rows)


def add_mend(tx: Tx, league_id: str, mend: Mend) -> None:
    tx.execute(insert(league_mends), {"league_id": league_id, **mend._asdict()})


def mends(tx: Tx, league_id: str) -> dict[str, Mend]:
    """Fetch a league's mends, by the source id of the lines that each has ended."""
    query = select(*(league_mends.c[name] for name in Mend._fields))
    rows = tx.execute(query.where(league_mends.c.league_id == league_id))
    return {row.source_id: Mend(*row) for row in rows}


def _lines(tx: Tx, *where: ColumnElement[bool]) -> list[PointsLine]:
    query = select(*(league_lines.c[name] for name in PointsLine._fields))
    return [PointsLine(*row) for row in tx.execute(query.where(*where).order_by(league_lines.c.id))]
