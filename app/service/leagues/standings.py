"""A league as anyone may see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import fsum
from typing import NamedTuple

from app.engine.scores import ranks_of
from app.service.permissions import no_such_league
from app.service.site import Site
from app.store import games, league_lines, league_members, leagues, seats
from app.store.games import Game
from app.store.league_lines import PointsLine
from app.store.league_members import Member
from app.store.leagues import League
from app.store.people import Person


class StandingsRow(NamedTuple):
    rank: int
    name: str
    games: int
    points: float
    is_tied: bool


class Booking(NamedTuple):
    """One game, played here or elsewhere, or one correction."""

    lines: list[PointsLine]
    names: list[str]


@dataclass(frozen=True)
class Season:
    """A league's public standings, points and games. It holds no address."""

    league: League
    standings: list[StandingsRow]
    bookings: list[Booking]
    games: list[tuple[Game, list[str]]]
    """The games, each with its players' names in seat order."""
    is_master: bool

    def running_totals(self, name: str) -> list[float]:
        """A member's total after each of their games. A correction counts with the one before."""
        own = (
            line for each in self.bookings for line, who in zip(*each, strict=True) if who == name
        )
        totals, total, played = {}, 0.0, 0
        for line in own:
            total += line.points
            played += line.source != "correction"
            totals[max(played, 1)] = round(total, 6)
        return list(totals.values())


def season(site: Site, league_id: str, visitor: Person | None = None) -> Season:
    with site.database.read() as tx:
        league = leagues.find(tx, league_id)
        if league is None:
            raise no_such_league()
        # In this order, so that whatever is added meanwhile has what it refers to.
        lines, played = league_lines.counting(tx, league_id), games.of_league(tx, league_id)
        members, seated = league_members.of_league(tx, league_id), seats.in_league(tx, league_id)
        is_master = visitor is not None and leagues.is_master(tx, league_id, visitor.id)
    names = {member.id: member.name for member in members}
    together = [list(run) for _source, run in groupby(lines, key=lambda line: line.source_id)]
    return Season(
        league,
        _standings(members, lines),
        [Booking(run, [names[line.member_id] for line in run]) for run in together],
        [(game, [sitter.name for sitter in seated[game.id].values()]) for game in played],
        is_master,
    )


def leagues_of(site: Site, person_id: str) -> list[League]:
    with site.database.read() as tx:
        return leagues.of_person(tx, person_id)


def _standings(members: Sequence[Member], lines: Sequence[PointsLine]) -> list[StandingsRow]:
    own: dict[str, list[PointsLine]] = {member.id: [] for member in members}
    for line in lines:
        own[line.member_id].append(line)
    # Rounded, so that thirds that add up alike are a tie.
    totals = [round(fsum(line.points for line in own[member.id]), 6) for member in members]
    standings = [
        StandingsRow(
            rank,
            member.name,
            sum(line.source != "correction" for line in own[member.id]),
            total,
            totals.count(total) > 1,
        )
        for member, total, rank in zip(members, totals, ranks_of(totals), strict=True)
    ]
    return sorted(standings, key=lambda standing: standing.rank)
