"""Games as people type them: “Table 1: An 10, Bert 8”, or a title with a line for each player."""

import re
from collections.abc import Sequence

from app.engine.phrase import _
from app.spreadsheets.cells import tidy
from app.spreadsheets.headings import title_kind
from app.spreadsheets.rows import Row, at_row
from app.spreadsheets.scores import is_number, is_place

_LONGEST_LINE = 2000
_LONGEST_RESULT = 100
_TITLE = re.compile(r"(.{1,100}?) ?(?::(?!\d\d)| [-–](?= )|\t)\s*(\S.*)")
# A comma between two digits is a decimal one.
_BETWEEN = re.compile(
    r"[;|\t]|,(?!\d)|(?<!\d),|(?<=[\d)]) (?:(?:p|pt[sn]?|punten|points) )?(?:[-–/&]|en|and) (?=\D)"
)
_NAME_AND_SCORE = re.compile(
    r"([^\d:;|][^:;|]*?)[ :=(;,|]++(?:[-–] )?([-−+]?[\d½][\d.,½]*(?: ?[a-z]{1,6})?)\)?\.?"
)
_RANK = re.compile(r"^\d\d?[.)] ")

Lines = Sequence[tuple[int, str]]


def game_lines(text: str) -> list[Row] | None:
    """Give each game a row: its title, then names and scores in turn. None for any other text."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if any(_game(line) for _number, line in lines[:2]):
        return _a_game_a_line(lines)
    return _a_player_a_line(lines)


def _a_game_a_line(lines: Lines) -> list[Row]:
    # One title alone names the text, and may differ the next time.
    has_sections = any(title_kind(line) and not _game(line) for _number, line in lines[1:])
    rows: list[Row] = []
    section = ""
    for number, line in lines:
        if cells := _game(line):
            rows.append(Row(number, [" · ".join(filter(None, (section, cells[0]))), *cells[1:]]))
        elif "," in line or (number != lines[0][0] and not _is_section(line)):
            raise at_row(number, _("Write each game like this: Table 1: An 31, Bert 28"))
        elif has_sections:
            section = tidy(line).rstrip(": ")
    return rows


def _is_section(line: str) -> bool:
    return bool(title_kind(line)) and ":" not in line.rstrip(":")


def _a_player_a_line(lines: Lines) -> list[Row] | None:
    rows: list[Row] = []
    titles: dict[str, str] = {}
    title, previous = "", -1
    for number, line in lines:
        bare = tidy(line).rstrip(":;, ")
        result = None if title_kind(bare) or line.endswith(":") else _result(_RANK.sub("", bare))
        if result and title:
            rows.append(Row(number, [title, *result]))
        elif result or re.search(r"[;|\t]", bare):
            return None
        elif (kind := title_kind(bare)) and _is_under_another(kind, titles, rows, previous):
            titles[kind] = bare
            title = " · ".join(titles.values())
        elif rows and rows[-1].number != previous:
            return None
        elif kind or line.endswith(":") or number > previous + 1:
            titles, title = {kind: bare} if kind else {}, bare
        else:
            return None
        previous = number
    return rows if rows and rows[-1].number == previous else None


def _is_under_another(
    kind: str, titles: dict[str, str], rows: Sequence[Row], previous: int
) -> bool:
    """Whether a title goes with those before it, as “Table 1” does under “Round 2”."""
    follows_a_title = not rows or rows[-1].number != previous
    return bool(titles) and (kind in list(titles)[1:] or (follows_a_title and kind not in titles))


def _game(line: str) -> list[str] | None:
    if len(line) > _LONGEST_LINE:
        return None
    titled = _TITLE.fullmatch(line)
    if titled and (results := _results(titled[2])):
        return [tidy(titled[1]), *results]
    results = _results(line)
    return ["", *results] if results and not title_kind(line) else None


def _results(text: str) -> list[str] | None:
    cells: list[str] = []
    for part in filter(None, map(tidy, _BETWEEN.split(text))):
        if not (result := _result(part)):
            return None
        # “Som” is a name too.
        if not (cells and result[0].casefold() in ("total", "totaal")):
            cells += result
    return cells if len(cells) >= 4 else None


def _result(text: str) -> tuple[str, str] | None:
    found = _NAME_AND_SCORE.fullmatch(text) if len(text) <= _LONGEST_RESULT else None
    return (found[1], found[2]) if found and (is_number(found[2]) or is_place(found[2])) else None
