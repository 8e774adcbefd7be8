"""A length of time that counts from now: "over 48 uur", "for a week", "72 hours from now"."""

import re

from app.deadlines.durations import CalendarDuration, calendar_duration
from app.deadlines.refusals import not_understood
from app.deadlines.words import NUMBERS, any_of

IN = "(?:over|binnen|in|within)"
FROM_NOW = "(?:from now|from today|vanaf nu|vanaf vandaag)"

# "Voor 20 uur" is also "before 20:00".
_CLOCK = rf"(?:[01]?\d|2[0-4]|{any_of(NUMBERS)}) ?(?:uur|u|h|hrs)(?: ?\d\d)?$"
_BEFORE = rf"(?:{IN}(?: de| the(?: next)?)?|for(?: the next)?|gedurende|voor(?! {_CLOCK}))"
# A length alone is not read: for a deadline that is moved, it could also mean that much later.
_FORMS = [
    re.compile(rf"(?:{_BEFORE} )?(.+) {FROM_NOW}"),
    re.compile(rf"{_BEFORE} (.+?)(?:(?:'s)? time| tijd| lang)?"),
]
_MONTHS = re.compile(rf"(?:[1-9]|1[0-2]|a|{any_of(NUMBERS)}) (maand|maanden|months?)")


def span_from_now(text: str) -> CalendarDuration | None:
    """Parse normalised text as a length of time from now, or return None."""
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if match is None:
        return None
    if months := _MONTHS.fullmatch(match[1]):
        # The grammar would quote the number too, which is not the trouble.
        raise not_understood(months[1])
    return calendar_duration(match[1])
