"""Reading a score, as either language writes it."""

import re
import unicodedata

from app.engine.phrase import _
from app.engine.refusals import Refusal

MOST_SCORE = 1_000_000

_SCORE = re.compile(
    r"([-+]?) ?([0-9.,][0-9., ']{0,30}?(?:e[-+]\d\d)?) ?(?:p|pt[sn]?|punt(?:en)?|points?)?\.?",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"\d+[.,]?\d*(?:[eE][-+]\d\d)?|[.,]\d+")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def is_number(cell: str) -> bool:
    return _parts(cell) is not None


def read_score(cell: str) -> float:
    if not cell:
        raise Refusal(_("The score is missing."))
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


def _parts(cell: str) -> tuple[str, str] | None:
    found = _SCORE.fullmatch(re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell)))
    if found and (_PLAIN.fullmatch(found[2]) or _GROUPED.fullmatch(found[2])):
        return found[1], found[2]
    return None
