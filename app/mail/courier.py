"""Emptying the outbox: each notice is sent at least once, and outside any transaction."""

import logging
from collections.abc import Callable
from datetime import timedelta

from app.mail.letter import NotYet
from app.mail.letters import compose
from app.mail.transport import (
    MailDeferred,
    MailRejected,
    MailServerDown,
    Transport,
    open_transport,
)
from app.service import mail_trouble
from app.service.site import Site
from app.store import games, outbox
from app.store.database import DatabaseAway
from app.store.outbox import Kind, Leased, State

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=5)
SLOWEST_RETRY = timedelta(minutes=5)
# How long one mail may be put off, as mail servers do. An outage of our own has no such limit.
PATIENCE = timedelta(days=5)


def deliver(site: Site, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Send all that is due, over one connection."""
    with open_transport(site.settings) as transport:
        while not should_stop() and (leased := _lease(site)):
            try:
                _send(site, transport, leased)
            except NotYet as quiet:
                with site.database.write() as tx:
                    outbox.postpone(tx, leased.id, quiet.until, None)
            except MailServerDown as problem:
                logger.warning("Mail is held up: %s", problem)
                with site.database.write() as tx:
                    outbox.hold_up_all(tx, site.clock(), str(problem))
                _retry(site, leased, str(problem))
                return
            except MailDeferred as problem:
                _put_off(site, leased, str(problem))
            except MailRejected as problem:
                logger.warning("The mail server refused mail %s for good", leased.id)
                _settle(site, leased, State.FAILED, str(problem))
            except DatabaseAway:
                raise
            except Exception as fault:
                logger.exception("Mail %s could not be written", leased.id)
                _put_off(site, leased, type(fault).__name__)


def _lease(site: Site) -> Leased | None:
    with site.database.write() as tx:
        now = site.clock()
        return outbox.lease_next(tx, now, now + LEASE)


def _send(site: Site, transport: Transport, leased: Leased) -> None:
    message = compose(site, leased)
    if message is not None:
        transport.send(message)
    _settle(site, leased, State.DROPPED if message is None else State.SENT)


def _put_off(site: Site, leased: Leased, problem: str) -> None:
    if site.clock() - leased.created_at > PATIENCE:
        _settle(site, leased, State.FAILED, problem)
    else:
        _retry(site, leased, problem)


def _retry(site: Site, leased: Leased, problem: str) -> None:
    wait = min(FIRST_RETRY * 2 ** min(leased.attempts - 1, 10), SLOWEST_RETRY)
    with site.database.write() as tx:
        outbox.postpone(tx, leased.id, site.clock() + wait, problem)


def _settle(site: Site, leased: Leased, state: State, problem: str | None = None) -> None:
    with site.database.write() as tx:
        outbox.settle(tx, leased.id, state, site.clock(), problem)
        if state == State.FAILED:
            mail_trouble.tell_master(tx, leased.notice, site.clock())
        elif state == State.SENT and leased.was_held_up and leased.notice.kind == Kind.TURN:
            # So that the lost time is given back now, and not only when the turn is nearly due.
            games.wake(tx, site.clock(), leased.notice.game_id)
