"""Games as people type them, one a line: “2 April: An 10, Bert 8, Cis 7”."""

import re

from app.engine.phrase import _
from app.spreadsheets.cells import tidy
from app.spreadsheets.rows import Row, at_row
from app.spreadsheets.scores import is_number, is_place

_LONGEST_LINE = 2000
_TITLE = re.compile(r"(.{1,100}?)\s*(?::(?!\d\d)|\s[-–](?=\s)|\t)\s*(\S.*)")
# A comma between two digits is a decimal one.
_BETWEEN = re.compile(r"[;|\t]|,(?!\d)|(?<!\d),|(?<=[\d)]) (?:[-–/&]|en|and) (?=\D)")
_NAME_AND_SCORE = re.compile(r"(\D.*?)[\s:=(]+([-−+]?[\d½][\d.,½]*(?: ?[a-z]{1,6})?)\)?\.?")


def game_lines(text: str) -> list[Row] | None:
    """Cut each line into a title, then names and scores in turn. None for any other text."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if not lines or not any(_cells(line) for _number, line in lines[:2]):
        return None
    rows = []
    for number, line in lines:
        if cells := _cells(line):
            rows.append(Row(number, cells))
        elif rows or "," in line:  # The first line may be a title.
            raise at_row(number, _("Write each game like this: Table 1: An 31, Bert 28"))
    return rows


def _cells(line: str) -> list[str] | None:
    if len(line) > _LONGEST_LINE:
        return None
    titled = _TITLE.fullmatch(line.strip())
    if titled and (results := _results(titled[2])):
        return [tidy(titled[1]), *results]
    return ["", *results] if (results := _results(line)) else None


def _results(text: str) -> list[str] | None:
    cells: list[str] = []
    for part in filter(None, map(tidy, _BETWEEN.split(text))):
        found = _NAME_AND_SCORE.fullmatch(part)
        if not found or ":" in found[1] or not (is_number(found[2]) or is_place(found[2])):
            return None
        cells += found.groups()
    return cells if len(cells) >= 4 else None
