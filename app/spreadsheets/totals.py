"""Recognising the rows that only add up other rows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import fsum, isclose

from app.engine.refusals import Refusal
from app.engine.scores import MOST_PLAYERS
from app.spreadsheets.columns import full_name
from app.spreadsheets.headings import meaning
from app.spreadsheets.layouts import Layout
from app.spreadsheets.rows import Row
from app.spreadsheets.scores import is_number, read_score

_TOTAL = re.compile(r"\b((sub|eind)?tota(a?l|len|ls)|sum|som|average|gemiddelde?)\b", re.IGNORECASE)
# What a heading means, if it labels a figure about all games.
_SUMMARIES = ("total", "points", "score", "place", "other")


class Totals:
    """Goes through a table's rows in order, and keeps the scores that a total may add up."""

    def __init__(self) -> None:
        self._scores: list[float] = []
        self._sum = 0.0

    def is_total(self, row: Row, layout: Layout) -> bool:
        scores = list(_scores(row, layout))
        is_total = self._adds_up(row, layout, fsum(scores) if scores else None)
        if scores and not is_total:
            self._scores.append(fsum(scores))
            self._sum += self._scores[-1]
        return is_total

    def _adds_up(self, row: Row, layout: Layout, total: float | None) -> bool:
        games = [row.cell(column.position) for column in layout.games]
        game = " ".join(games).strip()
        player = full_name(row, layout.names[0]) if layout.names else ""
        is_whole = player and games and all(games)
        # “Som” is a name too.
        labels = [player, *games] if player and not is_number(player) else row.filled
        if not is_whole and player.casefold() != "som" and any(map(_is_label, labels)):
            return True
        if layout.by_player and self._scores and meaning(game) in [(k, False) for k in _SUMMARIES]:
            return True
        # “Table 1 total”, or no label at all: then the sum must show that no score is dropped.
        is_labelled = _is_label(player) or (not player and _TOTAL.search(game))
        if total is None or not (is_labelled or not (game or player)):
            return False
        if layout.by_player and not is_labelled:
            return bool(layout.games) and len(self._scores) > 1 and isclose(total, self._sum)
        counts = range(2, min(len(self._scores), MOST_PLAYERS) + 1)
        sums = (self._sum, *(fsum(self._scores[-count:]) for count in counts))
        return any(isclose(total, each, abs_tol=1e-6) for each in sums)


def _is_label(cell: str) -> bool:
    return _TOTAL.fullmatch(cell.rstrip(":")) is not None


def _scores(row: Row, layout: Layout) -> Iterator[float]:
    for column in (*layout.scores, *layout.by_player, *layout.by_game):
        if cell := row.cell(column.position):
            with suppress(Refusal):
                yield read_score(cell)
