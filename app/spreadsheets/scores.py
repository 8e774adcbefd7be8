"""Reading a score or a place, as either language writes it."""

import re

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.unicode_forms import normalised

MOST_SCORE = 1_000_000

_SCORE = re.compile(
    r"([-+]?) ?([0-9.,][0-9., ']{0,30}?(?:e[-+]\d\d)?) ?(?:p|pt[sn]?|punt(?:en)?|points?)?\.?",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"\d+[.,]?\d*(?:[eE][-+]\d\d)?|[.,]\d+")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_PLACE = re.compile(
    r"[=#t]? ?([1-9]\d{0,2})(?:[.,]0+)? ?(?:e|de|ste|st|nd|rd|th|[.°º=)])?(?: (?:plaats|place))?",
    re.IGNORECASE,
)
_ABSENT = re.compile(r"[-–—/x.]*|n\.?v\.?t\.?|n/a|afw\.?|afwezig|absent|dnp", re.IGNORECASE)


def is_absent(cell: str) -> bool:
    """Whether a cell is empty, or says that someone did not play."""
    return _ABSENT.fullmatch(cell) is not None


def is_place(cell: str) -> bool:
    return _PLACE.fullmatch(cell) is not None


def read_place(cell: str) -> int:
    if not cell:
        raise Refusal(_("The place is missing."))
    if not (found := _PLACE.fullmatch(cell)):
        raise Refusal(_("“{text}” is not a place, such as 1 or 2nd.", text=cell[:40]))
    return int(found[1])


def is_number(cell: str) -> bool:
    return _parts(cell) is not None


def read_score(cell: str) -> float:
    if not cell:
        raise Refusal(_("The score is missing."))
    if cell.startswith(("#", "Err:", "=")):
        raise Refusal(_("“{text}” is a formula without a result. Type the score.", text=cell[:40]))
    if (parts := _parts(cell)) is None:
        raise Refusal(_("The score “{text}” is not a number.", text=cell[:40]))
    sign, digits = parts
    if _EITHER.fullmatch(digits):
        raise Refusal(
            _(
                "“{text}” can be read in two ways. Write {whole}, or use fewer decimals.",
                text=cell,
                whole=re.sub("[.,]", "", digits),
            )
        )
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    score = float(sign + digits.replace(",", "."))
    if abs(score) > MOST_SCORE:
        raise Refusal(_("The score “{text}” is too large.", text=cell))
    return score + 0.0  # No minus zero.


def score_text(score: float) -> str:
    """Write a score so that `read_score` reads it back."""
    text = repr(score).removesuffix(".0")
    return text + "0" if _EITHER.fullmatch(text.lstrip("-")) else text


def _parts(cell: str) -> tuple[str, str] | None:
    plain = normalised("NFKC", cell.replace("½", ".5"))
    found = _SCORE.fullmatch(re.sub("[−–]", "-", plain))
    if found and (_PLAIN.fullmatch(found[2]) or _GROUPED.fullmatch(found[2])):
        return found[1], found[2]
    return None
