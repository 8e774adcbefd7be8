"""Private notes. They belong to the person, so a substitute does not inherit them."""

from sqlalchemy import bindparam, select

from app.store.database import Tx, upsert
from app.store.tables import notes

_GET = select(notes.c.text).where(
    notes.c.game_id == bindparam("game_id"), notes.c.person_id == bindparam("person_id")
)


def get(tx: Tx, game_id: str, person_id: str) -> str:
    return tx.scalar(_GET, {"game_id": game_id, "person_id": person_id}) or ""


def replace(tx: Tx, game_id: str, person_id: str, old: str, new: str) -> bool:
    """Store the new text, unless another than the old one has been stored meanwhile."""
    statement = (
        upsert(tx, notes)
        .values(game_id=game_id, person_id=person_id, text=new)
        .on_conflict_do_update(
            index_elements=["person_id", "game_id"], set_={"text": new}, where=notes.c.text == old
        )
    )
    return tx.execute(statement.returning(notes.c.game_id)).first() is not None
