"""Titles that come back further down a table, as when each evening starts at “Table 1” again."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.spreadsheets.questions import Question, Repeats
from app.spreadsheets.scores import read_score
from app.spreadsheets.titles import Line, Title, title_key


def with_repeats_settled(
    lines: Sequence[Line], titles: Sequence[Title], answer: Repeats | None
) -> list[Title]:
    """Number the titles that come back, if they are other games. Raises a `Question`."""
    runs = _runs(lines, titles)
    # A lone row shows that the table is not in order of games: it may be sorted by player.
    is_sorted = any(len(run) == 1 for run in runs) or _is_sorted_by_score(lines)
    if answer == "same" or (answer is None and is_sorted):
        return list(titles)
    settled: list[Title] = []
    uses: Counter[tuple[str, ...]] = Counter()
    for run in runs:
        title = titles[run[0]]
        uses[key := title_key(title.whole)] += 1
        if uses[key] > 1 and answer is None:
            why = _(
                "“{game}” comes back in row {row}. Is that the same game, or another?",
                game=title.whole[:100],
                row=lines[run[0]].row.number,
            )
            raise Question(why, "repeats", ["apart", "same"])
        settled += [title.numbered(uses[key])] * len(run)
    return settled


def _is_sorted_by_score(lines: Sequence[Line]) -> bool:
    if any(line.row.is_after_gap for line in lines[1:]):
        return False
    with suppress(Refusal):
        scores = [read_score(e.score) for line in lines for e in line.layout.entries(line.row)]
        return scores == sorted(scores, reverse=True)
    return False


def _runs(lines: Sequence[Line], titles: Sequence[Title]) -> list[list[int]]:
    """Group the lines that follow each other under one title, without an empty row between."""
    runs: list[list[int]] = []
    for at, line in enumerate(lines):
        is_same = at and title_key(titles[at].whole) == title_key(titles[at - 1].whole)
        if not is_same or line.row.is_after_gap:
            runs.append([])
        runs[-1].append(at)
    return runs
