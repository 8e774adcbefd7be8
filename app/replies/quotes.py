"""Leaving out what a reply quotes. In doubt, text counts as quoted."""

import re
from collections.abc import Sequence
from itertools import pairwise

import quotequail

OUR_MARK = "»"
"""The mark that starts every line of our own mails that lists a move."""
WRAP_WIDTH = 68
"""The line length from which mail programs may wrap text."""
_MARKS = (">", "|")
_OUR_LAST_LINE = "Turnpost"
_LONGEST_INTRO = 400
LONGEST_SPILL = 8
# What quotequail does not know: an intro with no date or with the name first, a header block
# whose fields are run together, and other rules than Outlook's.
_INTRO = re.compile(
    r"(.*\b(wrote|writes|schreef|geschreven|a écrit)\b.*|(quoting|citeren) .*|.*@.*):"
    r"|-{2,} ?(original|oorspronkelijk|origineel|forwarded|doorgestuurd|reply|on |op ).*"
    r"|[_-]{20,}",
    re.I,
)
_INTRO_START = re.compile(r"(on|op|le|am) .*\d", re.I)
_FIELD = re.compile(
    r"\*?(from|van|von|de|sent|verzonden|date|datum|to|aan|cc|subject|onderwerp) ?:"
    r"|\w{2,}: [^<@]+<\S+@",  # From, in any language.
    re.I,
)


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith((*_MARKS, OUR_MARK))


def new_text(lines: Sequence[str]) -> list[str]:
    """The lines above, between and below marked quotes, and above a quote without marks."""
    new: list[str] = []
    at = 0
    while at < len(lines):
        if is_quoted(lines[at]):
            new.append("")
            at += 1 + spilled_length(lines[at : at + LONGEST_SPILL + 2])
        elif length := intro_length(lines[at : at + 4]):
            at += length
            while at < len(lines) and (not lines[at] or _FIELD.match(lines[at])):
                at += 1
            if at < len(lines) and not lines[at].startswith(_MARKS):
                break
        elif lines[at] == _OUR_LAST_LINE:
            return []  # Our mail ends here, and nothing says where it began.
        else:
            new.append(lines[at])
            at += 1
    return new


def was_wrapped(line: str, following: str) -> bool:
    """Whether the first word of the following line may have been too long for this one."""
    return bool(line and following) and len(line) + 1 + len(following.split()[0]) > WRAP_WIDTH


def spilled_length(lines: Sequence[str]) -> int:
    """How many lines after this quoted one are its rest, which lost the mark when wrapped again."""
    length = 0
    for before, line in pairwise(lines):
        if is_quoted(line):
            return length
        if not was_wrapped(before, line):
            break
        length += 1
    return min(length, 1) if lines[0].startswith(OUR_MARK) else 0


def intro_length(lines: Sequence[str]) -> int:
    """How many of the first lines announce a quote, as "On Monday, An wrote:" does."""
    if _FIELD.match(lines[0]) or _is_intro(lines[0]):
        return 1
    if _INTRO_START.match(lines[0]) or "@" in lines[0] or lines[0].endswith("<"):
        for length, line in enumerate(lines[1:], 2):
            # A move may start with "on" too, right above the real intro.
            if not line or _INTRO_START.match(line):
                break
            if _is_intro(" ".join(lines[:length])):
                return length
    return 0


def _is_intro(line: str) -> bool:
    # One of quotequail's patterns takes cubic time on a line full of addresses.
    if not 0 < len(line) <= _LONGEST_INTRO or line.count("@") > 4:
        return False
    return bool(_INTRO.fullmatch(line)) or len(quotequail.quote(line)) > 1
