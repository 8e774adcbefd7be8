"""Reading a mail server's report on a mail that it could not deliver."""

import re
from collections.abc import Iterable, Sequence
from email import message_from_string
from email.message import Message
from typing import NamedTuple

from app.replies.headers import addresses, ids
from app.replies.mime import Part, header, readable_header

_MOST_PARTS = 6
_MOST_LINES = 300
_LONGEST_LINE = 300
_MOST_IDS = 20
_STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")
_RETURNED_ID = re.compile(r"^[> \t]{0,8}(?:x-original-)?message-id:\s{0,20}(<\S+)", re.I | re.M)
_RETURNED_REPLY_TO = re.compile(
    r"^[> \t]{0,8}reply-to:(.{0,300}(?:\n[> \t].{0,300})?)", re.I | re.M
)
_EXCHANGE_FAILURE = re.compile(r"^Delivery has failed to these recipients.{0,30}\s+(.*)", re.M)
_DELAY_SUBJECT = re.compile(
    r"warning|delayed mail|delivery (is )?delayed|delivery status notification \(delay"
    r"|(bezorging|aflevering) (is )?(vertraagd|uitgesteld)"
)


class DeliveryReport(NamedTuple):
    failed: list[str]
    is_delay: bool
    returned_ids: list[str]
    returned_reply_to: list[str]


def read_report(head: Message, parts: Sequence[Part]) -> DeliveryReport:
    texts = [
        (part.head.get_content_type(), part.text())
        for part in parts[:_MOST_PARTS]
        if part.head.get_content_maintype() in ("text", "message")
    ]
    delayed, failed = _failures(head, texts)
    has_status = any(kind in _STATUS_TYPES for kind, _text in texts)
    if not has_status and _DELAY_SUBJECT.match(readable_header(head, "Subject").lower()):
        return DeliveryReport([], True, [], [])
    if not delayed and not failed:
        named = [found for _kind, text in texts for found in _EXCHANGE_FAILURE.findall(text)]
        failed = addresses(" ".join([header(head, "X-Failed-Recipients"), *named[:1]]))
    mentions = [found for _kind, text in texts for found in _RETURNED_ID.findall(text)]
    mentions += [head.get("In-Reply-To", ""), head.get("References", "")]
    returned = list(dict.fromkeys(ids(" ".join(mentions))))
    reply_to = [found for _kind, text in texts for found in _RETURNED_REPLY_TO.findall(text)]
    return DeliveryReport(
        failed, bool(delayed), returned[:_MOST_IDS], addresses(" ".join(reply_to))
    )


def _failures(head: Message, texts: Sequence[tuple[str, str]]) -> tuple[list[str], list[str]]:
    from flufl.bounce import all_failures  # Only a site that reads mail needs to load it.

    try:
        delayed, failed = all_failures(_abridged(head, texts))
    except Exception:  # Its detectors each expect one server's layout, and raise on others.
        return [], []
    return _as_addresses(delayed), _as_addresses(failed)


def _abridged(head: Message, texts: Sequence[tuple[str, str]]) -> Message:
    """Rebuild the report without the returned mail, in which players may have written anything."""
    parts = [
        message_from_string(
            f"Content-Type: {_STATUS_TYPES[0] if kind in _STATUS_TYPES else kind}\n\n{_start(text)}"
        )
        for kind, text in texts
        if kind in ("text/plain", *_STATUS_TYPES)
    ]
    is_whole = head.get_content_maintype() != "multipart" and parts
    report = parts[0] if is_whole else Message()
    for name, value in head.items():
        if name.lower() != "content-transfer-encoding":
            report[name] = value
    if not report.get("From"):  # One detector takes it for granted.
        del report["From"]
        report["From"] = "MAILER-DAEMON"
    if not is_whole:
        report.set_payload([*parts])
    return report


def _start(text: str) -> str:
    lines = text.replace("\r", "").split("\n", _MOST_LINES)[:_MOST_LINES]
    return "\n".join(line[:_LONGEST_LINE] for line in lines).encode("ascii", "replace").decode()


def _as_addresses(found: Iterable[bytes]) -> list[str]:
    return addresses(b" ".join(sorted(found)).decode(errors="replace"))
