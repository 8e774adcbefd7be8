"""Reading the Maildir that mail goes to when no SMTP server is set."""

import mailbox
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import NamedTuple

from app.settings import Settings

_NEWEST = 100


class LocalMail(NamedTuple):
    key: str
    to: str
    subject: str
    date: datetime
    html: str


def newest(settings: Settings) -> list[LocalMail]:
    if not (settings.maildir / "new").is_dir():
        return []
    box = mailbox.Maildir(settings.maildir, create=False)
    keys = sorted(box.keys(), key=lambda key: box.get_message(key).get_date(), reverse=True)
    return [_read(box, key) for key in keys[:_NEWEST]]


def find(settings: Settings, key: str) -> LocalMail | None:
    try:
        return _read(mailbox.Maildir(settings.maildir, create=False), key)
    except (KeyError, OSError, mailbox.Error):
        return None


def _read(box: mailbox.Maildir, key: str) -> LocalMail:
    message = message_from_bytes(box.get_bytes(key), EmailMessage, policy=policy.default)
    body = message.get_body(("html",))
    html = body.get_content() if body else ""
    return LocalMail(
        key, str(message["To"]), str(message["Subject"]), message["Date"].datetime, html
    )
