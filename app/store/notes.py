"""Private notes. They belong to the person, so a substitute does not inherit them."""

from sqlalchemy import bindparam, select

from app.store.database import Tx, upsert
from app.store.tables import notes

_GET = select(notes.c.text).where(
    notes.c.game_id == bindparam("game_id"), notes.c.person_id == bindparam("person_id")
)


def get(tx: Tx, game_id: str, person_id: str) -> str:
    return tx.scalar(_GET, {"game_id": game_id, "person_id": person_id}) or ""


def save(tx: Tx, game_id: str, person_id: str, text: str) -> None:
    tx.execute(
        upsert(tx, notes)
        .values(game_id=game_id, person_id=person_id, text=text)
        .on_conflict_do_update(index_elements=["person_id", "game_id"], set_={"text": text})
    )
