"""Sending the outbox's chat posts and ntfy notices, outside any transaction."""

import logging
from collections.abc import Callable

from app.channels import transport
from app.channels.formats import request_for
from app.channels.news import Post, compose
from app.channels.transport import Answer
from app.engine.refusals import Refusal
from app.service.channels import ntfy, webhooks
from app.service.channels.destinations import read_ntfy, read_webhook
from app.service.channels.post_trouble import Trouble
from app.service.notices import deliveries
from app.service.quiet_hours import NotYet
from app.service.refusals import Frozen
from app.service.site import Site
from app.store import posts
from app.store.database import DatabaseAway
from app.store.outbox import Kind, LeasedNotice, Notice, NoticeState

logger = logging.getLogger(__name__)


def deliver_posts(site: Site, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Send all that is due."""
    while not should_stop() and (leased := deliveries.lease(site, "web")):
        try:
            _deliver(site, leased)
        except NotYet as later:
            deliveries.postpone(site, leased, later.until)
        except Frozen:
            deliveries.settle(site, leased, NoticeState.DROPPED)
        except DatabaseAway:
            raise
        except Exception:
            logger.exception("Post %s could not be written", leased.id)
            deliveries.put_off(site, leased, Trouble.FAULT)


def _deliver(site: Site, leased: LeasedNotice) -> None:
    notice = leased.notice
    url = _url(site, notice)
    if url is None or (post := compose(site, notice)) is None:
        return deliveries.settle(site, leased, NoticeState.DROPPED)
    with site.database.read() as tx:
        # So that news keeps its order, and a request to wait holds for all of it.
        if until := posts.held_up_until(tx, leased):
            raise NotYet(until)
    answer = _send(site, notice, url, post)
    if answer.trouble is None:
        return deliveries.settle(site, leased, NoticeState.SENT)
    logger.warning("Post %s did not arrive: %s", leased.id, answer.trouble)
    if answer.trouble.is_final:
        has_stopped = _stop(site, notice, url, answer.trouble)
        state = NoticeState.FAILED if has_stopped else NoticeState.DROPPED
        return deliveries.settle(site, leased, state, answer.trouble)
    if answer.trouble == Trouble.REJECTED:
        return deliveries.settle(site, leased, NoticeState.FAILED, answer.trouble)
    return _try_later(site, leased, answer, answer.trouble)


def _url(site: Site, notice: Notice) -> str | None:
    if notice.kind == Kind.CHAT:
        return webhooks.url_of(site, notice.game_id or "")
    return ntfy.url_of(site, notice.person_id or "")


def _send(site: Site, notice: Notice, url: str, post: Post) -> Answer:
    read = read_webhook if notice.kind == Kind.CHAT else read_ntfy
    try:
        destination = read(site.settings, url)
    except Refusal:  # The operator's list has changed since the address was saved.
        return Answer(Trouble.UNLISTED)
    return transport.send(destination, *request_for(destination, post))


def _stop(site: Site, notice: Notice, url: str, trouble: Trouble) -> bool:
    if notice.kind == Kind.CHAT:
        return webhooks.stop(site, notice.game_id or "", url, trouble)
    return ntfy.stop(site, notice.person_id or "", url)


def _try_later(site: Site, leased: LeasedNotice, answer: Answer, trouble: Trouble) -> None:
    now = site.clock()
    wait = answer.wait(now)
    if wait is None or wait.total_seconds() <= 0:
        deliveries.put_off(site, leased, trouble)
    elif now - leased.created_at + wait > deliveries.PATIENCE:
        deliveries.settle(site, leased, NoticeState.FAILED, trouble)
    else:
        deliveries.postpone(site, leased, now + max(wait, deliveries.FIRST_RETRY), trouble)
