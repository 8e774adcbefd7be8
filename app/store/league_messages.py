"""What game masters have written to all of a league's members."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from app.store.database import Tx
from app.store.tables import league_messages


class Message(NamedTuple):
    id: str
    league_id: str
    person_id: str
    subject: str
    text: str
    at: datetime


def add(tx: Tx, message: Message) -> None:
    tx.execute(insert(league_messages), message._asdict())


def find(tx: Tx, message_id: str) -> Message | None:
    row = tx.execute(select(league_messages).where(league_messages.c.id == message_id)).first()
    return Message(*row) if row else None


def latest(tx: Tx, league_id: str, count: int) -> list[Message]:
    query = select(league_messages).where(league_messages.c.league_id == league_id)
    query = query.order_by(league_messages.c.at.desc()).limit(count)
    return [Message(*row) for row in tx.execute(query)]


def forget_before(tx: Tx, moment: datetime) -> None:
    tx.execute(delete(league_messages).where(league_messages.c.at < moment))
