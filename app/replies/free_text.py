"""A reply as free text. Unlike with moves, a line counts as the writer's own unless it is clear
that a mail program put it there.
"""

import re
from collections.abc import Sequence, Set
from itertools import takewhile

from app.replies.quotes import OUR_MARK, intro_length

_MARKS = (">", "|", OUR_MARK)
# Samsung's mail program runs its own lines together with the writer's.
_RUN_TOGETHER = re.compile(
    r"(?<=[^\s-])(?=-{4,} ?(?:Original|Oorspronkelijk|Origineel)|Verzonden vanaf|Sent from)"
)
_RULE = re.compile(r"-{2,} ?(original|oorspronkelijk|origineel|forwarded|doorgestuurd)", re.I)
_OF_A_MAIL = re.compile(r"\w@\w|\d[:.u]\d\d\b|turnpost|^\*?(subject|onderwerp) ?:", re.I | re.M)
_FIELD = re.compile(r"\S+ ?:")
_DEVICE = re.compile(
    r"(sent|verstuurd|verzonden|get|download|outlook)\b.{0,50}"
    r"\b(iphone|ipad|ios|android|galaxy|samsung|huawei|outlook|g?mail|(smart)?phone|telefoon|gsm)"
    r"\b.{0,80}",
    re.I,
)
_GOODBYE = re.compile(r".{0,25}\b(groet\w*|regards|wishes|mvg|grtz?|cheers|sincerely)\W*", re.I)
_CONTACT = re.compile(r"\w@\w|(?:\+|\b0)\d[\d ./()-]{7}")
_LINES_OF_A_HEAD = 6


def own_text(body: Sequence[str], own_names: Set[str]) -> str:
    """The text of a reply's body, without what it quotes and without a signature."""
    lines = [
        part.rstrip()
        for line in body
        for part in _RUN_TOGETHER.split(line.replace("<link> ", "").replace("<link>", ""))
    ]
    return "\n".join(_unsigned(_unquoted(lines), own_names)).strip()


def _unquoted(lines: list[str]) -> list[str]:
    bare, kept, at = [" ".join(line.split()) for line in lines], [], 0
    while at < len(lines):
        if _is_marked(bare, at):
            at += 1
            continue
        length = 1 if _RULE.match(bare[at]) else intro_length(bare[at : at + 4])
        following = next((n for n in range(at + length, len(lines)) if bare[n]), None)
        if length and following and _is_marked(bare, following):
            at = following
        elif length and _is_of_a_mail(bare[at : at + _LINES_OF_A_HEAD], length):
            break
        else:
            kept.append(lines[at])
            at += 1
    return kept


def _is_marked(lines: Sequence[str], at: int) -> bool:
    """Whether a line is quoted. By itself, one like ">1000" or "|a-b|" is not."""
    is_in_a_run = sum(line.startswith(_MARKS) for line in lines[max(at - 1, 0) : at + 2]) > 1
    is_sum = re.match(r">=? ?-?\d|\|\S", lines[at])
    return lines[at].startswith(_MARKS) and (is_in_a_run or not is_sum)


def _is_of_a_mail(head: Sequence[str], length: int) -> bool:
    """Whether lines that look like the head of a quote have an address, a time or a subject."""
    lines = list(head[:length])
    if not lines[-1].endswith(":"):
        lines += takewhile(_FIELD.match, head[length:])
    return bool(_RULE.match(head[0]) or _OF_A_MAIL.search("\n".join(lines)))


def _unsigned(lines: list[str], own_names: Set[str]) -> list[str]:
    """Leave out "Sent from my phone", and a signature with a `--`, an address or a number."""
    lines = [line for line in lines if not _DEVICE.fullmatch(line.strip())]
    for at, line in enumerate(map(str.strip, lines)):
        signs = at and (_GOODBYE.fullmatch(line) or line.casefold() in own_names)
        if line == "--" or (signs and _CONTACT.search("\n".join(lines[at:]))):
            return lines[:at]
    return lines
