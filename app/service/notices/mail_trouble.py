"""Mail that did not arrive."""

from collections.abc import Sequence
from datetime import datetime

from app.service.notices.game_mails import mail_failed
from app.service.notices.kinds import KINDS, AccountMail, GameMail
from app.service.site import Site
from app.store import games, outbox, people, seats
from app.store.database import Tx
from app.store.outbox import Notice, NoticeState

BOUNCED = "The mail came back as undeliverable"


def record_bounce(site: Site, keys: Sequence[str]) -> None:
    """Mark the mail with one of these keys as failed. Nothing of the bounce's text is kept."""
    with site.database.write() as tx:
        if sent := outbox.sent_mail(tx, keys):
            notice_id, notice = sent
            outbox.settle(tx, notice_id, NoticeState.FAILED, site.clock(), BOUNCED)
            record_failure(tx, notice, site.clock())
    site.mail_waiting.set()


def record_failure(tx: Tx, failed: Notice, now: datetime) -> None:
    """Mark the address as bouncing, and tell the game master if the player needed this mail."""
    kind = KINDS[failed.kind]
    if failed.person_id and (not isinstance(kind, AccountMail) or kind.is_to_own_address):
        with people.changing(tx, failed.person_id) as person:
            person.bounced_at = now
    if not (isinstance(kind, GameMail) and kind.is_needed_to_play and failed.game_id):
        return
    stored = games.find(tx, failed.game_id)
    holder = seats.of_game(tx, failed.game_id).get(failed.seat or "")
    if stored and holder and holder.person_id == failed.person_id != stored.game.master_id:
        notice = mail_failed.to(stored.game.master_id, failed.game_id, seat=failed.seat)
        outbox.queue(tx, [notice], now)
