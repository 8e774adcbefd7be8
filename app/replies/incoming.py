"""Reading a mail that came in, whatever its bytes."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from app.replies import automatic, headers
from app.replies.bounces import read_report
from app.replies.mime import CUT, Part, leaf_parts, open_mail
from app.replies.quotes import new_text
from app.replies.text import lines_of

LARGEST_MAIL = 10_000_000
_MOST_TEXT_PARTS = 3
_MOST_LINES_READ = 3000
_MOST_LINES = 200
_LONGEST_LINE = 1000
_INVISIBLE = re.compile(
    r"[\x01-\x08\x0e-\x1b\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
)


class Incoming(NamedTuple):
    kind: Literal["reply", "automatic", "bounce", "delay"]
    """The sort of mail. A bounce is final; lists, away notices and our own mail are automatic."""
    recipients: list[str]
    """The addresses in To, Cc and the headers that servers add, in lower case."""
    message_id: str | None
    """The Message-ID with its <>, safe to put in a header."""
    lines: list[str]
    """A reply's new text, without anything quoted."""
    failed: list[str]
    """A bounce's addresses, in lower case."""
    returned_ids: list[str]
    """The Message-IDs, without <>, that a bounce returns or that a reply answers."""
    returned_reply_to: list[str]
    """The Reply-To addresses of the mail that a bounce returns. A relay may replace its id."""
    sender_names: frozenset[str] = frozenset()
    """The names that a reply's writer might sign with, in lower case."""
    body: Sequence[str] = ()
    """A reply's lines as they came, with all that it quotes."""


def read_mail(raw: bytes) -> Incoming:
    """Parse and classify a mail, without ever raising. Beyond `LARGEST_MAIL`, only its headers."""
    mail = open_mail(raw)
    head = mail.head
    parts = leaf_parts(mail) if len(raw) <= LARGEST_MAIL else []
    unread = Incoming(
        "automatic", headers.recipients(head), headers.message_id(head), [], [], [], []
    )
    if automatic.is_from_a_server(head):
        report = read_report(head, parts)
        if report.failed:
            return unread._replace(
                kind="bounce",
                failed=report.failed,
                returned_ids=report.returned_ids,
                returned_reply_to=report.returned_reply_to,
            )
        return unread._replace(kind="delay") if report.is_delay else unread
    if automatic.is_automatic(head):
        return unread
    body = _body(parts, "text/plain")
    if not (lines := _new_lines(body)) and (as_html := _body(parts, "text/html")):
        body, lines = as_html, _new_lines(as_html)
    if automatic.is_reaction(parts, lines):
        return unread
    return unread._replace(
        kind="reply",
        lines=lines,
        body=body,
        returned_ids=headers.answered_ids(head),
        sender_names=headers.sender_names(head),
    )


def _body(parts: Sequence[Part], content_type: str) -> list[str]:
    # A picture in the text splits it into several parts.
    bodies = [
        part
        for part in parts
        if part.head.get_content_type() == content_type
        and part.head.get_content_disposition() != "attachment"
    ]
    lines = [line for part in bodies[:_MOST_TEXT_PARTS] for line in lines_of(part)]
    return _at_most(lines, _MOST_LINES_READ)


def _new_lines(body: Sequence[str]) -> list[str]:
    new = new_text([_clean(line) for line in body])
    return _at_most(re.sub(r"\n{3,}", "\n\n", "\n".join(new)).strip().splitlines(), _MOST_LINES)


def _at_most(lines: list[str], count: int) -> list[str]:
    return lines if len(lines) <= count else [*lines[: count - 1], f"{lines[count - 1]} {CUT}"]


def _clean(line: str) -> str:
    line = " ".join(_INVISIBLE.sub("", line).split())
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]} {CUT}"
