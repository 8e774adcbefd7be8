"""The requests that are done or in hand, each by a tag that does not show what it was."""

from datetime import datetime

from sqlalchemy import delete, select, update

from app.store.database import Tx, upsert
from app.store.tables import requests


def is_first(tx: Tx, tag: str, now: datetime) -> bool:
    """Note a request as done by this transaction, unless an earlier one has done it."""
    statement = upsert(tx, requests).values(tag=tag, at=now, is_done=True).on_conflict_do_nothing()
    return tx.execute(statement.returning(requests.c.tag)).first() is not None


def claim(tx: Tx, tag: str, now: datetime, abandoned_before: datetime) -> bool:
    """Take a request in hand, unless it is done or someone else is still doing it."""
    statement = upsert(tx, requests).values(tag=tag, at=now, is_done=False)
    statement = statement.on_conflict_do_update(
        index_elements=["tag"],
        set_={"at": now},
        where=~requests.c.is_done & (requests.c.at < abandoned_before),
    )
    return tx.execute(statement.returning(requests.c.tag)).first() is not None


def is_done(tx: Tx, tag: str) -> bool:
    return bool(tx.scalar(select(requests.c.is_done).where(requests.c.tag == tag)))


def finish(tx: Tx, tag: str) -> None:
    tx.execute(update(requests).where(requests.c.tag == tag).values(is_done=True))


def release(tx: Tx, tag: str) -> None:
    tx.execute(delete(requests).where(requests.c.tag == tag, ~requests.c.is_done))


def forget_before(tx: Tx, moment: datetime) -> None:
    tx.execute(delete(requests).where(requests.c.at < moment))
