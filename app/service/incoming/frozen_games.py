"""Answering a reply to a game that is frozen, and so cannot take it."""

from datetime import timedelta

from app.service import rates
from app.service.notices.account_mails import frozen
from app.service.site import Site
from app.store import outbox, received

_ANSWERS = rates.Rate("frozen answer", 5, timedelta(days=1))


def say_it_was_not_played(site: Site, game_id: str, person_id: str | None, key: str) -> None:
    """Tell the sender why, once for the reply with this key."""
    with site.database.write() as tx:
        is_new = person_id and received.add(tx, key, site.clock())
        if is_new and rates.allows(site, tx, _ANSWERS, f"{game_id} {person_id}"):
            outbox.queue(tx, [frozen.to(person_id, game_id, is_answer=True)], site.clock())
    site.mail_waiting.set()
