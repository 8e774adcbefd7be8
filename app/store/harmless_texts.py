"""Tags of the sentences that a person has confirmed as no move, such as their firm's signature."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import delete, select

from app.store.database import Tx, upsert
from app.store.tables import harmless_texts

MOST_KEPT = 500


def of_person(tx: Tx, person_id: str) -> set[str]:
    query = select(harmless_texts.c.tag).where(harmless_texts.c.person_id == person_id)
    return set(tx.scalars(query))


def add(tx: Tx, person_id: str, tags: Iterable[str], now: datetime) -> None:
    """Remember more tags, and forget the oldest beyond `MOST_KEPT`."""
    if rows := [{"person_id": person_id, "tag": tag, "at": now} for tag in sorted(set(tags))]:
        tx.execute(upsert(tx, harmless_texts).on_conflict_do_nothing(), rows)
        columns, theirs = harmless_texts.c, harmless_texts.c.person_id == person_id
        newest = select(columns.tag).where(theirs).order_by(columns.at.desc()).limit(MOST_KEPT)
        tx.execute(delete(harmless_texts).where(theirs, columns.tag.not_in(newest.correlate(None))))
