"""Which incoming mails have been dealt with, so that none is dealt with twice."""

from datetime import datetime

from sqlalchemy import delete

from app.store.database import Tx, upsert
from app.store.tables import received


def add(tx: Tx, key: str, now: datetime) -> bool:
    """Remember an incoming mail, and say whether it is new."""
    statement = upsert(tx, received).on_conflict_do_nothing().returning(received.c.key)
    return tx.execute(statement, {"key": key, "at": now}).first() is not None


def forget_before(tx: Tx, moment: datetime) -> None:
    tx.execute(delete(received).where(received.c.at < moment))
