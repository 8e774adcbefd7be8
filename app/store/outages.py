"""When the service was down, as its heartbeat shows."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import insert, select, update

from app.store.database import Tx
from app.store.tables import installation, outages

_LAST_BEAT = select(installation.c.beat_at)


class Span(NamedTuple):
    start: datetime
    end: datetime


def beat(tx: Tx, now: datetime, longest_silence: timedelta) -> timedelta:
    """Record a sign of life, and return the length of the outage that it ends, mostly zero."""
    last: datetime | None = tx.scalar(_LAST_BEAT.with_for_update())
    if last is None or last < now:
        tx.execute(update(installation).values(beat_at=now))
    if last is None or now - last <= longest_silence:
        return timedelta()
    tx.execute(insert(outages), {"began_at": last, "ended_at": now})
    return now - last


def last_beat(tx: Tx) -> datetime | None:
    last: datetime | None = tx.scalar(_LAST_BEAT)
    return last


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
