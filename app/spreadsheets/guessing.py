"""Guessing what each column of results holds: by its heading, or else by what is in it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations

from app.spreadsheets.dates import date_key
from app.spreadsheets.headings import GAME_KINDS, meaning, named_player
from app.spreadsheets.questions import Role
from app.spreadsheets.rows import Row
from app.spreadsheets.scores import is_absent, is_number, is_place

Roles = dict[int, Role]

_ROWS_LOOKED_AT = 200
# What stands in for a result. It is refused by its row, and its column is not passed over.
_NO_NUMBER = re.compile(r"(#|=|Err:).*|\?+|dn[fs]|ds?q|ff|forfait|opgave|resigned", re.IGNORECASE)
_CODE = re.compile(r"[^\W\d]{1,12}\.? ?\d{1,3}")


class Header:
    """A row that may be a header, in which to look columns up by what their headings mean."""

    def __init__(self, row: Row) -> None:
        self._cells = row.cells
        self._meanings = [meaning(cell) for cell in row.cells]

    def plain(self, *kinds: str) -> list[int]:
        """The columns of the first kind that has any: beside “score”, “points” are the league's."""
        found = ([at for at, it in enumerate(self._meanings) if it == (k, False)] for k in kinds)
        return next(filter(None, found), [])

    def every(self, *kinds: str) -> list[int]:
        """The columns of all these kinds, numbered or not."""
        return [at for at, it in enumerate(self._meanings) if it.kind in kinds]

    def of_one_game(self) -> list[int]:
        """The columns whose heading names one game, as “Round 2”, “R2” or a date does."""
        return [
            at
            for at, (cell, it) in enumerate(zip(self._cells, self._meanings, strict=True))
            if (it.kind in GAME_KINDS and it.is_numbered)
            or date_key(cell)
            or (not it.kind and _CODE.fullmatch(cell))
        ]

    @property
    def has_one_result_a_row(self) -> bool:
        return len(self.plain("player", "name")) == len(self.plain("score", "points")) == 1

    @property
    def is_usual(self) -> bool:
        """Whether it names a game, a player and a score, so that it is a header beyond doubt."""
        return self.has_one_result_a_row and bool(self.plain("game", "table"))


def by_heading(row: Row, below: Sequence[Row]) -> Roles:
    header, below = Header(row), below[:_ROWS_LOOKED_AT]
    games = [at for kind in GAME_KINDS for at in header.plain(kind)]
    games += [at for at in header.every("") if _holds_dates(below, at)]
    results = _several_players(header, below) or _one_player(header, below)
    if not results:
        names = [at for at, cell in enumerate(row.cells) if named_player(cell)]
        scored = [at for at in names if at not in games and _mostly(_is_result, below, at)]
        if len(scored) > 1:
            results = dict.fromkeys(scored, Role.PLAYER_SCORES)
            # The corner of such a grid is often left empty.
            games += [0] if not row.cell(0) and any(each.cell(0) for each in below) else []
    if Role.GAME_SCORES in results.values():
        # A number that never repeats counts the players.
        games = [at for at in games if at not in header.plain("serial") or _repeats(below, at)]
    return dict.fromkeys(games, Role.GAME) | results


def is_complete(roles: Iterable[Role]) -> bool:
    """Whether columns with these roles say who played, and how they did."""
    found = set(roles)
    has_names = found & {Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME}
    has_results = found & {Role.SCORE, Role.PLACE, Role.WINNER, Role.GAME_SCORES}
    return bool((has_names and has_results) or found & {Role.FINISHER, Role.PLAYER_SCORES})


def name_roles(header: Header) -> Roles:
    """Find the columns that make up one person's name."""
    first, last = header.plain("first_name"), header.plain("last_name")
    whole = header.plain("player", "name", "member")
    # With all its parts beside it, the player's column is the name that they play under.
    parts = bool(first) + bool(last) + bool(header.plain("player") and header.plain("name"))
    if whole and (parts > 1 or not (first or last)):
        return dict.fromkeys(whole, Role.PLAYER)
    first, last = first or whole, (last or whole) + header.plain("infix")
    return dict.fromkeys(first, Role.FIRST_NAME) | dict.fromkeys(last, Role.LAST_NAME)


def _one_player(header: Header, rows: Sequence[Row]) -> Roles:
    scores = header.plain("score", "points")
    if not (names := name_roles(header)):
        return dict.fromkeys(header.plain("score"), Role.SCORE)
    # “Plaats” is also the town.
    places = [at for at in header.plain("place") if _mostly(is_place, rows, at)][:1]
    games = [at for at in header.of_one_game() if _mostly(_is_result, rows, at)]
    if games and not places and _has_a_game_a_column(header, rows):
        return names | dict.fromkeys(games, Role.GAME_SCORES)
    scores = scores or header.plain("side_score", "result", "total")
    return names | dict.fromkeys(scores, Role.SCORE) | dict.fromkeys(places, Role.PLACE)


def _has_a_game_a_column(header: Header, rows: Sequence[Row]) -> bool:
    """Whether columns such as “Round 2” are games, and not the parts of one game's score."""
    if header.plain("game", "table", "score", "points", "result"):
        return False
    has_games = header.plain("date") or any(_repeats(rows, at) for at in header.plain("serial"))
    return not (has_games and header.plain("total"))


def _several_players(header: Header, rows: Sequence[Row]) -> Roles:
    """Read a header such as “Player 1, Score 1, Player 2, Score 2”, or “Winner, Loser”."""
    if header.has_one_result_a_row:
        return {}
    places = [at for at in header.every("place") if _mostly(is_place, rows, at)]
    first, last = header.every("first_name"), header.every("last_name") or header.every("name")
    players = header.every("player", "side") or header.every("name", "member")
    finishers = [at for at in header.every("winner", "finisher", "place") if at not in places]
    if len(first) == len(last) > 1:
        names = dict.fromkeys(first, Role.FIRST_NAME) | dict.fromkeys(last, Role.LAST_NAME)
    elif len(players) > 1:
        names = dict.fromkeys(players, Role.PLAYER)
    elif len(players) == 1 and header.plain("side") and (winner := header.plain("winner")):
        return _with_results(header, dict.fromkeys([winner[0], *players], Role.FINISHER), places)
    elif len(finishers) > 1 and not players:
        names = dict.fromkeys(finishers, Role.FINISHER)
    else:
        return {}
    roles = _with_results(header, names, places)
    if players and roles == names:
        return names | dict.fromkeys(header.plain("winner")[:1], Role.WINNER)
    return roles


def _with_results(header: Header, names: Roles, places: Sequence[int]) -> Roles:
    scores = header.every("score", "side_score") or header.every("points") or header.every("result")
    return names | dict.fromkeys(scores, Role.SCORE) | dict.fromkeys(places, Role.PLACE)


def _repeats(rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return len(set(cells)) < len(cells)


def _mostly(holds: Callable[[str], bool], rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows if not is_absent(cell := row.cell(column))]
    return 2 * sum(map(holds, cells)) >= len(cells)


def _is_result(cell: str) -> bool:
    return is_number(cell) or is_place(cell) or _NO_NUMBER.fullmatch(cell) is not None


def _holds_dates(rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return bool(cells) and 2 * len(cells) >= len(rows) and all(map(date_key, cells))


def by_content(rows: Sequence[Row]) -> Roles:
    """Guess the columns of a table without a header, if they make sense in one way only."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) > 3:
        return _dated(rows, used) or _names_and_scores_in_turn(rows, used)
    orders = [order for order in permutations(used, 3) if _has_names_and_scores(rows, *order[1:])]
    for holds in (_makes_games, _numbers_its_games):
        orders = [order for order in orders if holds(rows, *order[:2])] or orders
    roles = (Role.GAME, Role.PLAYER, Role.SCORE)
    return dict(zip(orders[0], roles, strict=True)) if len(orders) == 1 else {}


def _dated(rows: Sequence[Row], used: Sequence[int]) -> Roles:
    """Read rows such as “2/4/2022; Table 1; An; 31”."""
    if len(used) == 4 and _holds_dates(rows, used[0]) and _has_names_and_scores(rows, *used[2:]):
        roles = (Role.GAME, Role.GAME, Role.PLAYER, Role.SCORE)
        return dict(zip(used, roles, strict=True)) if _numbers_its_games(rows, *used[1:3]) else {}
    return {}


def _names_and_scores_in_turn(rows: Sequence[Row], used: Sequence[int]) -> Roles:
    """Read rows such as “Final; An; 31; Bert; 28”."""
    game, players, scores = used[0], used[1::2], used[2::2]
    pairs = list(zip(players, scores, strict=False))
    if len(players) != len(scores) or not all(
        _has_names_and_scores([row for row in rows if row.cell(pair[0])], *pair) for pair in pairs
    ):
        return {}
    roles = dict.fromkeys(players, Role.PLAYER) | dict.fromkeys(scores, Role.SCORE)
    # With a title that repeats, these may as well be “Final; An; 31; Ghent; 1987”.
    return roles | {game: Role.GAME} if len({row.cell(game) for row in rows}) == len(rows) else {}


def _has_names_and_scores(rows: Sequence[Row], player: int, score: int) -> bool:
    names = sum(not is_number(row.cell(player)) for row in rows)
    scores = sum(is_number(row.cell(score)) or _is_ordinal(row.cell(score)) for row in rows)
    return names > len(rows) / 2 <= scores


def _is_ordinal(cell: str) -> bool:
    return cell[:1].isdigit() and is_place(cell)


def _makes_games(rows: Sequence[Row], game: int, player: int) -> bool:
    seats = [(row.cell(game).casefold(), row.cell(player).casefold()) for row in rows]
    sizes = Counter(title for title, _name in seats)
    return len(set(seats)) == len(seats) and min(sizes.values()) > 1


def _numbers_its_games(rows: Sequence[Row], game: int, _player: int) -> bool:
    """Whether every game's name has a digit: “Table 1” is a game, and “An” is not."""
    return all(re.search(r"\d", row.cell(game)) for row in rows)
