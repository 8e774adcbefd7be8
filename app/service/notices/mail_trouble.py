"""Mail that did not arrive."""

from collections.abc import Sequence
from datetime import datetime

from app.service.site import Site
from app.store import games, outbox, people, seats
from app.store.database import Tx
from app.store.outbox import Kind, Notice, NoticeState

BOUNCED = "The mail came back as undeliverable"
_NEEDED_TO_PLAY = (Kind.TURN, Kind.INVITATION, Kind.WELCOME, Kind.RECEIPT)


def note_bounce(site: Site, keys: Sequence[str]) -> None:
    """One of the mails with these keys came back. What the bounce says or returns is not kept."""
    with site.database.write() as tx:
        if sent := outbox.sent_mail(tx, keys):
            notice_id, notice = sent
            outbox.settle(tx, notice_id, NoticeState.FAILED, site.clock(), BOUNCED)
            note_failure(tx, notice, site.clock())
    site.mail_waiting.set()


def note_failure(tx: Tx, failed: Notice, now: datetime) -> None:
    # These two go to another address than the person's own.
    if failed.person_id and failed.kind not in (Kind.NEW_ADDRESS, Kind.ADDRESS_CHANGED):
        people.change(tx, failed.person_id, bounced_at=now)
    _tell_master(tx, failed, now)


def _tell_master(tx: Tx, failed: Notice, now: datetime) -> None:
    """If a game waits, or soon will, for the player whom the mail did not reach."""
    if failed.kind not in _NEEDED_TO_PLAY or failed.game_id is None:
        return
    stored = games.find(tx, failed.game_id)
    holder = seats.of_game(tx, failed.game_id).get(failed.seat or "")
    if stored and holder and holder.person_id == failed.person_id != stored.game.master_id:
        facts = {"seat": failed.seat}
        notice = Notice(Kind.MAIL_FAILED, stored.game.master_id, failed.game_id, None, facts)
        outbox.queue(tx, [notice], now)
