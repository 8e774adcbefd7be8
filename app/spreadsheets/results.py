"""Reading a table of results: a game, a player and a score in each row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import fsum, isclose

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.spreadsheets.cells import SEPARATORS, rows_of, without_hint
from app.spreadsheets.columns import Columns, by_content, by_heading, missing_headings
from app.spreadsheets.decoding import as_text
from app.spreadsheets.rows import ResultRow, Row, at_row
from app.spreadsheets.scores import is_number, read_score

MOST_ROWS = 5000
_MOST_TITLE_ROWS = 30

_TOTAL = re.compile(r"\b((sub|eind)?tota(a?l|len|ls)|sum|som|average|gemiddelde?)\b", re.IGNORECASE)
_LIKE_A_RESULT = re.compile(r"[;,| ].*[;,| ]-?\d{1,3}([.,]\d+)?$")
_RULE = re.compile(r"[-=_:+ ]+|```\w*")


def read_results(raw: bytes | str) -> list[ResultRow]:
    """Read results from a file (bytes), which needs a header, or from text, which may lack one."""
    text = without_hint(as_text(raw))
    if not text.strip():
        raise _no_results()
    table = _with_header(text) or (_without_header(text) if isinstance(raw, str) else None)
    if table is None:
        raise _no_header(text)
    columns, rows = table
    results = list(_results(columns, _without_footnotes(rows)))
    if not results:
        raise _no_results()
    if len(results) > MOST_ROWS:
        raise _too_many()
    return _with_games_filled_in(results)


def _with_header(text: str) -> tuple[Columns, list[Row]] | None:
    for separator in SEPARATORS:
        top = _top(text, separator)
        for place, row in enumerate(top):
            if columns := by_heading(row):
                for above in top[:place]:
                    if _is_result(above, columns):
                        raise at_row(above.number, _("This result stands above the header."))
                return columns, _all_rows(text, separator)[place + 1 :]
    return None


def _without_header(text: str) -> tuple[Columns, list[Row]] | None:
    for separator in SEPARATORS:
        if any(len(row.filled) == 3 for row in _top(text, separator)[:1]):
            rows = _all_rows(text, separator)
            columns = by_content(rows)
            return (columns, rows) if columns else None
    return None


def _top(text: str, separator: str) -> list[Row]:
    """Read the first rows, up to any broken quotes, which a wrong separator may cause."""
    top: list[Row] = []
    with suppress(Refusal):
        top.extend(islice(rows_of(text, separator), _MOST_TITLE_ROWS))
    return top


def _all_rows(text: str, separator: str) -> list[Row]:
    # With room for titles and totals.
    rows = list(islice(rows_of(text, separator), 2 * MOST_ROWS))
    if len(rows) == 2 * MOST_ROWS:
        raise _too_many()
    return rows


def _is_result(row: Row, columns: Columns) -> bool:
    return bool(row.cell(columns.game) and row.cell(columns.player)) and is_number(
        row.cell(columns.score)
    )


def _without_footnotes(rows: Sequence[Row]) -> Sequence[Row]:
    """Drop lone cells that stand apart below the table, unless one reads like a result."""
    for place in range(len(rows) - 1, 0, -1):
        first, *others = rows[place].filled
        if others or _LIKE_A_RESULT.search(first[-200:]):
            break
        if rows[place].number > rows[place - 1].number + 1:
            return rows[:place]
    return rows


def _results(columns: Columns, rows: Sequence[Row]) -> Iterator[ResultRow]:
    scores: list[float] = []
    sittings: dict[tuple[str, int], str] = {}
    for row in rows:
        if again := by_heading(row):
            columns = again
        elif not (_is_remark(row) or _is_total(row, columns, scores)):
            try:
                result = _result(row, columns)
                _check_sitting(row, columns, sittings)
            except Refusal as refusal:
                raise at_row(row.number, refusal.reason) from None
            scores.append(result.score)
            yield result


def _is_remark(row: Row) -> bool:
    is_comment = len(row.filled) == 1 and row.cell(0).startswith("# ")
    return is_comment or all(map(_RULE.fullmatch, row.filled))


def _is_total(row: Row, columns: Columns, scores: Sequence[float]) -> bool:
    game, player, score = row.cell(columns.game), row.cell(columns.player), row.cell(columns.score)
    if not (game and player) and any(_TOTAL.fullmatch(cell.rstrip(":")) for cell in row.filled):
        return True
    # “Table 1 total”, or no label at all: then the sum must show that nobody's score is dropped.
    is_labelled = _TOTAL.fullmatch(player.rstrip(":")) or (not player and _TOTAL.search(game))
    if not (is_labelled or not (game or player)):
        return False
    with suppress(Refusal):
        total = read_score(score)
        counts = [*range(2, min(len(scores), 26) + 1), len(scores)]
        return any(isclose(total, fsum(scores[-count:])) for count in counts)
    return False


def _result(row: Row, columns: Columns) -> ResultRow:
    if columns.header and _overflows(row, columns.header, columns.score):
        raise Refusal(
            _(
                "There are more cells than headings. "
                "Put a name or score with a comma in it between quotation marks."
            )
        )
    game, player = row.cell(columns.game), row.cell(columns.player)
    if not player:
        raise Refusal(_("The player is missing."))
    if "\ufffd" in game + player:
        damaged = game if "\ufffd" in game else player
        raise Refusal(
            _("A letter in “{text}” was lost in saving. Type it again.", text=damaged[:80])
        )
    game = re.sub(r"^(\d+)[.,]0+$", r"\1", game)  # Game 1 is still game 1 when saved as 1.00.
    return ResultRow(row.number, game, player, read_score(row.cell(columns.score)))


def _overflows(row: Row, header: Row, score: int) -> bool:
    """Whether the row spills past its headings, as when a comma cuts “12,5” in two."""
    beyond = row.cells[len(header.cells) :]
    if row.cell(score + 1).isdigit() and (beyond or not header.cell(score + 1)):
        return any(beyond) or row.cell(score).lstrip("-").isdigit()
    return any(beyond)


def _check_sitting(row: Row, columns: Columns, seen: dict[tuple[str, int], str]) -> None:
    """Refuse a game at two tables or in two rounds: its column may only say what was played."""
    game = row.cell(columns.game)
    for column in columns.sittings() if game else ():
        here = row.cell(column).casefold()
        if columns.header and here and seen.setdefault((game.casefold(), column), here) != here:
            raise Refusal(
                _(
                    "“{game}” has more than one “{heading}”. Give each game a name of its own.",
                    game=game[:80],
                    heading=columns.header.cell(column),
                )
            )


def _with_games_filled_in(results: Sequence[ResultRow]) -> list[ResultRow]:
    """Fill in games left blank by merged cells. If any game is repeated, a blank is refused."""
    named = [result.game.casefold() for result in results if result.game]
    is_merged = len(set(named)) == len(named)
    filled: list[ResultRow] = []
    for result in results:
        if not result.game and not (is_merged and filled):
            raise at_row(result.number, _("The game is missing."))
        filled.append(result._replace(game=result.game or filled[-1].game))
    return filled


def _no_header(text: str) -> Refusal:
    rows = [row for separator in SEPARATORS[:4] for row in _top(text, separator)]
    nearest = min(rows, key=lambda row: len(missing_headings(row)), default=None)
    if nearest and len(missing := missing_headings(nearest)) == 1:
        words = {"game": _("Game"), "player": _("Player"), "score": _("Score")}
        why = _("The header has no column “{heading}”.", heading=words[missing[0]])
        return at_row(nearest.number, why)
    why = _("It is not clear which column is which. Put a header above them: game, player, score.")
    return at_row(rows[0].number if rows else 1, why)


def _no_results() -> Refusal:
    return Refusal(_("There are no results in this."))


def _too_many() -> Refusal:
    return Refusal(_("This has more than {most} rows. Import it in parts.", most=float(MOST_ROWS)))
