"""Fetching replies by IMAP. A mail is marked only after what it asked for is committed."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from imapclient import ANSWERED, SEEN, IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from app.mail import connections, refusals
from app.mail.login import Login, NoToken
from app.replies import LARGEST_MAIL
from app.service.incoming.replies import receive
from app.service.mailing import troubles
from app.service.mailing.causes import Cause, MailServerDown
from app.service.refusals import Busy
from app.service.site import Site
from app.store import installation, mail_troubles
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)


def poll(site: Site, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Fetch and handle new replies. Each is handled once, however many processes poll."""
    assert site.settings.imap_url is not None
    with site.database.write() as tx:
        trouble, began = mail_troubles.current(tx, "mailbox", lock=True), site.clock()
        if trouble and trouble.retry_at > began:
            return
        if trouble:
            troubles.claim_try(tx, trouble, began)
    try:
        with opened_mailbox(site.settings.imap_url.get_secret_value(), site) as mailbox:
            # Not "unseen": someone who looks into the mailbox would make us miss a move.
            for uid in sorted(mailbox.search(["UNANSWERED", "UNDELETED"])):
                if should_stop():
                    return
                _receive_one(site, mailbox, uid)
    except MailServerDown as down:
        with site.database.write() as tx:
            troubles.record(tx, "mailbox", down.cause, down.words, site.clock())
        return
    with site.database.write() as tx:
        installation.record_poll(tx, began)
        if trouble:
            troubles.end(tx, trouble, site.clock())


@contextmanager
def opened_mailbox(url: str, site: Site | None = None) -> Iterator[IMAPClient]:
    """Open the folder that a URL names. Raises `MailServerDown`."""
    login, refusal_means = Login(url, site), Cause.TLS
    try:
        with connections.to_imap(url) as mailbox:
            refusal_means = Cause.LOGIN
            login.to_imap(mailbox)
            refusal_means = Cause.FOLDER
            mailbox.select_folder(connections.folder_in(url))
            refusal_means = Cause.UNREACHABLE
            yield mailbox
    except (OSError, NoToken, UnicodeError, IMAPClientAbortError) as error:
        raise refusals.of_connection(error, login) from None
    except IMAPClientError as error:
        # imaplib gives the server's words as the text of a bytes object.
        said = re.sub(r"""^b(['"])(.*)\1$""", r"\2", str(error))
        words = refusals.shown(login.without_secrets(said))
        cause = refusals.of_login(words) if refusal_means == Cause.LOGIN else refusal_means
        raise MailServerDown(cause, words) from None


def _receive_one(site: Site, mailbox: IMAPClient, uid: int) -> None:
    fetched = mailbox.fetch([uid], [f"BODY.PEEK[]<0.{LARGEST_MAIL + 1}>"])
    raw = fetched.get(uid, {}).get(b"BODY[]<0>")
    if not isinstance(raw, bytes):  # Removed meanwhile.
        return
    try:
        logger.info("Received %s", receive(site, raw))
    except DatabaseAway:
        raise
    except Busy:
        logger.warning(
            "Mail %s in the mailbox is for a busy game, and waits for the next poll", uid
        )
    except Exception:
        logger.exception("Mail %s in the mailbox could not be dealt with, and stays there", uid)
    else:
        mailbox.add_flags([uid], [ANSWERED, SEEN], silent=True)
