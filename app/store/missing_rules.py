"""Which rules the unfinished games need, and what the operator was last told about them."""

from datetime import datetime

from sqlalchemy import delete, func, select

from app.store import received
from app.store.database import Tx
from app.store.tables import games
from app.store.tables import received as received_table

_TOLD = "rules:"
_IS_UNFINISHED = games.c.finished_at.is_(None)


def in_use(tx: Tx, *, only_frozen: bool = False) -> list[tuple[str, int, int]]:
    """Each game name and rules version that unfinished games have, with how many."""
    rules = (games.c.game, games.c.rules_version)
    which = games.c.status == "frozen" if only_frozen else _IS_UNFINISHED
    query = select(*rules, func.count()).where(which).group_by(*rules).order_by(*rules)
    return [(name, version, count) for name, version, count in tx.execute(query)]


def games_using(tx: Tx, name: str, version: int) -> list[str]:
    uses = (games.c.game == name) & (games.c.rules_version == version)
    return list(tx.scalars(select(games.c.id).where(uses, _IS_UNFINISHED)))


def is_news(tx: Tx, trouble: str, now: datetime) -> bool:
    """Remember the present trouble by its hash, and say whether the last start had another."""
    key = received_table.c.key
    tx.execute(delete(received_table).where(key.startswith(_TOLD), key != _TOLD + trouble))
    return received.add(tx, _TOLD + trouble, now)
