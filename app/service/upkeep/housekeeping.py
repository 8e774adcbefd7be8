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
_KEPT_FOR = (
    (credentials.forget_expired, timedelta()),
    (address_changes.forget_expired, _REMEMBER_MAIL),
    (destinations.forget_ended, _REMEMBER_MAIL),
    (rate_counts.forget_expired, timedelta()),
    (received.forget_before, _REMEMBER_MAIL),
    (mail_troubles.forget_before, _REMEMBER_MAIL),
    (league_messages.forget_before, _REMEMBER_MAIL),
    (outbox.forget_before, _REMEMBER_MAIL),
    (news.forget_before, KEPT),
    (requests.forget_before, REMEMBERED),
)


def forget_expired(site: Site) -> None:
    for forget, length in _KEPT_FOR:
        # A transaction each, so that no locks are held while another table is waited for.
        with site.database.write(is_patient=True) as tx:
            forget(tx, site.clock() - length)
