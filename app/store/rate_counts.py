"""How often something was done in a window of time, counted across processes."""

from datetime import datetime

from sqlalchemy import delete

from app.store.database import Tx, upsert
from app.store.tables import rate_counts


def count(tx: Tx, key: str, window_end: datetime, more: int = 1) -> int:
    """Count so many more, and say how many that makes."""
    statement = (
        upsert(tx, rate_counts)
        .values(key=key, expires_at=window_end, count=more)
        .on_conflict_do_update(
            index_elements=["key", "expires_at"], set_={"count": rate_counts.c.count + more}
        )
        .returning(rate_counts.c.count)
    )
    return int(tx.execute(statement).scalar_one())


def forget_expired(tx: Tx, now: datetime) -> None:
    tx.execute(delete(rate_counts).where(rate_counts.c.expires_at <= now))
