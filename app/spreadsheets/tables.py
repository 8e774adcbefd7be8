"""Finding the table in a text: its separator, its headers, and the titles between its parts."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.spreadsheets.cells import SEPARATORS, rows_of
from app.spreadsheets.columns import MOST_COLUMNS
from app.spreadsheets.game_lines import game_lines
from app.spreadsheets.guessing import Header, Roles, by_content, by_heading, is_complete, name_roles
from app.spreadsheets.headings import meaning
from app.spreadsheets.questions import Role
from app.spreadsheets.rows import Row, at_row
from app.spreadsheets.scores import is_number

MOST_ROWS = 5000
_MOST_TITLE_ROWS = 30
_MOST_LINES = 4 * MOST_ROWS  # With room for titles, totals and empty lines.
_LONGEST_LINE = 50_000

_LIKE_A_RESULT = re.compile(r"[;,| ].*[;,| ]-?\d{1,3}([.,]\d+)?$")
_RULE = re.compile(r"[-=_:+ ]+|```\w*")


@dataclass
class Table:
    header: Row | None
    rows: Sequence[Row]
    """Those below the header, with any titles and further headers."""
    above: Sequence[Row] = ()
    roles: Roles = field(default_factory=dict)
    """What its columns seem to be, if it has no header to say so."""
    is_spaced: bool = False
    """Whether spaces separate the cells, so that an empty cell cannot be seen."""


def find_table(text: str) -> Table:
    text = _without_empty_end(text)
    _check_size(text)
    tops = {separator: _top(text, separator) for separator in SEPARATORS}
    candidates = [(sep, at, row) for sep, top in tops.items() for at, row in enumerate(top)]
    for separator, at, row in candidates:
        if Header(row).is_usual:
            return _below(row, at, text, separator)
    for separator, at, row in candidates:
        below = tops[separator][at + 1 :]
        is_cut = separator == " " and below and len(row.cells) > len(below[0].cells)
        if _heads_results(header := _rejoined(row) if is_cut else row, below):
            return _below(header, at, text, separator)
    if text.count("\n") < 2 * MOST_ROWS and (lines := game_lines(text)):
        width = max(len(row.cells) for row in lines)
        roles = {at: Role.PLAYER if at % 2 else Role.SCORE for at in range(1, width)}
        return Table(None, lines, roles=roles | {0: Role.GAME})
    return _unclear_table(text, tops)


def has_results(text: str) -> bool:
    """Whether a text seems to be a table of results, right or wrong."""
    try:
        table = find_table(text)
    except Refusal:
        return True
    roles = by_heading(table.header, table.rows) if table.header else table.roles
    return bool(table.rows) and is_complete(roles.values())


def is_like_a_result(cell: str) -> bool:
    """Whether a cell reads like a whole row that was typed with another separator."""
    return _LIKE_A_RESULT.search(cell[-200:]) is not None


def too_many_rows() -> Refusal:
    return Refusal(_("This has more than {most} rows. Import it in parts.", most=float(MOST_ROWS)))


def _without_empty_end(text: str) -> str:
    """Drop the empty rows below a table, of which a spreadsheet can export thousands."""
    end = text.find("\n", len(text.rstrip(" \t\n,;|")))
    return text if end < 0 else text[:end]


def _check_size(text: str) -> None:
    """Refuse what is far too long or wide, before it is cut at each separator in turn."""
    if text.count("\n") >= _MOST_LINES:
        raise too_many_rows()
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > _LONGEST_LINE:
            most = float(_LONGEST_LINE)
            raise at_row(number, _("There are more than {most} characters.", most=most))


def _heads_results(row: Row, below: Sequence[Row]) -> bool:
    if len(row.filled) < 2 or any(map(is_number, row.filled)):
        return False
    rows = [each for each in below if len(each.filled) > 1 and not _is_remark(each)]
    # Any words may be names, as in a title that is cut at its spaces: so numbers must follow.
    may_be_names = rows and _has_digit("".join(rows[0].cells)) and not _is_headed(rows[0])
    if not may_be_names and not any(meaning(cell).kind for cell in row.filled):
        return False
    roles = by_heading(row, below)
    if not (names := [at for at, role in roles.items() if role == Role.PLAYER_SCORES]):
        return is_complete(roles.values())
    has_numbers = (sum(_has_digit(each.cell(at)) for at in names) > 1 for each in rows)
    return bool(may_be_names) and any(has_numbers)


def _has_digit(text: str) -> bool:
    return re.search(r"[\d½]", text) is not None


def _is_headed(row: Row) -> bool:
    """Whether a row has several known headings."""
    kinds = {meaning(cell).kind for cell in row.filled} - {"", "finisher"}
    return len(kinds) > 1 and not any(map(is_number, row.filled))


def _unclear_table(text: str, tops: dict[str, list[Row]]) -> Table:
    """Take the first separator that gives several cells, with a header if there seems to be one."""
    for separator, top in tops.items():
        for at, row in enumerate(top):
            if _is_headed(row):
                return _below(row, at, text, separator)
        if top and len(top[0].filled) > 2:
            is_named = bool(name_roles(Header(top[0])))
            if top[1:] and (is_named or not _has_digit("".join(top[0].cells))):
                return _below(top[0], 0, text, separator)
            rows = _without_remarks(_all_rows(text, separator))
            return Table(None, rows, (), by_content(rows), separator.startswith(" "))
    widest = max(SEPARATORS[:4], key=lambda sep: sum(len(row.cells) for row in tops[sep]))
    return Table(None, _all_rows(text, widest))


def _below(header: Row, at: int, text: str, separator: str) -> Table:
    rows = _all_rows(text, separator)
    below = _without_remarks(rows[at + 1 :])
    if separator == " " and header != rows[at]:
        below = [
            header._replace(number=r.number) if r.cells == rows[at].cells else r for r in below
        ]
    return Table(header, below, rows[:at], is_spaced=separator.startswith(" "))


def _rejoined(row: Row) -> Row:
    """Put headings such as “Player 1” together again, after they were cut at each space."""
    cells: list[str] = []
    for cell in row.cells:
        if cells and meaning(f"{cells[-1]} {cell}").kind not in ("", "side_score"):
            cells[-1] += f" {cell}"
        else:
            cells.append(cell)
    return Row(row.number, cells)


def _top(text: str, separator: str) -> list[Row]:
    """Read the first rows, up to any broken quotes, which a wrong separator may cause."""
    top: list[Row] = []
    with suppress(Refusal):
        top.extend(islice(_narrow_rows(text, separator), _MOST_TITLE_ROWS))
    return top


def _all_rows(text: str, separator: str) -> list[Row]:
    # With room for titles and totals.
    rows = list(islice(_narrow_rows(text, separator), 2 * MOST_ROWS))
    if len(rows) == 2 * MOST_ROWS:
        raise too_many_rows()
    return rows


def _narrow_rows(text: str, separator: str) -> Iterator[Row]:
    previous = 0
    for row in rows_of(text, separator):
        if any(row.cells[MOST_COLUMNS:]):
            raise at_row(row.number, _("There are more than {most} columns.", most=MOST_COLUMNS))
        yield Row(row.number, row.cells[:MOST_COLUMNS], row.number > previous + 1)
        previous = row.number


def _without_remarks(rows: Sequence[Row]) -> list[Row]:
    return [row for row in _without_footnotes(rows) if not _is_remark(row)]


def _without_footnotes(rows: Sequence[Row]) -> Sequence[Row]:
    """Drop lone cells that stand apart below the table, unless one reads like a result."""
    for place in range(len(rows) - 1, 0, -1):
        first, *others = rows[place].filled
        if others or is_like_a_result(first):
            break
        if rows[place].is_after_gap:
            return rows[:place]
    return rows


def _is_remark(row: Row) -> bool:
    is_comment = len(row.filled) == 1 and row.cell(0).startswith("# ")
    return is_comment or all(map(_RULE.fullmatch, row.filled))
