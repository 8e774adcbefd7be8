"""Mail that did not arrive."""

from datetime import datetime

from app.store import games, outbox
from app.store.database import Tx
from app.store.outbox import Kind, Notice


def tell_master(tx: Tx, failed: Notice, now: datetime) -> None:
    """If a game waits for the player whom the mail did not reach."""
    if failed.kind not in (Kind.TURN, Kind.INVITATION) or failed.game_id is None:
        return
    stored = games.find(tx, failed.game_id)
    if stored and stored.game.master_id != failed.person_id:
        facts = {"seat": failed.seat}
        notice = Notice(Kind.MAIL_FAILED, stored.game.master_id, failed.game_id, None, facts)
        outbox.queue(tx, [notice], now)
