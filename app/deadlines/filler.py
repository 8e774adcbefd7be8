"""The words and marks around a time that do not change it: "Deadline: (zondag 20u) stipt!"."""

import re
import unicodedata

from app.deadlines.words import any_of


def _any_phrase(*rows: str) -> str:
    # No phrase may be a row of other phrases, or the patterns below backtrack without end.
    phrases = any_of(phrase for row in rows for phrase in row.split(", "))
    return "(?:" + phrases.replace(r"\.", r"\.?") + ")"


# These lead up to a time. At the end of a text they show that something is missing.
_UP_TO = _any_phrase(
    "op, tegen, tot, tot en met, tot aan, t/m, t.e.m, t.m, niet later dan",
    "on, by, until, untill, till, til, up to, through, thru, and including, no later than",
    "not later than, the",
)
_OPENING = _any_phrase("de, is, nieuwe, ik ben, ben ik, new, i am, i'm, i'll be, i will be")
_AT_THE_LATEST = _any_phrase("ten laatste, uiterlijk, at the latest, latest")
# These may stand on either side: what the time is for, emphasis, and courtesy.
_REMARK = _any_phrase(
    "deadline, einddatum, due, pauze, pause, paused, afwezig, weg, away, absent, terug, weer, back",
    "stipt, precies, exact, klokslag, inclusief, inbegrepen, incl",
    "sharp, exactly, precisely, on the dot, inclusive, included",
    "a.u.b, alstublieft, alsjeblieft, s.v.p, graag, bedankt, dank je, dank u, please, pls, thanks",
    "thank you",
)
ASIDE = f"(?:{_AT_THE_LATEST}|{_REMARK})"
LEAD_IN = rf"(?:(?:{_UP_TO}|{_OPENING}|{ASIDE})(?:\.?,?| -) )*"
_TAIL = re.compile(rf"(?:(?:[., -]* {ASIDE})+\.?)?[, -]*$")
# A colon between digits belongs to a time, and a lone apostrophe to "'s avonds" or "'23".
_MARKS = re.compile(r"""[()\[\]{}"“”„«»*_;!?|·•\ufe0f]|(?<!\d):|:(?!\d)|'(?!\w)""")
_SINGLE_QUOTES = re.compile(r"(?<!\w)'(.+)'(?!\w)")


def without_marks(text: str) -> str:
    """Take brackets, quotes, emoji and other punctuation that means nothing out of a text."""
    text = "".join(" " if unicodedata.category(char) == "So" else char for char in text)
    text = _MARKS.sub(" ", _SINGLE_QUOTES.sub(r"\1", text))
    return re.sub(r"(?: ?,)+", ",", " ".join(text.split())).lstrip(", ").removeprefix("- ")


def without_tail(text: str) -> str:
    """Take the asides off the end of a text."""
    return _TAIL.sub("", text, count=1)


def without_lead_in(text: str) -> str:
    """Take the words that lead up to a time off the start of a text."""
    return re.sub(LEAD_IN, "", text, count=1)


def leads_up_to_a_day(text: str) -> bool:
    """Whether a text opens as "tot over 3 dagen" does, which names a day and not a moment."""
    lead_in = text.removesuffix(without_lead_in(text))
    return bool(re.search(rf"\b(?:{_UP_TO}|{_AT_THE_LATEST})\W+$", lead_in))
