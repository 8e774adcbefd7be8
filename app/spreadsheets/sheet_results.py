"""Reading the results in one sheet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.spreadsheets.blocks import Block, blocks_of, check_nothing_is_above
from app.spreadsheets.cells import without_hint
from app.spreadsheets.columns import MOST_COLUMNS, Column, having
from app.spreadsheets.headings import named_player
from app.spreadsheets.layouts import Entry, Layout
from app.spreadsheets.places import check_places, may_be_places
from app.spreadsheets.questions import Answers, Question, Role
from app.spreadsheets.repeats import with_repeats_settled
from app.spreadsheets.rows import ResultRow, Row, at_row
from app.spreadsheets.scores import is_absent, is_number, is_place, read_place, read_score
from app.spreadsheets.tables import MOST_ROWS, Table, find_table, is_like_a_result, too_many_rows
from app.spreadsheets.titles import JOINER, Line, Title, columns_about_players, titles_of
from app.spreadsheets.totals import Totals

_ERROR = re.compile(r"#(REF!|N/A|N/B|VALUE!|WAARDE!|VERW!|NAME\?|NAAM\?|DIV/0!|ERROR!)")
_LIKE_A_SCORE = re.compile(r".{0,8}\d.{0,10}|nan|inf", re.IGNORECASE)
MOST_RESULTS = 4 * MOST_ROWS


@dataclass
class SheetReader:
    """Reads one sheet. What it has found out about the columns stays after a refusal."""

    answers: Answers
    titles: tuple[str, ...] = ()
    """What goes before the title of each of its games."""
    columns: dict[str, Column] = field(default_factory=dict)
    unplayed: list[int] = field(default_factory=list)
    """The rows of games that have no results yet."""

    def read(self, text: str) -> list[ResultRow]:
        table = find_table(without_hint(text))
        blocks = blocks_of(table, self.answers.columns)
        for block in blocks:
            self.columns |= {c.name: c for c in block.columns if c.name not in self.columns}
        if len(self.columns) > MOST_COLUMNS:
            raise Refusal(_("There are more than {most} columns.", most=MOST_COLUMNS))
        if not any(block.rows for block in blocks):
            return []
        if not table.header and not table.roles and not self.answers.columns:
            why = _(
                "It is not clear which column is which. Put a header above them: "
                "game, player, score."
            )
            raise Question(at_row(table.rows[0].number, why).reason, "column")
        check_nothing_is_above(table, blocks[0].columns)
        lines = list(self._lines(table, blocks))
        if len(lines) > MOST_ROWS:
            raise too_many_rows()
        ignored = columns_about_players(lines)
        for name in ignored:
            self.columns[name] = self.columns[name]._replace(role=Role.IGNORED)
        titles = titles_of(lines, ignored)
        if lines and lines[0].layout.by_player:
            self._check_players_are_named(lines, titles)
        elif lines and not lines[0].layout.by_game:
            titles = with_repeats_settled(lines, titles, self.answers.repeats)
        return self._results(lines, titles)

    def _lines(self, table: Table, blocks: Sequence[Block]) -> Iterator[Line]:
        totals = Totals()
        layouts: dict[int, Layout] = {}
        for block in blocks:
            if id(block.columns) not in layouts:
                layouts[id(block.columns)] = Layout(block.columns)
            layout = layouts[id(block.columns)]
            for row in block.rows:
                if totals.is_total(row, layout):
                    continue
                if block.header:
                    _check_width(row, block.header, layout, table.is_spaced)
                yield Line(row, layout, (*self.titles, *block.titles))

    def _check_players_are_named(self, lines: Sequence[Line], titles: Sequence[Title]) -> None:
        """Ask about a column that casts doubt on reading each heading as a player's name."""
        ignored = having(list(self.columns.values()), Role.IGNORED)
        unknown = [column for column in ignored if not (column.kind or column.is_chosen)]
        for column in (column for column in unknown if named_player(column.heading)):
            if any(_LIKE_A_SCORE.fullmatch(line.row.cell(column.position)) for line in lines):
                raise _what_is_in(column, Role.PLAYER_SCORES, Role.IGNORED)
        if all(title.short and title.whole == title.uncounted for title in titles):
            return
        first = lines[0].layout.by_player[0]
        cells = [line.row.cell(first.position) for line in lines]
        counts_rows = cells[1:] and cells == [str(n + 1) for n in range(len(cells))]
        if counts_rows and not (first.position or first.is_chosen):
            raise _what_is_in(first, Role.GAME, Role.PLAYER_SCORES)
        for column in (column for column in unknown if not is_number(column.example)):
            if all(line.row.cell(column.position) for line in lines):
                raise _what_is_in(column, Role.GAME, Role.PLAYER, Role.IGNORED)

    def _results(self, lines: Sequence[Line], titles: Sequence[Title]) -> list[ResultRow]:
        results: list[ResultRow] = []
        _check_listed_once(lines, titles)
        for line, title in zip(lines, titles, strict=True):
            try:
                entries = self._entries(line)
                results += [self._result(line, title, entry) for entry in entries]
            except Refusal as refusal:
                raise at_row(line.row.number, refusal.reason) from None
            if len(results) > MOST_RESULTS:
                raise too_many_rows()
        columns = list(self.columns.values())
        if self._may_ask_about_numbers(columns) and may_be_places(results):
            why = _("Are these numbers places, where 1 wins, or scores, where the highest wins?")
            raise Question(why, "numbers", ["places", "scores"])
        check_places(results, next(iter(having(columns, Role.PLACE)), None))
        return results

    def _entries(self, line: Line) -> list[Entry]:
        row, entries = line.row, list(line.layout.entries(line.row))
        has_results = any(not is_absent(entry.score + entry.place) for entry in entries)
        if line.layout.has_a_game_a_row and not has_results:
            if len(row.filled) == 1 and is_like_a_result(row.filled[0]):
                raise Refusal(_("The player is missing."))
            self.unplayed.append(row.number)
            return []
        return entries

    def _result(self, line: Line, title: Title, entry: Entry) -> ResultRow:
        game = JOINER.join(filter(None, (title.whole, entry.game)))
        if not entry.player:
            raise Refusal(_("The player is missing."))
        for text in (game, entry.player):
            if "\ufffd" in text:
                why = _("A letter in “{text}” was lost in saving. Type it again.", text=text[:80])
                raise Refusal(why)
            if _ERROR.search(text):
                raise Refusal(_("“{text}” comes from a formula without a result.", text=text[:80]))
        score, place = entry.score, entry.place
        is_ordinal = is_place(score) and not is_number(score) and score[0].isdigit()
        if not line.layout.places and (self.answers.numbers == "places" or is_ordinal):
            score, place = "", score or place
        if place and is_absent(score):
            score = ""
        # Beside a score, “DNF” is only a remark: `check_places` sees whether a place is needed.
        has_place = is_place(place) or (not score and (place or not line.layout.scores))
        return ResultRow(
            line.row.number,
            game,
            entry.player,
            read_score(score) if score or not has_place else None,
            read_place(place) if has_place else None,
            entry.game or title.short,
            entry.short_player,
            uncounted_game=title.uncounted if line.layout.has_a_game_a_row else None,
        )

    def _may_ask_about_numbers(self, columns: Sequence[Column]) -> bool:
        """Whether nothing says that the numbers are scores."""
        if self.answers.numbers or having(columns, Role.PLACE, Role.FINISHER, Role.WINNER):
            return False
        said = ("score", "points", "side_score", "total")
        return not any(c.is_chosen or c.kind in said for c in having(columns, Role.SCORE))


def _what_is_in(column: Column, *options: Role) -> Question:
    why = _("What is in the column “{name}”?", name=column.name)
    return Question(why, "column", options, column.name)


def _check_listed_once(lines: Sequence[Line], titles: Sequence[Title]) -> None:
    """Refuse a table that has each game from both sides, which would count it twice."""
    met: set[tuple[object, ...]] = set()
    for line, title in zip(lines, titles, strict=True):
        layout = line.layout
        is_doubled = bool(title.short) and any(title.short == e.heading for e in layout.by_player)
        if [columns[0].kind for columns in layout.names] in (["player", "side"], ["name", "side"]):
            with suppress(Refusal):  # Reading the results names that mistake.
                entries = list(layout.entries(line.row))
                is_doubled = bool(entries) and (title.uncounted, *entries[::-1]) in met
                met.add((title.uncounted, *entries))
        if is_doubled:
            why = _("This table has each game from both sides. List each once.")
            raise at_row(line.row.number, why)


def _check_width(row: Row, header: Row, layout: Layout, is_spaced: bool) -> None:
    """Refuse a row whose cells may have slipped to another column."""
    beyond = row.cells[len(header.cells) :]
    if any(beyond) or any(_is_cut(row, header, score.position) for score in layout.scores):
        why = _(
            "There are more cells than headings. "
            "Put a name or score with a comma in it between quotation marks."
        )
        raise at_row(row.number, why)
    by_heading = layout.by_player or layout.by_game
    if is_spaced and by_heading and 1 < len(row.filled) < len(header.filled):
        why = _("There are fewer cells than headings. Put a dash where someone did not play.")
        raise at_row(row.number, why)


def _is_cut(row: Row, header: Row, score: int) -> bool:
    """Whether a comma has cut a score such as “12,5” in two."""
    has_spilt = len(row.cells) > len(header.cells) or not header.cell(score + 1)
    return has_spilt and row.cell(score + 1).isdigit() and row.cell(score).lstrip("-").isdigit()
