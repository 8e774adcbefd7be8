"""Normalising typed text, and the names of months and weekdays in every language."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from babel import dates

from app.deadlines.refusals import BadDeadline
from app.engine.phrase import _
from app.engine.unicode_forms import normalised
from app.language import LANGUAGES

LONGEST_TEXT = 200
_PLAIN = str.maketrans("’‘ʼ´`‐‑–—−éó", "'''''-----eo")


def normalise(text: str) -> str:
    """Convert to lower case with single spaces, plain punctuation and no closing full stop."""
    if len(text) > LONGEST_TEXT:
        raise BadDeadline(
            _("That is too long for a time: use at most {most} characters.", most=LONGEST_TEXT)
        )
    # Text copied from a calendar carries invisible direction marks.
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    plain = normalised("NFC", visible).lower().translate(_PLAIN)
    return " ".join(plain.split()).rstrip(".! ")


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of the words, which tries the longest first."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


def _names(
    names_in: Callable[[Literal["wide", "abbreviated"], str], Mapping[int, str]],
) -> dict[str, int]:
    """Map month or day names to numbers: in full, abbreviated, or cut to three letters or more."""
    numbers: dict[str, int] = {}
    for language in LANGUAGES:
        for number, name in names_in("wide", language).items():
            numbers |= {name[:length].lower(): number for length in range(3, len(name) + 1)}
        for number, name in names_in("abbreviated", language).items():
            numbers[name.lower().rstrip(".")] = number
    return numbers


MONTHS = _names(lambda width, language: dates.get_month_names(width, locale=language))
WEEKDAYS = _names(lambda width, language: dates.get_day_names(width, locale=language))
del WEEKDAYS["maand"]  # That is a month, and no short "maandag".

_COUNTING = (
    "een twee drie vier vijf zes zeven acht negen tien elf twaalf",
    "one two three four five six seven eight nine ten eleven twelve",
)
NUMBERS = {word: n for row in _COUNTING for n, word in enumerate(row.split(), start=1)}
