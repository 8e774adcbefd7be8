"""Normalising typed text in time that is linear in its length."""

import unicodedata
from itertools import pairwise
from typing import Literal

_STRIDE = 200
_MOST_MARKS = 30  # Unicode's own bound on the marks of one letter, in its stream-safe format.


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """The text in a Unicode normal form.

    Sorting a letter's accents takes time in the square of their number: 40,000 take seconds. So a
    heap that no language has is done in parts.
    """
    if len(text) <= _STRIDE or text.isascii():
        return unicodedata.normalize(form, text)
    places = range(_STRIDE, len(text), _STRIDE)
    cuts = [at for at in places if all(map(_is_mark, text[at - _MOST_MARKS : at]))]
    parts = (text[start:end] for start, end in pairwise([0, *cuts, len(text)]))
    return "".join(unicodedata.normalize(form, part) for part in parts)


def _is_mark(char: str) -> bool:
    return unicodedata.combining(unicodedata.normalize("NFKD", char)[0]) != 0
