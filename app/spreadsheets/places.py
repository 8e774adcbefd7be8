"""Telling places from scores, and holding them against each other."""

from collections.abc import Sequence

from app.engine.phrase import _
from app.engine.scores import ranks_of
from app.spreadsheets.columns import Column
from app.spreadsheets.questions import Question, Role
from app.spreadsheets.rows import ResultRow, at_row
from app.spreadsheets.titles import title_key


def games_of(results: Sequence[ResultRow]) -> list[list[ResultRow]]:
    games: dict[tuple[str, ...], list[ResultRow]] = {}
    for result in results:
        games.setdefault(title_key(result.game), []).append(result)
    return list(games.values())


def ranks_in(game: Sequence[ResultRow]) -> list[int]:
    """Rank a game's players by their places, or by their scores if it has no places."""
    if all(result.place for result in game):
        return ranks_of([-(result.place or 0) for result in game])
    return _ranks_by_score(game)


def may_be_places(results: Sequence[ResultRow]) -> bool:
    """Whether the scores of most games are 1, 2, 3 and so on."""
    games = games_of(results)
    return 2 * sum(_is_ranking([result.score for result in game]) for game in games) > len(games)


def check_places(results: Sequence[ResultRow], column: Column | None) -> None:
    """Refuse places that rank no game, and ask about a column of them that the scores gainsay."""
    for game in games_of(results):
        if not any(result.place for result in game):
            check_scores(game)
        elif not _agree(game):
            if column and not column.is_chosen and all(r.score is not None for r in game):
                _check_order(game, column)
            check_ranking(game)


def check_scores(game: Sequence[ResultRow]) -> None:
    for result in game:
        if result.score is None:
            raise at_row(result.number, _("The score is missing."))


def check_ranking(game: Sequence[ResultRow]) -> None:
    for result in game:
        if result.place is None:
            raise at_row(result.number, _("The place is missing."))
        if result.place > len(game) > 1:
            why = _(
                "There is no place {place} in a game of {count} players.",
                place=result.place,
                count=len(game),
            )
            raise at_row(result.number, why)
    if any(result.score is not None for result in game):
        check_scores(game)


def _agree(game: Sequence[ResultRow]) -> bool:
    """Whether the places add nothing to the scores."""
    if any(result.score is None for result in game):
        return False
    ranks = _ranks_by_score(game)
    if all(result.place for result in game):
        return ranks_in(game) == ranks
    return all(result.place in (None, rank) for result, rank in zip(game, ranks, strict=True))


def _check_order(game: Sequence[ResultRow], column: Column) -> None:
    """Ask, unless the places only break ties. They may be seats, or ranks in the league."""
    by_place = sorted(game, key=lambda result: (result.place or 0, -(result.score or 0)))
    scores = [result.score or 0 for result in by_place]
    if scores != sorted(scores, reverse=True) or not _is_ranking([r.place for r in game]):
        why = _(
            "In “{game}”, the column “{name}” does not follow the scores. Does it hold the places?",
            game=game[0].game[:100],
            name=column.name,
        )
        raise Question(why, "column", [Role.PLACE, Role.IGNORED], column.name)


def _ranks_by_score(game: Sequence[ResultRow]) -> list[int]:
    return ranks_of([result.score or 0 for result in game])


def _is_ranking(numbers: Sequence[float | None]) -> bool:
    return 1 in numbers and set(numbers) <= set(range(1, len(numbers) + 1))
