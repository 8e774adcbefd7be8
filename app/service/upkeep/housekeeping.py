"""Forgetting what is of no more use, so that only the games make the database grow."""

from datetime import timedelta

from app.service.news import KEPT
from app.service.retries import REMEMBERED
from app.service.site import Site
from app.store import (
    address_changes,
    credentials,
    destinations,
    league_messages,
    mail_troubles,
    news,
    outbox,
    rate_counts,
    received,
    requests,
)

# Longer than any mail server keeps trying, with a reply or with a bounce.
_REMEMBER_MAIL = timedelta(days=30)


def forget_expired(site: Site) -> None:
    now = site.clock()
    with site.database.write() as tx:
        credentials.forget_expired(tx, now)
        address_changes.forget_expired(tx, now - _REMEMBER_MAIL)
        destinations.forget_ended(tx, now - _REMEMBER_MAIL)
        rate_counts.forget_expired(tx, now)
        received.forget_before(tx, now - _REMEMBER_MAIL)
        mail_troubles.forget_before(tx, now - _REMEMBER_MAIL)
        league_messages.forget_before(tx, now - _REMEMBER_MAIL)
        outbox.forget_before(tx, now - _REMEMBER_MAIL)
        news.forget_before(tx, now - KEPT)
        requests.forget_before(tx, now - REMEMBERED)
