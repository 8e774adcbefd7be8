"""The games in a league's books as importing sees them, and writing one there."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import points_for
from app.service.leagues.corrections import LONGEST_REASON
from app.service.leagues.public_text import public_line
from app.service.leagues.sent_games import Result, Results
from app.store import league_lines, league_members
from app.store.database import Tx
from app.store.league_lines import Mend, PointsLine
from app.store.league_members import Member
from app.store.leagues import League


@dataclass(eq=False)
class BookedGame:
    source_id: str
    title: str
    season: int
    is_imported: bool
    mend: Mend | None
    """What ended it, if it no longer counts."""
    results: Results
    points: list[float]
    successor: "BookedGame | None" = None

    @property
    def latest(self) -> "BookedGame":
        """The game as it is after all its mends."""
        game = self
        while game.successor:
            game = game.successor
        return game


class PlayerResult(NamedTuple):
    name: str
    """The player's name, spelt as the league has it if they are a member."""
    score: float | None
    rank: int
    points: float
    is_new: bool


def booked_games(tx: Tx, league_id: str, members: Sequence[Member]) -> dict[str, BookedGame]:
    """Fetch every game that was ever booked, by its source id, oldest first."""
    names, mends = {member.id: member.name for member in members}, league_lines.mends(tx, league_id)
    games: dict[str, BookedGame] = {}
    for line in league_lines.of_league(tx, league_id):
        if line.rank is not None:
            if (key := line.source_id) not in games:
                is_imported = line.source == "import"
                games[key] = BookedGame(
                    key, line.title, line.season, is_imported, mends.get(key), {}, []
                )
            games[key].results[names[line.member_id]] = Result(line.score, line.rank)
            games[key].points.append(line.points)
    for game in games.values():
        if game.mend and game.mend.new_source_id:
            game.successor = games[game.mend.new_source_id]
    return games


def read_reason(typed: str) -> str:
    if not (reason := public_line(typed, LONGEST_REASON)):
        raise Refusal(_("Give a reason: everyone can read it on the league’s page."))
    return reason


class Books:
    """A league's members and lines, to add imported games to."""

    def __init__(self, tx: Tx, league: League, now: datetime) -> None:
        self.league, self._tx, self._now = league, tx, now
        self.members = {member.name: member for member in league_members.of_league(tx, league.id)}
        self.games = booked_games(tx, league.id, list(self.members.values()))
        self._lines: list[PointsLine] = []

    def places(self, results: Results, mended: BookedGame | None = None) -> list[PlayerResult]:
        """Work out a game's points, best first."""
        ranks = [result.rank for result in results.values()]
        table = self.league.points_table
        if mended:
            # The points table may have changed since. Without ties, the old points show all of it.
            old_ranks = sorted(result.rank for result in mended.results.values())
            if old_ranks in (sorted(ranks), list(range(1, len(ranks) + 1))):
                table = [sorted(mended.points, reverse=True)]
        places = [
            PlayerResult(name, *results[name], points, name not in self.members)
            for name, points in zip(results, points_for(ranks, table), strict=True)
        ]
        return sorted(places, key=lambda place: place.rank)

    def add(self, source_id: str, title: str, places: Sequence[PlayerResult], season: int) -> None:
        """Add a game, to be stored by `save`. A name that is not known becomes a member."""
        for name, score, rank, points, _is_new in places:
            if name not in self.members:
                self.members[name] = league_members.add(self._tx, self.league.id, name, None, False)
            facts = (source_id, title, self._now, points, score, rank)
            self._lines.append(PointsLine(self.members[name].id, season, "import", *facts))

    def end(self, game: BookedGame, new_source_id: str | None, reason: str) -> None:
        """Let a game count no longer: another replaces it, or it is withdrawn."""
        game.mend = Mend(game.source_id, new_source_id, reason, self._now)
        league_lines.add_mend(self._tx, self.league.id, game.mend)

    def save(self) -> None:
        league_lines.book(self._tx, self.league.id, self._lines)
