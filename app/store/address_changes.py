"""The address that a person wants to move to, until it is confirmed. One a person."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select

from app.store.database import Tx, upsert
from app.store.tables import address_changes


class AddressChange(NamedTuple):
    email: str
    expires_at: datetime


def save(tx: Tx, person_id: str, change: AddressChange) -> None:
    values = change._asdict()
    statement = upsert(tx, address_changes).values(person_id=person_id, **values)
    tx.execute(statement.on_conflict_do_update(index_elements=["person_id"], set_=values))


def find(tx: Tx, person_id: str) -> AddressChange | None:
    query = select(address_changes.c.email, address_changes.c.expires_at)
    row = tx.execute(query.where(address_changes.c.person_id == person_id)).first()
    return AddressChange(*row) if row else None


def forget(tx: Tx, person_id: str) -> None:
    tx.execute(delete(address_changes).where(address_changes.c.person_id == person_id))


def forget_expired(tx: Tx, before: datetime) -> None:
    tx.execute(delete(address_changes).where(address_changes.c.expires_at < before))
