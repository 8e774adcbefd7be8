"""The games in a sheet or a form, checked and ranked, before they are held against the league."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import MOST_PLAYERS, ranks_of
from app.service.leagues.members import MOST_MEMBERS, too_many_members
from app.service.leagues.public_text import public_line, public_name
from app.service.typed import LONGEST_TITLE, name_key, one_line
from app.spreadsheets import ResultRow
from app.spreadsheets.places import games_of, ranks_in


class Result(NamedTuple):
    score: float | None
    rank: int


Results = dict[str, Result]
"""By the player's name."""


class SentGame(NamedTuple):
    first_row: ResultRow
    results: Results
    short_names: dict[str, str]
    """For each player, the member that an import of one name column would have taken them for."""

    @property
    def title(self) -> str:
        return self.first_row.game


def sent_games(
    rows: Sequence[ResultRow], members: Sequence[str], meant: Mapping[str, str]
) -> list[SentGame]:
    """Group rows into games, with names as the league spells them, or as `meant` says."""
    spelt = {name_key(name): name for name in members}
    instead = {name_key(typed): name for typed, name in meant.items()}
    names: dict[str, str] = {}
    titles: dict[str, str] = {}
    cleaned = []
    for row in rows:
        try:
            if row.player not in names:
                name = public_name(_followed(row.player, instead))
                names[row.player] = spelt.setdefault(name_key(name), name)
            if row.game not in titles:
                titles[row.game] = _title(row)
        except Refusal as refusal:
            raise row.refusal(refusal.reason) from None
        if len(spelt) > MOST_MEMBERS:
            raise too_many_members()
        cleaned.append(row._replace(game=titles[row.game], player=names[row.player]))
    return [_game(game, spelt) for game in games_of(cleaned)]


def has_scores(results: Results) -> bool:
    return all(result.score is not None for result in results.values())


def is_ranked_by_score(results: Results) -> bool:
    """Whether the ranks are those that the scores alone would give."""
    ranks = ranks_of([result.score or 0 for result in results.values()])
    return has_scores(results) and ranks == [result.rank for result in results.values()]


def _followed(name: str, instead: Mapping[str, str]) -> str:
    """Follow “Zoe is Zoé” and “Zoé is Zoë” to the end."""
    for _step in instead:
        if name_key(name) not in instead:
            break
        name = instead[name_key(name)]
    return name


def _title(row: ResultRow) -> str:
    title = public_line(row.game, 10 * LONGEST_TITLE)
    if len(title) > LONGEST_TITLE and row.short_game not in ("", row.game):
        # It was put together from several cells, and what is cut off may tell two games apart.
        return f"{title[: LONGEST_TITLE - 9]}…{crc32(title.encode()):08x}"
    return one_line(title, LONGEST_TITLE)


def _game(rows: Sequence[ResultRow], spelt: Mapping[str, str]) -> SentGame:
    if not 2 <= len(rows) <= MOST_PLAYERS:
        why = _(
            "A game has 2 to {most} players, and “{game}” has {count}.",
            most=MOST_PLAYERS,
            game=rows[0].game,
            count=len(rows),
        )
        raise rows[0].refusal(why)
    results: Results = {}
    for row, rank in zip(rows, ranks_in(rows), strict=True):
        if row.player in results:
            raise row.refusal(_("{name} is in “{game}” twice.", name=row.player, game=row.game))
        results[row.player] = Result(row.score, rank)
    short = {
        row.player: spelt.get(name_key(row.short_player), row.player)
        for row in rows
        if row.short_player
    }
    return SentGame(rows[0], results, short)
