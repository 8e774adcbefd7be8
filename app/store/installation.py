"""The one row that belongs to the installation as a whole."""

import secrets

from sqlalchemy import select

from app.store.database import Tx, upsert
from app.store.tables import installation


def signing_key(tx: Tx) -> str:
    """The key behind every mailed link, made on first use. All processes share it."""
    first = upsert(tx, installation).values(id=1, signing_key=secrets.token_hex(32))
    tx.execute(first.on_conflict_do_nothing())
    return str(tx.execute(select(installation.c.signing_key)).scalar_one())
