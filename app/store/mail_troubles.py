"""The times at which the mail server or the reply mailbox did not work."""

from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, delete, select, update

from app.store.database import Tx, upsert
from app.store.ids import new_id
from app.store.outages import Span
from app.store.prepared import Prepared
from app.store.tables import mail_troubles

Part = Literal["sender", "mailbox"]


class MailTrouble(NamedTuple):
    id: str
    part: Part
    cause: str
    words: str
    """The server's own, at its last refusal."""
    began_at: datetime
    retry_at: datetime
    ended_at: datetime | None


_IS_OPEN = mail_troubles.c.ended_at.is_(None)
_current = select(mail_troubles).where(mail_troubles.c.part == bindparam("part"), _IS_OPEN)
_CURRENT, _LOCK = Prepared(_current), Prepared(_current.with_for_update())


def current(tx: Tx, part: Part, *, lock: bool = False) -> MailTrouble | None:
    row = (_LOCK if lock else _CURRENT).first(tx, {"part": part})
    return MailTrouble(*row) if row else None


def record(tx: Tx, part: Part, cause: str, words: str, now: datetime, retry_at: datetime) -> None:
    """Begin a trouble, or renew the one that is going on."""
    latest = {"cause": cause, "words": words, "retry_at": retry_at}
    new = upsert(tx, mail_troubles).values(id=new_id(), part=part, began_at=now, **latest)
    tx.execute(
        new.on_conflict_do_update(index_elements=["part"], index_where=_IS_OPEN, set_=latest)
    )


def retry_at(tx: Tx, part: Part, moment: datetime) -> None:
    open_row = (mail_troubles.c.part == part) & _IS_OPEN
    tx.execute(update(mail_troubles).where(open_row).values(retry_at=moment))


def end(tx: Tx, part: Part, now: datetime) -> None:
    open_row = (mail_troubles.c.part == part) & _IS_OPEN
    tx.execute(update(mail_troubles).where(open_row).values(ended_at=now))


def spans(tx: Tx, part: Part, within: Span) -> list[tuple[Span, bool]]:
    """Each trouble that lasted into a stretch of time, and whether it is still going on."""
    query = select(mail_troubles.c.began_at, mail_troubles.c.ended_at).where(
        mail_troubles.c.part == part, _IS_OPEN | (mail_troubles.c.ended_at > within.start)
    )
    return [(Span(began, ended or within.end), ended is None) for began, ended in tx.execute(query)]


def latest_ended(tx: Tx, most: int) -> list[MailTrouble]:
    query = select(mail_troubles).where(~_IS_OPEN).order_by(mail_troubles.c.ended_at.desc())
    return [MailTrouble(*row) for row in tx.execute(query.limit(most))]


def forget_before(tx: Tx, moment: datetime) -> None:
    tx.execute(delete(mail_troubles).where(mail_troubles.c.ended_at < moment))
