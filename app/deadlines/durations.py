"""Lengths of time: "48 uur", "1,5 dag", "2 days and 3 hours"."""

import re
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from app.deadlines.refusals import BadDeadline
from app.deadlines.words import NUMBERS, any_of, normalise
from app.engine.phrase import _

DAY = 24 * 3600
_YEAR = 365 * DAY
_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds seconde seconden",
        60: "m min mins minute minutes minuut minuten",
        900: "kwartier",
        3600: "u h hr hrs hour hours uur uren uurtje",
        DAY: "d day days dag dagen",
        7 * DAY: "w wk week weeks weken",
    }.items()
    for word in words.split()
}
_AMOUNTS = {
    **NUMBERS,
    **dict.fromkeys(["a", "an"], 1),
    **dict.fromkeys(["een half", "een halve", "half", "halve", "half a", "half an"], 0.5),
    **dict.fromkeys(["anderhalf", "anderhalve"], 1.5),
}
# No third decimal: "1.000" is a thousand to some and one to others.
_NUMBER = r"[0-9]+(?:[.,][0-9]{1,2})?"
_TERM = re.compile(
    rf"(?:({_NUMBER}) ?|({any_of(_AMOUNTS)})(?: |(?=uur)))({any_of(_UNITS)})"
    r"(?![a-z])\.?,? ?(?:(?:en|and) )?"
)
_HOURS_AND_MINUTES = re.compile(r"([0-9]+) ?(?:u|h|uur) ?([0-5][0-9])$")


@dataclass(frozen=True)
class CalendarDuration:
    """A length of time in whole days, which follow the wall clock, and elapsed seconds."""

    days: int
    seconds: int


def calendar_duration(text: str) -> CalendarDuration | None:
    """Parse normalised text as amounts with units, largest first, or return None."""
    text = _HOURS_AND_MINUTES.sub(r"\1u \2min", text)
    days = seconds = position = 0
    previous_unit = _YEAR
    while term := _TERM.match(text, position):
        digits, word, unit = term[1], term[2], _UNITS[term[3]]
        if unit >= previous_unit:
            return None
        length = round(Fraction(digits.replace(",", ".") if digits else _AMOUNTS[word]) * unit)
        whole_days, rest = divmod(length, DAY) if unit >= DAY else (0, length)
        days, seconds = days + whole_days, seconds + rest
        position, previous_unit = term.end(), unit
    return CalendarDuration(days, seconds) if text and position == len(text) else None


def read_duration(text: str) -> timedelta:
    """Parse a turn limit of up to a year. A bare number is hours. Raises `BadDeadline`."""
    text = normalise(text)
    span = calendar_duration(f"{text}h" if re.fullmatch(_NUMBER, text) else text)
    if span is None:
        raise BadDeadline(
            _("That is not a length of time. Write it like “48 hours”, “2 days” or “90 min”.")
        )
    seconds = span.days * DAY + span.seconds
    if not 0 < seconds <= _YEAR:
        raise BadDeadline(_("A length of time must be more than zero and at most a year."))
    return timedelta(seconds=seconds)


def read_reserve(text: str) -> timedelta:
    """Parse a reserve of time, which may be none. Raises `BadDeadline`."""
    text = normalise(text)
    if re.fullmatch(rf"0+(?: ?(?:{any_of(_UNITS)}))?|-|geen|nee|none|no", text):
        return timedelta()
    if re.fullmatch(_NUMBER, text):
        raise BadDeadline(_("Add the unit: “{number} days” or “{number} hours”.", number=text))
    return read_duration(text)
