"""The stored times that pace the service's own work: heartbeats, leases, back-offs and rates."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, select, update

from app.store.database import Tx
from app.store.tables import games, installation, mail_troubles, outbox, requests

_STAMPS = (
    *installation.c["beat_at", "polled_at"],
    *mail_troubles.c["began_at", "retry_at", "ended_at"],
    *outbox.c["due_at", "handed_at"],
    games.c.computer_due_at,
    requests.c.at,
)


def move_back(tx: Tx, now: datetime, length: timedelta, longest_wait: timedelta) -> None:
    """Move each stamp that lies in the future. A row that is locked is passed over.

    A notice that had more than `longest_wait` to go waits for a time of day, and is left alone.
    """
    for stamp in _STAMPS:
        (key,) = stamp.table.primary_key
        ahead = select(key, stamp).where(stamp > now)
        if stamp is outbox.c.due_at:
            ahead = ahead.where(stamp <= now + length + longest_wait)
        rows = tx.execute(ahead.with_for_update(key_share=True, skip_locked=True))
        if moved := [{"row": row, stamp.name: moment - length} for row, moment in rows]:
            tx.execute(update(stamp.table).where(key == bindparam("row")), moved)
