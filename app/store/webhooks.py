"""The chat service to which a game posts its news."""

from dataclasses import dataclass, field

from sqlalchemy import delete, insert, select, update

from app.store.database import Tx
from app.store.tables import games, webhooks


@dataclass(frozen=True, slots=True)
class Webhook:
    url: str = field(repr=False)
    problem: str | None = None
    """Why posting has stopped."""


def of_game(tx: Tx, game_id: str) -> Webhook | None:
    query = select(webhooks.c.url, webhooks.c.problem).where(webhooks.c.game_id == game_id)
    row = tx.execute(query).first()
    return Webhook(*row) if row else None


def put(tx: Tx, game_id: str, webhook: Webhook | None) -> None:
    works = webhook is not None and webhook.problem is None
    # This comes first, and so locks the game.
    tx.execute(update(games).where(games.c.id == game_id).values(has_webhook=works))
    tx.execute(delete(webhooks).where(webhooks.c.game_id == game_id))
    if webhook:
        values = {"game_id": game_id, "url": webhook.url, "problem": webhook.problem}
        tx.execute(insert(webhooks).values(values))
