"""A league as anyone may see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from app.engine.phrase import _
from app.service.leagues.bookings import Booking, bookings_of
from app.service.leagues.ranking import StandingsRow, running_totals, standings_of
from app.service.permissions import require_league
from app.service.refusals import NotFound
from app.service.site import Site
from app.store import games, league_games, league_lines, league_members, leagues
from app.store.database import Tx
from app.store.games import ENDED, Game
from app.store.league_games import LeagueSeat
from app.store.leagues import League, Season
from app.store.people import Person

PODIUM = 3


class PublicMember(NamedTuple):
    name: str
    is_listed: bool
    """Whether the open season's standings have them even without a result."""


@dataclass(frozen=True)
class SeasonView:
    """A league's public standings, points and games in one season. It holds no address."""

    league: League
    season: Season
    closed_seasons: Sequence[Season]
    members: Mapping[str, PublicMember]
    all_bookings: Sequence[Booking]
    """Those of all seasons, oldest first."""
    all_games: Sequence[Game]
    seats: Mapping[str, Sequence[LeagueSeat]]
    is_master: bool

    def of_season(self, number: int) -> "SeasonView":
        for each in (*self.closed_seasons, self.league.open_season):
            if each.number == number:
                return replace(self, season=each)
        raise NotFound(_("There is no such season."))

    @property
    def closed(self) -> list["SeasonView"]:
        return [replace(self, season=each) for each in self.closed_seasons]

    @property
    def latest(self) -> "SeasonView":
        """This season or, as long as nothing has happened in it, the one before."""
        return self if self.bookings or self.games or not self.closed_seasons else self.closed[-1]

    @property
    def has_seasons(self) -> bool:
        """Whether the season needs naming: a league that has only had one need not speak of it."""
        return bool(self.closed_seasons or self.season.name)

    @cached_property
    def bookings(self) -> list[Booking]:
        return [each for each in self.all_bookings if each.season == self.season.number]

    @cached_property
    def games(self) -> list[tuple[Game, list[str]]]:
        """The season's games, each with its players' names in seat order."""
        own = (game for game in self.all_games if game.league_season == self.season.number)
        return [(game, [seat.name for seat in self.seats[game.id]]) for game in own]

    @property
    def running(self) -> list[Game]:
        """The season's games that have not ended."""
        return [game for game, _names in self.games if game.status not in ENDED]

    @property
    def has_results(self) -> bool:
        return any(booking.members for booking in self.bookings)

    @cached_property
    def standings(self) -> list[StandingsRow]:
        listed = {member for booking in self.bookings for member in booking.members}
        if self.season.closed_at:
            listed |= set(self.season.member_ids)
        else:
            listed |= {each for each, member in self.members.items() if member.is_listed}
        names = {each: member.name for each, member in self.members.items() if each in listed}
        return standings_of(self.season, names, self.bookings)

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {row.member_id: row.rank for row in self.standings}

    @property
    def podium(self) -> list[StandingsRow]:
        """The first three ranks, without those who took no part."""
        best = (row for row in self.standings if row.rank <= PODIUM)
        return [row for row in best if row.games or row.points > 0]

    @property
    def podium_key(self) -> str:
        """A text that changes when the podium does."""
        return " ".join(f"{row.rank}{row.member_id}" for row in self.podium)

    @property
    def champions(self) -> list[StandingsRow]:
        return [row for row in self.podium if row.rank == self.podium[0].rank]

    def order_of_play(self, game: Game) -> list[LeagueSeat]:
        seats = self.seats[game.id]
        first = next((place for place, each in enumerate(seats) if each.seat == game.starter), 0)
        return [*seats[first:], *seats[:first]]

    def running_totals(self, member_id: str) -> list[float]:
        """A member's total after each of their games. A correction counts with the one before."""
        own = [each for each in self.bookings if member_id in each.members]
        return running_totals(member_id, own, self.season.best_of)


def season(
    site: Site, league_id: str, visitor: Person | None = None, number: int | None = None
) -> SeasonView:
    """Look at the season with that number, or else the open one."""
    with site.database.snapshot() as tx:
        league = require_league(tx, league_id)
        is_master = visitor is not None and leagues.is_master(tx, league_id, visitor.id)
        seen = open_season(tx, league, is_master=is_master)
    return seen if number is None else seen.of_season(number)


def open_season(tx: Tx, league: League, *, is_master: bool = False) -> SeasonView:
    """Read a league that cannot change meanwhile: under its lock, or in a snapshot."""
    members = league_members.of_league(tx, league.id)
    played, seats = games.of_league(tx, league.id), league_games.seats_of(tx, league.id)
    lines, mends = league_lines.of_league(tx, league.id), league_lines.mends(tx, league.id)
    bookings = bookings_of(lines, mends, played, seats, {each.id: each.name for each in members})
    # A name without an address whose results were all mended away was a typing error.
    mistyped = {line.member_id for line in lines} - {key for e in bookings for key in e.members}
    gone = {e.id for e in members if e.has_left or (e.id in mistyped and not e.person_id)}
    return SeasonView(
        league,
        league.open_season,
        leagues.closed_seasons(tx, league.id),
        {each.id: PublicMember(each.name, each.id not in gone) for each in members},
        bookings,
        played,
        seats,
        is_master,
    )


def leagues_of(site: Site, person_id: str) -> list[League]:
    with site.database.read() as tx:
        return leagues.of_person(tx, person_id)
