"""Reading the players and their results in one row, whichever way the columns are laid out."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import MOST_PLAYERS
from app.spreadsheets.columns import Column, full_name, having
from app.spreadsheets.headings import meaning, named_player, seat_named
from app.spreadsheets.questions import Question, Role
from app.spreadsheets.rows import Row
from app.spreadsheets.scores import is_absent

_NAMES = (Role.PLAYER, Role.FINISHER, Role.FIRST_NAME, Role.LAST_NAME)
_MOST_GAME_COLUMNS = 10
_DRAW = re.compile(r"draw|tied?|gelijk(spel|stand)?|remise|=", re.IGNORECASE)
_BETWEEN_SCORES = re.compile(r"(?<=[\d½]) ?[-–:] ?")


class Entry(NamedTuple):
    """The cells about one player in one game."""

    player: str
    score: str = ""
    place: str = ""
    short_player: str = ""
    game: str = ""
    """The column's heading, if each game has a column."""


class Layout:
    """Which columns belong together. Raises a `Question` if they do not make up results."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.games = having(columns, Role.GAME)
        self.scores, self.places = having(columns, Role.SCORE), having(columns, Role.PLACE)
        self.by_player = having(columns, Role.PLAYER_SCORES)
        self.by_game = having(columns, Role.GAME_SCORES)
        self.names = _names(having(columns, *_NAMES))
        self._winner = having(columns, Role.WINNER)
        self._is_in_order = bool(having(columns, Role.FINISHER))
        self._check()
        self.scores, self.places = self._by_player(self.scores), self._by_player(self.places)
        seats = _seats_named([group[0] for group in self.names]) or list(range(len(self.names)))
        self._finishing = [str(sorted(seats).index(seat) + 1) for seat in seats]
        self._check_is_one_table(columns)

    @property
    def has_a_game_a_row(self) -> bool:
        return bool(self.by_player) or len(self.names) > 1

    def entries(self, row: Row) -> Iterator[Entry]:
        for column in self.by_player:
            if not is_absent(cell := row.cell(column.position)):
                yield Entry(named_player(column.heading) or column.heading, cell)
        for seat, columns in enumerate(self.names):
            name, short = full_name(row, columns), _short_name(row, columns)
            for column in self.by_game:
                if not is_absent(cell := row.cell(column.position)):
                    yield Entry(name, cell, game=column.heading or column.name)
            score, place = self._score(row, seat), _cell(row, self.places, seat)
            if self._winner and not is_absent(name):
                place = self._place_by_winner(row, name)
            is_empty_seat = self.has_a_game_a_row and all(map(is_absent, (name, score, place)))
            if not (self.by_game or is_empty_seat):
                yield Entry(name, score, place or self._finishing[seat] * self._is_in_order, short)

    def _by_player(self, results: list[Column]) -> list[Column]:
        """Put these columns in the order of the players, if the headings say whose each is."""
        names = [group[0] for group in self.names]
        players, own = _seats_named(names), _seats_named(results)
        # “Score 1” says nothing about “White”.
        ways = {meaning(column.heading).is_numbered for column in (*names, *results)}
        is_said = players and sorted(players) == sorted(own) and len(ways) == 1
        return [results[own.index(seat)] for seat in players] if is_said else results

    def _place_by_winner(self, row: Row, name: str) -> str:
        winner = _cell(row, self._winner, 0)
        if is_absent(winner):
            return ""
        if winner.casefold() in (full_name(row, each).casefold() for each in self.names):
            return "1" if winner.casefold() == name.casefold() else "2"
        if _DRAW.fullmatch(winner):
            return "1"
        raise Refusal(_("The winner “{name}” is not one of the players.", name=winner[:80]))

    def _check_is_one_table(self, columns: Sequence[Column]) -> None:
        """Refuse tables side by side, whose rows would be taken for games."""
        has_gap = columns[-1].position - columns[0].position >= len(columns)
        headings = [column.heading for column in self.games if column.heading]
        is_doubled = len(set(headings)) < len(headings) or (has_gap and not self.games)
        if len(self.names) > 1 and is_doubled:
            raise Refusal(_("These seem to be tables side by side. Put them below each other."))

    def _score(self, row: Row, seat: int) -> str:
        if len(self.scores) != 1 or len(self.names) == 1:
            return _cell(row, self.scores, seat)
        cell = _cell(row, self.scores, 0)
        scores = _BETWEEN_SCORES.split(cell) if not is_absent(cell) else []
        players = sum(not is_absent(full_name(row, columns)) for columns in self.names)
        if scores and len(scores) != players:
            raise Refusal(
                _("“{text}” is not one score for each player, as in 3-1.", text=cell[:40])
            )
        return scores[seat] if seat < len(scores) else ""

    def _check(self) -> None:
        if len(self.games) > _MOST_GAME_COLUMNS:
            why = _("At most {most} columns can tell games apart.", most=_MOST_GAME_COLUMNS)
            raise Question(why, "column", [Role.IGNORED])
        if len(self.names) > MOST_PLAYERS:
            why = _("A game has at most {most} players.", most=MOST_PLAYERS)
            raise Question(why, "column", [Role.IGNORED])
        if self.by_player:
            if others := [*self.scores, *self.places, *self.by_game, *chain(*self.names)]:
                why = _(
                    "“{one}” does not go with a column for each player, such as “{other}”.",
                    one=others[0].name,
                    other=self.by_player[0].name,
                )
                raise Question(why, "column", [Role.IGNORED], others[0].name)
            return
        if not self.names:
            raise Question(_("Which column has the players?"), "column", [Role.PLAYER])
        if not (self.scores or self.places or self.by_game or self._winner or self._is_in_order):
            why = _("Which column has the scores or the places?")
            raise Question(why, "column", [Role.SCORE, Role.PLACE])
        for results in (self.scores + self.by_game[:1], self.places):
            if len(self.names) == 1 < len(results):
                why = _(
                    "The columns “{one}” and “{other}” mean the same. Which one does not count?",
                    one=results[0].heading or results[0].name,
                    other=results[1].heading or results[1].name,
                )
                raise Question(why, "column", [Role.IGNORED])
        seats = len(self.names)
        if len(self.scores) not in (0, 1, seats) or len(self.places) not in (0, seats):
            why = _("Each player’s column needs its own column of scores or places.")
            raise Question(why, "column", [Role.PLAYER, Role.SCORE, Role.PLACE, Role.IGNORED])


def _names(columns: Sequence[Column]) -> list[list[Column]]:
    """Group the columns by player: a role that comes a second time starts the next player."""
    groups: list[list[Column]] = []
    for column in columns:
        if not groups or _part(column) in map(_part, groups[-1]):
            groups.append([])
        groups[-1].append(column)
    return groups


def _seats_named(columns: Sequence[Column]) -> list[int]:
    """The seat that each heading names. Empty unless each names another."""
    seats = [seat for column in columns if (seat := seat_named(column.heading)) is not None]
    return seats if len(set(seats)) == len(columns) else []


def _part(column: Column) -> str:
    return "infix" if column.kind == "infix" else column.role


def _short_name(row: Row, columns: Sequence[Column]) -> str:
    main = [column for column in columns if column.kind in ("player", "name")]
    return _cell(row, main, 0) if len(columns) > 1 else ""


def _cell(row: Row, columns: Sequence[Column], seat: int) -> str:
    return row.cell(columns[seat].position) if columns else ""
