"""When the service was down, as its heartbeat shows."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update

from app.store.database import Tx
from app.store.tables import installation, outages

_LAST_BEAT = select(installation.c.beat_at)


class Span(NamedTuple):
    start: datetime
    end: datetime


def beat(tx: Tx, now: datetime, longest_silence: timedelta) -> timedelta:
    """Record a sign of life, and return the length of the outage that it ends, mostly zero."""
    last = last_beat(tx, lock=True)
    if last is None or last < now:
        tx.execute(update(installation).values(beat_at=now))
    if last is None or now - last <= longest_silence:
        return timedelta()
    tx.execute(insert(outages), {"began_at": last, "ended_at": now})
    return now - last


def last_beat(tx: Tx, *, lock: bool = False) -> datetime | None:
    last: datetime | None = tx.scalar(_LAST_BEAT.with_for_update() if lock else _LAST_BEAT)
    return last


def forget_after(tx: Tx, now: datetime) -> None:
    """Forget the outages, or their parts, that a clock which was ahead has put in the future."""
    ahead = outages.c.ended_at >= now
    began: datetime | None = tx.scalar(select(func.min(outages.c.began_at)).where(ahead))
    tx.execute(delete(outages).where(ahead))
    if began and began < now:
        tx.execute(insert(outages), {"began_at": began, "ended_at": now})


def between(tx: Tx, since: datetime, now: datetime, longest_silence: timedelta) -> list[Span]:
    """The outages within a stretch of time, in order, with one that no beat has ended yet."""
    # The beat is read first: if one ends that outage meanwhile, it is seen twice and not missed.
    last = last_beat(tx)
    query = select(outages.c.began_at, outages.c.ended_at).where(outages.c.ended_at > since)
    found = [Span(*row) for row in tx.execute(query)]
    if last and now - last > longest_silence:
        found.append(Span(last, now))
    spans = []
    for start, end in sorted(found):
        if (span := Span(max(start, since), min(end, now))).start < span.end:
            spans.append(span)
            since = span.end
    return spans
