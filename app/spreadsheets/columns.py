"""Which column holds what: by its heading, or else by what is in it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from app.engine.phrase import _
from app.spreadsheets.rows import Row, at_row
from app.spreadsheets.scores import is_number

# The second choice counts only without the first: beside “score”, “points” are the league's.
_HEADINGS = {
    "game": (
        "game spel partij gameid gamename spelnaam spelnr spelnummer",
        "match wedstrijd table tafel",
    ),
    "player": ("player speler playername spelernaam spelersnaam", "name naam deelnemer"),
    "score": ("score scores eindscore finalscore", "points punten"),
}
_SITTINGS = ("table", "tafel", "round", "ronde", "speeldag")


class Columns(NamedTuple):
    game: int
    player: int
    score: int
    header: Row | None = None

    def sittings(self) -> list[int]:
        """Other columns that say where or when, and so cannot differ within one game."""
        cells = self.header.cells if self.header else ()
        return [column for column, cell in enumerate(cells) if _word(cell) in _SITTINGS]


def missing_headings(row: Row) -> list[str]:
    """The headings that this row would still need to be a header."""
    return [name for name, found in _headed(row).items() if not found]


def by_heading(row: Row) -> Columns | None:
    headed = _headed(row)
    if not all(headed.values()):
        return None
    for first, *others in headed.values():
        if others:
            why = _(
                "The columns “{one}” and “{other}” mean the same. Rename or remove one.",
                one=row.cells[first],
                other=row.cells[others[0]],
            )
            raise at_row(row.number, why)
    return Columns(headed["game"][0], headed["player"][0], headed["score"][0], row)


def by_content(rows: Sequence[Row]) -> Columns | None:
    """Tell three columns apart by their content, if they make sense in one order only."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) != 3:
        return None
    candidates = [Columns(game, player, score) for game, player, score in permutations(used)]
    candidates = [order for order in candidates if _has_names_and_scores(rows, order)]
    for holds in (_makes_games, _numbers_its_games):
        candidates = [order for order in candidates if holds(rows, order)] or candidates
    return candidates[0] if len(candidates) == 1 else None


def _headed(row: Row) -> dict[str, list[int]]:
    words = [_word(cell) for cell in row.cells]

    def among(choice: str) -> list[int]:
        return [column for column, word in enumerate(words) if word and word in choice.split()]

    return {name: among(first) or among(second) for name, (first, second) in _HEADINGS.items()}


def _word(heading: str) -> str:
    """Reduce a heading to its bare word: “Score (pt):” is “score”."""
    return re.sub(r"\([^()]*\)|[\W_]", "", heading[:80]).casefold()


def _has_names_and_scores(rows: Sequence[Row], order: Columns) -> bool:
    def numbers(column: int) -> int:
        return sum(is_number(row.cell(column)) for row in rows)

    return numbers(order.player) < len(rows) / 2 <= numbers(order.score)


def _makes_games(rows: Sequence[Row], order: Columns) -> bool:
    places = [(row.cell(order.game).casefold(), row.cell(order.player).casefold()) for row in rows]
    sizes = Counter(game for game, _player in places)
    return len(set(places)) == len(places) and min(sizes.values()) > 1


def _numbers_its_games(rows: Sequence[Row], order: Columns) -> bool:
    """Whether every game's name has a digit: “Table 1” is a game, and “An” is not."""
    return all(re.search(r"\d", row.cell(order.game)) for row in rows)
