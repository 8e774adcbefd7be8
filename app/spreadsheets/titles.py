"""Giving each game a title, from all that tells it apart: “Round 2 · Table 1”."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.unicode_forms import normalised
from app.spreadsheets.columns import Column, full_name
from app.spreadsheets.dates import date_key
from app.spreadsheets.headings import GAME_KINDS, is_a_time
from app.spreadsheets.layouts import Layout
from app.spreadsheets.questions import Question, Role
from app.spreadsheets.rows import Row, at_row

JOINER = " · "


class Line(NamedTuple):
    """A row of results, with what is needed to read it."""

    row: Row
    layout: Layout
    titles: tuple[str, ...]
    """Those of its sheet and its block."""


class Title(NamedTuple):
    whole: str
    short: str
    """The cell of the main column alone."""
    uncounted: str | None = None

    def numbered(self, number: int) -> "Title":
        """The title of the first, second or later game that has this one."""
        whole = f"{self.whole} ({number})" if number > 1 else self.whole
        return Title(whole if self.whole else str(number), self.short, self.whole)


@lru_cache(maxsize=256)
def title_key(title: str) -> tuple[str, ...]:
    """The parts of a title, in a form that does not depend on how they were typed."""
    parts = normalised("NFKC", title).casefold().replace("’", "'").split(JOINER)
    return tuple(date_key(part) or part for part in parts)


def titles_of(lines: Sequence[Line], ignored: Sequence[str] = ()) -> list[Title]:
    """Give each line the title of its game. An empty cell continues the one above it."""
    written_out = _written_out(lines)
    titles: list[Title] = []
    above: dict[str, str] = {}
    uses: Counter[tuple[str, ...]] = Counter()
    for at, line in enumerate(lines):
        if at and line.titles != lines[at - 1].titles:
            above = {}
        columns = [column for column in line.layout.games if column.name not in ignored]
        cells = above = _continued(line, columns, above, written_out)
        is_alone = len(columns) + len(line.titles) == 1 and not line.layout.by_game
        parts = [*line.titles]
        parts += [_part(c, cells[c.name], is_alone) for c in columns if cells[c.name]]
        if not parts and not (line.layout.has_a_game_a_row or line.layout.by_game):
            raise _no_game(line)
        main = _main(columns)
        title = Title(JOINER.join(parts), cells[main.name] if main else "")
        if line.layout.has_a_game_a_row:
            uses[key := title_key(title.whole)] += 1
            title = title.numbered(uses[key])
        titles.append(title)
    return titles


def columns_about_players(lines: Sequence[Line]) -> list[str]:
    """Find the columns that were taken for the game's, but differ from player to player.

    Such are a row's number, or the day on which each player sent in their score.
    """
    lines = [line for line in lines if not (line.layout.has_a_game_a_row or line.layout.by_game)]
    optional: dict[str, Column] = {}
    for layout in dict.fromkeys(line.layout for line in lines):
        main = _main(layout.games)
        optional |= {c.name: c for c in layout.games if c != main and _may_be_personal(c)}
    ignored = list(optional)
    if not optional:
        return []
    sizes = _sizes(lines, ignored)
    for name, column in optional.items():
        split = _sizes(lines, [other for other in ignored if other != name])
        lone = [size for size in split.values() if size == 1]
        if len(lone) <= sum(size == 1 for size in sizes.values()):
            if len(split) > len(sizes) and _is_doubtful(column, lines, ignored):
                why = _("Does the column “{name}” tell games apart?", name=name)
                raise Question(why, "column", [Role.GAME, Role.IGNORED], name)
            ignored.remove(name)
            sizes = split
        elif len(lone) < len(split) and column.kind not in ("serial", ""):
            why = _(
                "Does the column “{name}” tell games apart? If so, a game has only one player.",
                name=name,
            )
            raise Question(why, "column", [Role.GAME, Role.IGNORED], name)
    return ignored


def _is_doubtful(column: Column, lines: Sequence[Line], ignored: Sequence[str]) -> bool:
    """Whether the games make sense without this column, whose cells may be about the players."""
    games = [title_key(title.whole) for title in titles_of(lines, ignored)]
    names = [full_name(line.row, line.layout.names[0]).casefold() for line in lines]
    if column.kind == "date" or len(set(zip(games, names, strict=True))) < len(lines):
        return False
    split = titles_of(lines, [name for name in ignored if name != column.name])
    runs = [title for title, _run in groupby(title_key(title.whole) for title in split)]
    return len(runs) > len(set(runs)) or is_a_time(column.heading)


def _may_be_personal(column: Column) -> bool:
    return not column.is_chosen and column.kind not in ("table", "round")


def _sizes(lines: Sequence[Line], ignored: Sequence[str]) -> Counter[tuple[str, ...]]:
    return Counter(title_key(title.whole) for title in titles_of(lines, ignored))


def _main(columns: Sequence[Column]) -> Column | None:
    """The column that names a game best."""
    return min(columns, key=lambda c: [*GAME_KINDS, c.kind].index(c.kind), default=None)


def _written_out(lines: Sequence[Line]) -> set[str]:
    """Find the columns that repeat a cell in the next row, and so have no merged cells."""
    return {
        column.name
        for one, other in pairwise(lines)
        if one.layout is other.layout and one.titles == other.titles
        for column in one.layout.games
        if (cell := one.row.cell(column.position)) and cell == other.row.cell(column.position)
    }


def _continued(
    line: Line, columns: Sequence[Column], above: dict[str, str], written_out: set[str]
) -> dict[str, str]:
    """The line's cells about the game, with the empty ones filled in from above."""
    # Game 1 is still game 1 when saved as 1.00.
    cells = {
        column.name: re.sub(r"^(\d+)[.,]0+$", r"\1", line.row.cell(column.position))
        for column in columns
    }
    goes_on = not line.layout.has_a_game_a_row and all(
        cell.casefold() in ("", above.get(name, "").casefold()) for name, cell in cells.items()
    )
    main = _main(columns)
    if goes_on and main and main.name in written_out and not any(cells.values()):
        raise _no_game(line)
    return {
        name: cell or (above.get(name, "") if goes_on or name not in written_out else "")
        for name, cell in cells.items()
    }


def _part(column: Column, cell: str, is_alone: bool) -> str:
    """Put the heading before a cell that says too little among others: “Table 1” for “1”."""
    is_bare = cell.isdecimal() or len(cell) == 1
    heading = column.heading[:20].rstrip(": ")
    return f"{heading} {cell}".strip() if is_bare and not is_alone else cell


def _no_game(line: Line) -> Refusal:
    if not any(entry.player for entry in line.layout.entries(line.row)):
        return at_row(line.row.number, _("The player is missing."))
    if line.layout.games:
        return at_row(line.row.number, _("The game is missing."))
    why = _(
        "Which column tells the games apart? If none does, put the game’s name above the table."
    )
    return Question(why, "column", [Role.GAME])
