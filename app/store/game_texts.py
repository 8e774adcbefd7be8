"""People's words in a refereed game. The log holds only their hashes, so they can be erased."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import insert, select

from app.store.database import Tx
from app.store.tables import game_texts


class GameText(NamedTuple):
    hash: str
    salt: str | None
    """None once an erased person's name has been taken out, and the hash no longer fits."""
    person_id: str
    text: str


def add(tx: Tx, game_id: str, new: Sequence[GameText]) -> None:
    if new:
        tx.execute(insert(game_texts), [{"game_id": game_id, **each._asdict()} for each in new])


def of_game(tx: Tx, game_id: str) -> list[GameText]:
    query = select(*game_texts.c[GameText._fields]).where(game_texts.c.game_id == game_id)
    return [GameText(*row) for row in tx.execute(query)]


def by_hash(tx: Tx, game_id: str) -> dict[str, str]:
    query = select(game_texts.c.hash, game_texts.c.text).where(game_texts.c.game_id == game_id)
    return dict(tx.execute(query).all())
