"""Cutting a deadline into pieces, such as a weekday, a date and a time of day.

The pieces may come in any order, each kind once. They must cover the whole text, and in only
one way.
"""

import re
from collections.abc import Iterator

from app.deadlines.filler import ASIDE, LEAD_IN
from app.deadlines.from_now import FROM_NOW, IN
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

_DUTCH_PART = "morgen|ochtend|voormiddag|namiddag|middag|avond|nacht"
_ENGLISH_PART = "morning|afternoon|evening|night"
_COMPOUNDS = [
    (rf"\b(?:van|deze )({_DUTCH_PART})\b", r"vandaag 's \1s"),
    (rf"\b({any_of([*WEEKDAYS, 'morgen', 'overmorgen'])}) ?({_DUTCH_PART})\b", r"\1 's \2s"),
    (r"\btonight\b", "today night"),
    (rf"\bthis ({_ENGLISH_PART})\b", r"today \1"),
]

_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|ste|de|e)?"
_MONTH = rf"(?P<month>{any_of(MONTHS)})\.?"
_YEAR = r"(?:,? (?P<year>\d{4}|'\d\d))?"
_AT = rf"(?:om|at|tegen|voor|by|before|@) ?(?:{ASIDE} )?"
_HOUR = rf"(?P<hour>\d\d?|{any_of(NUMBERS)})"
_MINUTES = r"(?:(?P<colon>:)|\.)(?P<minute>\d\d)(?::(?P<second>\d\d))?"
_HOUR_WORD = r" ?(?:uur|u|h|hrs)\.?"
_WHOLE_DAYS = r"(?P<span>\w+ ?(?:dag|dagen|days?|week|weken|weeks))"
_FORMS = {
    "weekday": [
        r"(?:(?P<this>deze|this)(?: week)? |"
        r"(?P<next>volgende?|next) |(?P<next_week>volgende week|next week) (?:op |on )?)?"
        rf"(?P<name>{any_of(WEEKDAYS)})\.?",
        rf"(?P<name>{any_of(WEEKDAYS)}) (?P<next_week>volgende week|next week)",
    ],
    "coming": [r"aanstaande?|aanst\.?|a\.?s\.?|(?:aan)?komende?|eerstvolgende|(?:this )?coming"],
    "date": [
        rf"{_DAY}(?: of | )?{_MONTH}{_YEAR}",
        rf"{_DAY}[-/]{_MONTH}(?:[-/](?P<year>\d{{4}}|\d\d))?",
        rf"{_MONTH} (?:the )?{_DAY}{_YEAR}",
        r"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
        r"(?P<day>\d\d?)[-/](?P<month>\d\d?)",
        r"(?P<day>0?[1-9]|[12]\d|3[01])\.(?P<month>0?[1-9]|1[0-2])\.?",
        r"(?P<year>\d{4})(?P<mark>[-/])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"(?P<word>{any_of(DAYS_AHEAD)})",
        rf"{IN} {_WHOLE_DAYS}",
        rf"(?:{IN} )?{_WHOLE_DAYS} {FROM_NOW}",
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
KINDS = frozenset(_FORMS)
_PATTERNS = [
    (kind, re.compile(rf"{LEAD_IN}(?:{form})(?: - |, ?| |$)", re.ASCII))
    for kind, forms in _FORMS.items()
    for form in forms
]
_BEFORE = re.compile(rf"(?P<lead_in>{LEAD_IN})(?:voor|before) ")


def pieces_of(text: str) -> Pieces:
    """Split normalised text into pieces by kind, each with the named groups that it matched.

    There are none if the text has words that fit no piece.
    """
    text = written_out(text)
    before = _BEFORE.match(text)
    splits = list(_splits(text, start_of_pieces(text), {}))
    if not splits and before and before["lead_in"]:
        splits = list(_splits(text, 0, {}))  # In "uiterlijk voor 20 morgen" it marks the hour.
    if not splits:
        return {}
    if any(split != splits[0] for split in splits):
        raise BadDeadline(
            _(
                "Those numbers can be read in more than one way. "
                "Write the date like 2 April and the time like 20:30."
            )
        )
    pieces = splits[0]
    # "Before Saturday" is not the end of Saturday, and "Saturday evening" is no moment.
    if (before or "part" in pieces) and "clock" not in pieces:
        raise BadDeadline(_("Add the time of day, such as 20:00."))
    if "coming" in pieces and "weekday" in pieces:
        pieces["weekday"]["coming"] = "coming"
    return pieces


def written_out(text: str) -> str:
    """Write each word that holds both a day and a part of it as two."""
    for compound, parts in _COMPOUNDS:
        text = re.sub(compound, parts, text)
    return text


def start_of_pieces(text: str) -> int:
    """The position after a "before" that governs the whole text, or else 0."""
    return before.end() if (before := _BEFORE.match(text)) else 0


def pieces_at(text: str, position: int) -> Iterator[tuple[str, Piece, int]]:
    """List the pieces that can start at `position`, each with its kind and its end."""
    for kind, pattern in _PATTERNS:
        if match := pattern.match(text, position):
            piece = {name: value for name, value in match.groupdict().items() if value}
            yield kind, piece, match.end()


def _splits(text: str, position: int, found: Pieces) -> Iterator[Pieces]:
    if found and position == len(text):
        yield found
    for kind, piece, end in pieces_at(text, position):
        if kind not in found:
            yield from _splits(text, end, found | {kind: piece})
