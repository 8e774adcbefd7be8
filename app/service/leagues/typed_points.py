"""Reading points and points tables, as people type them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import MOST_PLAYERS
from app.service.typed import lines, one_line

_LONGEST_TABLE = 2000
_DASHES = str.maketrans("\u2212\u2013\u2014", "---")
_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]*)([.,][0-9]+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
# Points are shown with up to three decimals, the last of which is never 0.
_AS_SHOWN = re.compile(r"[+-]?(0|[1-9][0-9]*)[.,][0-9]{2}[1-9]")
# A dash separates in "4-3" and "4 - 3", and is a minus in "1 -1".
_SEPARATOR = re.compile(r"(?<=[0-9])-|\s-\s|[\s;/|]|,(?![0-9])")


def read_points(text: str) -> float:
    """Parse points. Three decimals are read as the standings mean them: 3,333 is ten thirds."""
    typed = re.sub(r"^([+-]) ", r"\1", one_line(text, 40).translate(_DASHES))
    if not _AS_SHOWN.fullmatch(typed):
        return _number(typed)
    points = float(typed.replace(",", "."))
    share = float(Fraction(points).limit_denominator(MOST_PLAYERS))
    return share if round(share, 3) == points else points


def read_points_table(text: str) -> list[list[float]]:
    """Parse a points table with a row on each line. `check_table` judges whether it makes sense."""
    rows = lines(text, _LONGEST_TABLE).translate(_DASHES).splitlines()
    return [_row(row.strip(",;. ")) for row in rows if row]


def _row(typed: str) -> list[float]:
    """Parse a row, in which a comma between digits may separate them or be a decimal comma."""
    parts = [part for part in _SEPARATOR.split(typed) if part]
    split_at_commas = [piece for part in parts for piece in part.split(",")]
    has_decimal_commas = max((part.count(",") for part in parts), default=0) == 1
    if len(parts) == 1 or not has_decimal_commas:
        return [_number(piece) for piece in split_at_commas]
    with_decimals = [_number(part) for part in parts]
    commas_separate_too = ", " in typed and all(map(_NUMBER.fullmatch, split_at_commas))
    if commas_separate_too and _descends(without := [_number(each) for each in split_at_commas]):
        if _descends(with_decimals):
            raise Refusal(
                _(
                    "“{text}” can be read in two ways. Put only spaces between the numbers.",
                    text=typed[:80],
                )
            )
        return without
    return with_decimals


def _number(typed: str) -> float:
    if _THOUSANDS_OR_DECIMALS.fullmatch(typed):
        raise Refusal(_("“{text}” can be read in two ways. Write it like 1000 or 1.5.", text=typed))
    if not _NUMBER.fullmatch(typed):
        raise Refusal(_("“{text}” is not a number like 3, 2.5 or -1.", text=typed[:40]))
    return float(typed.replace(",", "."))


def _descends(row: Sequence[float]) -> bool:
    return list(row) == sorted(row, reverse=True)
