"""Trying the mail settings."""

from collections.abc import Iterator
from datetime import datetime
from email.utils import make_msgid

from app.mail.inbox import MailboxAway, opened_mailbox
from app.mail.message import build_message
from app.mail.transport import MailDeferred, MailRejected, MailServerDown, open_transport
from app.settings import Settings

_TEXT = "This is a test from Turnpost. If you can read it, its mail settings work."


class CheckFailed(Exception):
    """A mail setting does not work. The message says what to do about it."""


def check_mail(settings: Settings, address: str, now: datetime) -> Iterator[str]:
    """Test the mail settings, yielding a line for each step that works. Raises `CheckFailed`."""
    message = build_message(
        sender=settings.mail_from,
        to_name="",
        to_address=address,
        subject="A test from Turnpost",
        text=_TEXT,
        html=f"<p>{_TEXT}</p>",
        message_id=make_msgid(domain=settings.mail_from.rpartition("@")[2].strip("> ")),
        date=now,
    )
    try:
        with open_transport(settings) as transport:
            transport.send(message)
    except MailServerDown as problem:
        raise CheckFailed(f"{problem}. Check TURNPOST_SMTP_URL and TURNPOST_MAIL_FROM.") from None
    except MailDeferred as problem:
        raise CheckFailed(f"{problem}. That is temporary: try again in a few minutes.") from None
    except MailRejected as problem:
        advice = "Check the address, and that this server lets you send to it."
        raise CheckFailed(f"{problem}. {advice}") from None
    if settings.smtp_url is None:
        yield f"TURNPOST_SMTP_URL is not set, so the mail only went to {settings.maildir}"
    else:
        yield f"The mail server took a test for {address}. If it does not arrive, look in the spam."
    if settings.imap_url:
        try:
            with opened_mailbox(settings.imap_url.get_secret_value()):
                yield "The reply mailbox can be opened."
        except MailboxAway as away:
            raise CheckFailed(f"{away}. Check TURNPOST_IMAP_URL.") from None
