"""Leaving out what a reply quotes. In doubt, text counts as quoted."""

import re
from collections.abc import Sequence

import quotequail

OUR_MARK = "»"
"""Starts every line of our own mails that lists a move."""
WRAP_WIDTH = 68
"""Mail programs break a line that would grow longer than this, or a little more."""
_MARKS = (">", "|")
_OUR_LAST_LINE = "Turnpost"
_LONGEST_INTRO = 400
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
        if is_quoted(lines[at]) or _is_spilled(lines, at):
            new.append("")
            at += 1
        elif length := _intro_length(lines[at : at + 4]):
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


def _is_spilled(lines: Sequence[str], at: int) -> bool:
    """Whether this is the end of a quoted line, which lost its mark when it was wrapped again."""
    if not (at and is_quoted(lines[at - 1]) and was_wrapped(lines[at - 1], lines[at])):
        return False
    return lines[at - 1].startswith(OUR_MARK) or any(map(is_quoted, lines[at + 1 : at + 2]))


def _intro_length(lines: Sequence[str]) -> int:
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
