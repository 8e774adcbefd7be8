"""Putting a mail together, in a form that every server and mail program reads alike."""

import re
from binascii import b2a_qp
from collections.abc import Mapping
from datetime import datetime
from email import policy, utils
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from functools import lru_cache
from types import MappingProxyType
from typing import cast

import idna

# Headers are encoded here and stored raw. Left to itself, the email package decodes text that
# looks like an encoded word, and encodes long links and message ids, which breaks them.
_POLICY = policy.SMTP.clone(
    cte_type="7bit", refold_source="none", header_factory=lru_cache(64)(policy.SMTP.header_factory)
)
_BOUNDARY = "=_part"  # Quoted-printable text cannot hold "=_".
_LONGEST_PLAIN_TEXT = 900  # A line holds 998 characters, header name included.
_LONGEST_NAME = 200
_BLANKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
_LOCAL_PART = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+", re.ASCII)
_DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)*", re.ASCII)


class BadAddress(ValueError):
    """An address that plain SMTP cannot carry."""


def build_message(
    *,
    sender: str,
    to_name: str,
    to_address: str,
    subject: str,
    text: str,
    html: str,
    message_id: str,
    date: datetime,
    headers: Mapping[str, str] = MappingProxyType({}),
) -> EmailMessage:
    """Build a 7-bit mail with a text and an HTML part, marked as automatic.

    `sender` is an address or `Name <address>`. Names and the subject may be any text. `headers`
    adds or replaces headers. Raises `BadAddress`.
    """
    own_headers = {
        "From": _mailbox("From", *_split_mailbox(sender)),
        "To": _mailbox("To", to_name, to_address),
        "Subject": _header_text("Subject", subject),
        "Date": utils.format_datetime(date),
        "Message-ID": f"<{_one_line(message_id).strip('<>')}>",
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    message = EmailMessage(_POLICY)
    for name, value in own_headers.items():
        message.set_raw(name, value)
    for name, value in headers.items():
        del message[name]
        message.set_raw(name, _header_text(name, value))
    message.set_raw("MIME-Version", "1.0")
    message.set_raw("Content-Type", f'multipart/alternative; boundary="{_BOUNDARY}"')
    message.attach(_part("plain", text))
    message.attach(_part("html", html))
    return message


def _part(subtype: str, text: str) -> EmailMessage:
    # Not `set_content`, whose encoder is written in Python, and slow.
    lines = text.rstrip("\r\n").replace("\r\n", "\n").replace("\r", "\n") + "\n"
    part = EmailMessage(_POLICY)
    part.set_raw("Content-Type", f'text/{subtype}; charset="utf-8"')
    part.set_raw("Content-Transfer-Encoding", "quoted-printable")
    part.set_payload(b2a_qp(_encodable(lines).encode()).decode())
    return part


def as_bytes(message: EmailMessage) -> bytes:
    """A mail of `build_message` as it goes over the wire, with CRLF line ends."""
    # Not the email package's generator, which goes line by line. All is encoded already.
    parts = cast(list[EmailMessage], message.get_payload())
    body = "".join(f"--{_BOUNDARY}\n{_head(part)}\n{part.get_payload()}\n" for part in parts)
    return f"{_head(message)}\n{body}--{_BOUNDARY}--\n".encode("ascii").replace(b"\n", b"\r\n")


def envelope(message: EmailMessage) -> tuple[str, str]:
    """The bare addresses of the sender and the recipient, in a mail of `build_message`."""
    headers = dict(message.raw_items())
    return _split_mailbox(headers["From"])[1], _split_mailbox(headers["To"])[1]


def _head(message: EmailMessage) -> str:
    return "".join(f"{name}: {value}\n" for name, value in message.raw_items())


def _split_mailbox(mailbox: str) -> tuple[str, str]:
    # Not `parseaddr`, which loses the address after an unquoted comma in the name.
    name, _bracket, address = mailbox.strip().removesuffix(">").rpartition("<")
    return utils.unquote(name.strip()), address


def _mailbox(header: str, name: str, address: str) -> str:
    local_part, domain = _ascii_address(address)
    name = _one_line(name)[:_LONGEST_NAME]
    if _is_plain(name):
        return str(Address(name, local_part, domain))
    return f"{_encoded_words(header, name)}\n <{local_part}@{domain}>"


def _ascii_address(address: str) -> tuple[str, str]:
    local_part, _at, domain = address.strip().rpartition("@")
    try:
        domain = domain if domain.isascii() else idna.encode(domain, uts46=True).decode()
    except idna.IDNAError as error:
        raise BadAddress(f"{address!r} cannot be mailed: {error}") from error
    if not (_LOCAL_PART.fullmatch(local_part) and _DOMAIN.fullmatch(domain)) or "=?" in address:
        raise BadAddress(
            f"{address!r} cannot be mailed: an address looks like name@example.org, "
            "with no accents or spaces before the @"
        )
    return local_part, domain


def _header_text(header: str, text: str) -> str:
    text = _one_line(text)
    return text if _is_plain(text) else _encoded_words(header, text)


def _is_plain(text: str) -> bool:
    return text.isascii() and "=?" not in text and len(text) <= _LONGEST_PLAIN_TEXT


def _encoded_words(header: str, text: str) -> str:
    return Header(text, "utf-8", maxlinelen=76, header_name=header).encode()


def _one_line(text: str) -> str:
    return _BLANKS.sub(" ", _encodable(text)).strip()


def _encodable(text: str) -> str:
    # JSON can carry half an emoji; UTF-8 cannot.
    return text if text.isascii() else _LONE_SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)
