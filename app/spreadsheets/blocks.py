"""Cutting a table into blocks, at each repeated header and each title such as “Round 2”."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.spreadsheets.columns import Column, columns_of, having
from app.spreadsheets.guessing import Header, by_heading
from app.spreadsheets.headings import GAME_KINDS, meaning, title_kind
from app.spreadsheets.questions import Role
from app.spreadsheets.rows import Row, at_row
from app.spreadsheets.scores import is_number
from app.spreadsheets.tables import Table, is_like_a_result

_MOST_HEADERS = 300


@dataclass
class Block:
    header: Row | None
    titles: tuple[str, ...]
    """The titles that it stands under."""
    rows: list[Row]
    columns: list[Column]


def blocks_of(table: Table, chosen: Mapping[str, Role]) -> list[Block]:
    if (header := table.header) is None:
        rows = list(table.rows)
        return [Block(None, (), rows, columns_of(None, rows, table.roles, chosen))]
    blocks = _cut(_with_titles_whole(table, header), header)
    # Blocks under the same header are one table to guess from.
    rows_under: dict[tuple[str, ...], list[Row]] = {}
    for block in blocks:
        rows_under.setdefault(_headings(block), []).extend(block.rows)
    if len(rows_under) > _MOST_HEADERS:
        why = _("This has more than {most} headers. Import it in parts.", most=_MOST_HEADERS)
        raise Refusal(why)
    columns = {}
    for headings, rows in rows_under.items():
        header = Row(0, list(headings))
        columns[headings] = columns_of(header, rows, by_heading(header, rows), chosen)
    for block in blocks:
        block.columns = columns[_headings(block)]
    return blocks


def check_nothing_is_above(table: Table, columns: Sequence[Column]) -> None:
    names = having(columns, Role.GAME, Role.PLAYER, Role.LAST_NAME)
    scores = having(columns, Role.SCORE, Role.PLACE, Role.PLAYER_SCORES)
    for row in table.above:
        is_named = sum(bool(row.cell(column.position)) for column in names)
        numbers = sum(is_number(row.cell(column.position)) for column in scores)
        if is_named and numbers and is_named + numbers > 2:
            raise at_row(row.number, _("This result stands above the header."))


def _with_titles_whole(table: Table, header: Row) -> Table:
    """Make one cell of a title in two: “Round 2” cut at its space, or with a date beside it."""

    def whole(row: Row, following: Row) -> Row:
        if len(row.filled) == 2 and title_kind(title := " ".join(row.filled)):
            is_dated = all(map(title_kind, row.filled)) and _is_header(following, header)
            if is_dated or table.is_spaced:
                return row._replace(cells=[title])
        return row

    rows = [whole(*pair) for pair in pairwise([*table.rows, Row(0, [])])]
    return replace(table, rows=rows, above=[whole(row, header) for row in table.above])


def _headings(block: Block) -> tuple[str, ...]:
    return tuple(block.header.cells if block.header else ())


def _cut(table: Table, header: Row) -> list[Block]:
    rows = table.rows
    breaks = {at: "header" for at, row in enumerate(rows) if _is_header(row, header)}
    names = Header(header).every("player", "name", "member", "first_name", "last_name")
    for at in range(len(rows) - 2, -1, -1):
        row = rows[at]
        may_be_a_player = any(map(row.cell, names)) and not row.is_after_gap
        if _is_title(row, rows[at + 1], at + 1 in breaks and not may_be_a_player):
            breaks[at] = "title"
    kinds = {title_kind(rows[at].filled[0]) for at, what in breaks.items() if what == "title"}
    titles = _titles_above(table, kinds)
    blocks: list[Block] = []
    for at, row in enumerate(rows):
        if breaks.get(at) == "header":
            header = row
        elif at in breaks:
            titles[title_kind(row.filled[0])] = row.filled[0].rstrip(": ")
        elif blocks and at - 1 not in breaks:
            blocks[-1].rows.append(row)
        else:
            blocks.append(Block(header, tuple(titles.values()), [row], []))
    return blocks


def _titles_above(table: Table, kinds_below: set[str]) -> dict[str, str]:
    """The titles above the header that name games.

    A title that no later one takes over from names the file, and may differ the next time.
    """
    lone = [row.filled[0] for row in table.above if len(row.filled) == 1]
    titles = {title_kind(title): title.rstrip(": ") for title in lone}
    if table.header and not Header(table.header).every(*GAME_KINDS) and not kinds_below:
        return {kind: title for kind, title in titles.items() if kind} or titles
    return {kind: title for kind, title in titles.items() if kind in kinds_below}


def _is_header(row: Row, first: Row) -> bool:
    if row.cells == first.cells or Header(row).is_usual:
        return True
    # Another evening has other players, after the same “Date” or “Game”.
    pairs = zip(row.cells, first.cells, strict=False)
    return (
        len(row.filled) > 2
        and any(one == other and meaning(one).kind in GAME_KINDS for one, other in pairs)
        and not any(map(is_number, row.filled))
    )


def _is_title(row: Row, following: Row, is_above_header: bool) -> bool:
    if len(row.filled) > 1:
        return False
    (cell,) = row.filled
    if not (kind := title_kind(cell)):
        return is_above_header and not is_like_a_result(cell)
    # Above its like, it is a game without results.
    return is_above_header or title_kind(following.cell(row.cells.index(cell))) != kind
