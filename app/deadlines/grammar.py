"""Cutting a deadline into pieces, such as a weekday, a date and a time of day.

The pieces may come in any order, each kind once. They must cover the whole text, and in only
one way.
"""

import re
from collections.abc import Iterator

from app.deadlines.refusals import BadDeadline
from app.deadlines.words import MONTHS, NUMBERS, WEEKDAYS, any_of
from app.engine.phrase import _

Piece = dict[str, str]
Pieces = dict[str, Piece]

DAYS_AHEAD = {
    "eergisteren": -2,
    "gisteren": -1,
    "yesterday": -1,
    "vandaag": 0,
    "today": 0,
    "morgen": 1,
    "tomorrow": 1,
    "overmorgen": 2,
    "day after tomorrow": 2,
}
FROM_NOW = "(?:over|binnen|in|within)"

_DUTCH_PART = "morgen|ochtend|voormiddag|namiddag|middag|avond|nacht"
_ENGLISH_PART = "morning|afternoon|evening|night"
# Words that hold both a day and a part of it are written out as two.
_COMPOUNDS = [
    (rf"\b(?:van|deze )({_DUTCH_PART})\b", r"vandaag 's \1s"),
    (rf"\b({any_of([*WEEKDAYS, 'morgen', 'overmorgen'])}) ?({_DUTCH_PART})\b", r"\1 's \2s"),
    (r"\btonight\b", "today night"),
    (rf"\bthis ({_ENGLISH_PART})\b", r"today \1"),
]

_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|ste|de|e)?"
_MONTH = rf"(?P<month>{any_of(MONTHS)})\.?"
_YEAR = r"(?:,? (?P<year>\d{4}|'\d\d))?"
_AT = r"(?:om|at|tegen|voor|by|before|@) ?"
_HOUR = rf"(?P<hour>\d\d?|{any_of(NUMBERS)})"
_MINUTES = r"[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?"
_HOUR_WORD = r" ?(?:uur|u|h|hrs)\.?"
_FORMS = {
    "weekday": [
        r"(?:(?P<this>deze|this)(?: week)? |(?P<coming>aanstaande|komende|(?:this )?coming) "
        r"|(?P<next>volgende?|next) |(?P<next_week>volgende week|next week) (?:op |on )?)?"
        rf"(?P<name>{any_of(WEEKDAYS)})\.?",
        rf"(?P<name>{any_of(WEEKDAYS)}) (?P<next_week>volgende week|next week)",
        rf"(?P<name>{any_of(WEEKDAYS)}) (?P<coming>aanstaande|a\.s\.?)",
    ],
    "date": [
        rf"{_DAY}(?: of | )?{_MONTH}{_YEAR}",
        rf"{_DAY}[-/]{_MONTH}(?:[-/](?P<year>\d{{4}}|\d\d))?",
        rf"{_MONTH} (?:the )?{_DAY}{_YEAR}",
        r"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
        r"(?P<day>\d\d?)[-/](?P<month>\d\d?)",
        r"(?P<day>0?[1-9]|[12]\d|3[01])\.(?P<month>0?[1-9]|1[0-2])\.?",
        r"(?P<year>\d{4})(?P<mark>[-/])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"(?P<word>{any_of(DAYS_AHEAD)})",
        rf"{FROM_NOW} (?P<span>\w+ ?(?:dag|dagen|days?|week|weken|weeks))",
    ],
    "clock": [
        rf"(?:{_AT})?(?P<hour>\d\d?){_MINUTES}(?:{_HOUR_WORD})?",
        rf"(?:{_AT})?{_HOUR}{_HOUR_WORD}",
        rf"(?:{_AT})?{_HOUR}{_HOUR_WORD} ?(?P<minute>\d\d)",
        rf"(?:{_AT})?{_HOUR}(?:{_MINUTES})? ?(?P<meridiem>[ap])\.?m\.?",
        rf"(?:{_AT})?(?P<vague>{_HOUR}) o'clock",
        rf"{_AT}(?P<vague>{_HOUR})",
        rf"(?:{_AT})?(?P<half>half) ?{_HOUR}",
        rf"(?:{_AT})?(?:(?P<noon>(?:12 )?noon|midday)|(?P<midnight>middernacht|midnight))",
    ],
    "part": [
        rf"'?s ?(?P<dutch>{_DUTCH_PART})s",
        rf"in de (?P<dutch>{_DUTCH_PART})",
        rf"(?:in the |at )?(?P<english>{_ENGLISH_PART})",
    ],
}
_FILLER = r"(?:(?:op|tegen|tot en met|tot|t/m|ten laatste|uiterlijk|on|by|until|the) )*"
_PATTERNS = [
    (kind, re.compile(rf"{_FILLER}(?:{form})(?: - |, ?| |$)", re.ASCII))
    for kind, forms in _FORMS.items()
    for form in forms
]
_BEFORE = re.compile(r"(?:voor|before) ")


def pieces_of(text: str) -> Pieces:
    """Split normalised text into pieces by kind, each with the named groups that it matched."""
    for compound, written_out in _COMPOUNDS:
        text = re.sub(compound, written_out, text)
    before = _BEFORE.match(text)
    splits = list(_splits(text, before.end() if before else 0, {}))
    if not splits:
        raise BadDeadline(
            _(
                "That deadline was not understood. "
                "Write it like “Saturday 20:00”, “2 April 20:00” or “in 3 days”."
            )
        )
    if any(split != splits[0] for split in splits):
        raise BadDeadline(
            _(
                "Those numbers can be read in more than one way. "
                "Write the date like 2 April and the time like 20:30."
            )
        )
    # "Before Saturday" is not the end of Saturday, and "Saturday evening" is no moment.
    if (before or "part" in splits[0]) and "clock" not in splits[0]:
        raise BadDeadline(_("Add the time of day, such as 20:00."))
    return splits[0]


def _splits(text: str, position: int, found: Pieces) -> Iterator[Pieces]:
    if found and position == len(text):
        yield found
    for kind, pattern in _PATTERNS:
        if kind not in found and (match := pattern.match(text, position)):
            piece = {name: value for name, value in match.groupdict().items() if value}
            yield from _splits(text, match.end(), found | {kind: piece})
