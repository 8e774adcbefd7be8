"""A reply as free text. Unlike with moves, a line counts as the writer's own unless it is clear
that a mail program put it there.
"""

import re
from collections.abc import Sequence, Set
from itertools import islice, takewhile

from app.replies.quotes import LONGEST_SPILL, intro_length, spilled_length

# Samsung's mail program runs its own lines together with the writer's.
_RUN_TOGETHER = re.compile(
    r"(?<=[^\s-])(?=-{4,} ?(?:Original|Oorspronkelijk|Origineel)|Verzonden vanaf|Sent from)"
)
_RULE = re.compile(r"-{2,} ?(original|oorspronkelijk|origineel|forwarded|doorgestuurd)", re.I)
_FIELD = re.compile(r"\S+ ?:")
_SENDER = re.compile(r"\w@\w|turnpost", re.I)
_FROM_AND_SUBJECT = re.compile(r"^\*?(from|van) ?:.*^\*?(subject|onderwerp) ?:", re.I | re.M | re.S)
_TIME = re.compile(r"\d[:.u]\d\d\b")
_DEVICE = re.compile(
    r"((sent|verstuurd|verzonden) (from|with|via|vanaf|vanuit|van|met)|(get |download )?outlook)"
    r"\b.{0,50}\b(iphone|ipad|ios|android|galaxy|samsung|huawei|outlook|g?mail|(smart)?phone"
    r"|telefoon|gsm)\b.{0,80}",
    re.I,
)
_GOODBYE = re.compile(r"([a-z]+ ){0,3}(groet\w*|regards|wishes|mvg|grtz?|cheers)\W*", re.I)
_CONTACT = re.compile(r"\w@\w|(?:\+|\b0)(?:[ ./()-]{0,2}\d){8}")
_LINES_OF_A_HEAD = 7
# Both are more than any answer has.
_MOST_LINES = 3000
_LONGEST_LINE = 5000


def own_text(body: Sequence[str], own_names: Set[str]) -> str:
    """The text of a reply's body, without what it quotes and without a signature."""
    parts = (part for line in body for part in _RUN_TOGETHER.split(line[:_LONGEST_LINE]))
    lines = [re.sub(" ?<link> ?", " ", part).rstrip() for part in islice(parts, _MOST_LINES)]
    return "\n".join(_unsigned(_unquoted(lines), own_names)).strip("\n")


def _unquoted(lines: list[str]) -> list[str]:
    bare, kept, at = [" ".join(line.split()) for line in lines], [], 0
    while at < len(lines):
        if _is_marked(bare, at):
            at += 1 + spilled_length(bare[at : at + LONGEST_SPILL + 2])
            continue
        head = _head_of_a_quote(bare[at : at + _LINES_OF_A_HEAD])
        after = range(at + len(head), len(lines))
        following = next((n for n in after if bare[n]), None) if head else None
        if following and _is_marked(bare, following):
            at = following
        elif head and _is_of_a_mail(head):
            break
        else:
            kept.append(lines[at])
            at += 1
    return kept


def _is_marked(lines: Sequence[str], at: int) -> bool:
    """Whether a line is quoted. By itself, one like ">1000" is not."""
    is_in_a_run = sum(line.startswith(">") for line in lines[max(at - 1, 0) : at + 2]) > 1
    return lines[at].startswith(">") and (is_in_a_run or not re.match(r">=? ?-?\d", lines[at]))


def _head_of_a_quote(lines: Sequence[str]) -> list[str]:
    """The first lines, if they look like "An wrote:", or like a rule or fields above a mail."""
    head = list(lines[: 1 if _RULE.match(lines[0]) else intro_length(lines[:4])])
    if head and not head[-1].endswith(":"):
        head += takewhile(_FIELD.match, lines[len(head) :])
    return head


def _is_of_a_mail(head: Sequence[str]) -> bool:
    """Whether such lines have what a story or a list of answers does not."""
    text = "\n".join(head)
    tells = _TIME if text.endswith(":") else _FROM_AND_SUBJECT
    return bool(_RULE.match(text) or _SENDER.search(text) or tells.search(text))


def _unsigned(lines: list[str], own_names: Set[str]) -> list[str]:
    """Leave out "Sent from my phone", and a signature with a `--`, an address or a number."""
    lines = [line for line in lines if not _DEVICE.fullmatch(line.strip())]
    last_contact = max((at for at, line in enumerate(lines) if _CONTACT.search(line)), default=0)
    for at, line in enumerate(map(str.strip, lines)):
        signs = _GOODBYE.fullmatch(line) or line.casefold() in own_names
        if line == "--" or (signs and 0 < at <= last_contact):
            return lines[:at]
    return lines
