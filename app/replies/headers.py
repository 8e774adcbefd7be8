"""The addresses and ids in a mail's headers."""

import re
from email.message import Message

from app.replies.mime import readable_header

_RECIPIENT_HEADERS = (
    "To",
    "Cc",
    "Delivered-To",
    "X-Original-To",
    "Envelope-To",
    "X-Envelope-To",
    "X-Delivered-To",
    "X-Forwarded-To",
    "X-Rcpt-To",
    "Original-Recipient",
    "Apparently-To",
    "Resent-To",
    "Bcc",
)
_MOST_ADDRESSES = 100
# Not `getaddresses`, which by Python's version recurses without end or drops a sloppy header.
_QUOTED_NAME = re.compile(r'"[^"]*"')
_WORD = re.compile(r'[^\s<>(),;:"\[\]]+')
_ADDRESS = re.compile(r"[^@]{1,200}@[\w.-]{1,253}")
_ID = re.compile(r"<([!#-;=?-~]{1,250})>")


def addresses(text: str) -> list[str]:
    words = (word.strip("'") for word in _WORD.findall(_QUOTED_NAME.sub(" ", text).lower()))
    found = (word for word in words if word.isprintable() and _ADDRESS.fullmatch(word))
    return list(dict.fromkeys(found))[:_MOST_ADDRESSES]


def recipients(head: Message) -> list[str]:
    values = (value for name in _RECIPIENT_HEADERS for value in head.get_all(name, []))
    return list(dict.fromkeys(found for value in values for found in addresses(value)))


def ids(text: str) -> list[str]:
    """Find the Message-IDs that are safe in a header, and return them without brackets."""
    return [found for found in _ID.findall(text) if "=?" not in found]


def message_id(head: Message) -> str | None:
    value = head.get("Message-ID", "")
    return next((f"<{found}>" for found in ids(value if "<" in value else f"<{value}>")), None)


def answered_ids(head: Message) -> list[str]:
    """The id of the mail that this one answers, without brackets, if it names one."""
    return ids(head.get("In-Reply-To", ""))[:1] or ids(head.get("References", ""))[-1:]


def sender_mailbox(head: Message) -> str:
    """What stands before the @ in From, which for a mail server may be all there is."""
    value = head.get("From", "").lower()
    return next(iter(addresses(value)), value.strip("<>")).partition("@")[0]


def sender_names(head: Message) -> frozenset[str]:
    """The names that the sender might sign with, in lower case."""
    shown = readable_header(head, "From").rpartition("<")[0] or sender_mailbox(head)
    surname, _comma, given = shown.casefold().rpartition(",")
    words = re.findall(r"[^\W\d_]+(?:['’-][^\W\d_]+)*", f"{given} {surname}")
    return frozenset([" ".join(words)] if words else [])
