"""Founding a league, and changing its name, points and defaults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import PointsTable
from app.games import GAMES, find_rules
from app.language import Language
from app.service.leagues.access import running
from app.service.leagues.points import check_table
from app.service.permissions import require_game_master
from app.service.refusals import FieldProblems
from app.service.site import Site
from app.service.starting import new_games
from app.service.typed import LONGEST_TITLE, one_line
from app.store import leagues
from app.store.ids import id_from, new_id
from app.store.leagues import League
from app.store.people import Person

LONGEST_POINTS_NAME = 20


@dataclass(frozen=True)
class Defaults:
    """For the games of a league's rounds."""

    game: str = next(iter(GAMES))
    language: Language = "en"
    timezone: str = new_games.DEFAULT_TIMEZONE
    turn_limit_seconds: float = new_games.DEFAULT_TURN_LIMIT.total_seconds()
    round_limit: int | None = None
    missed_limit: int = new_games.DEFAULT_MISSED_LIMIT
    options: Mapping[str, Any] = field(default_factory=dict)

    def wish(self, players: Sequence[new_games.Guest]) -> new_games.Wish:
        return new_games.Wish(
            game=self.game,
            players=players,
            language=self.language,
            timezone=self.timezone,
            turn_limit=timedelta(seconds=self.turn_limit_seconds),
            round_limit=self.round_limit,
            missed_limit=self.missed_limit,
            options=self.options,
        )


@dataclass(frozen=True)
class LeagueSettings:
    name: str
    points_name: str = ""
    points_table: PointsTable = ()
    defaults: Defaults = field(default_factory=Defaults)


def found(
    site: Site,
    master: Person,
    charter: LeagueSettings,
    request: str = "",
    problems: FieldProblems | None = None,
) -> str:
    """Returns the league's id. The same `request` twice makes one league.

    Raises `BadFields` with every mistake, after those that the caller has found.
    """
    require_game_master(site, master)
    league_id = id_from(site.links.digest("league", master.id, request)) if request else new_id()
    columns = _checked(site, charter, problems or FieldProblems())
    league = League(id=league_id, rounds=0, created_at=site.clock(), **columns)
    with site.database.write() as tx:
        if leagues.add(tx, league):
            leagues.add_master(tx, league_id, master.id)
    return league_id


def amend(
    site: Site,
    master: Person,
    league_id: str,
    charter: LeagueSettings,
    problems: FieldProblems | None = None,
) -> None:
    """Points that are booked stay as they are."""
    with running(site, master, league_id) as (tx, _league):
        leagues.change(tx, league_id, **_checked(site, charter, problems or FieldProblems()))


def _checked(site: Site, charter: LeagueSettings, problems: FieldProblems) -> dict[str, Any]:
    with problems.checking("name"):
        if not (name := one_line(charter.name, LONGEST_TITLE)):
            raise Refusal(_("A name is needed."))
    with problems.checking("points_name"):
        points_name = one_line(charter.points_name, LONGEST_POINTS_NAME)
    with problems.checking("points_table"):
        check_table(charter.points_table)
    players = 0
    with problems.checking("game"):
        players = find_rules(charter.defaults.game).player_counts[0]
    trial = charter.defaults.wish([new_games.Guest(computer="easy")] * players)
    plan = new_games.check(trial, site.clock(), problems)
    return {
        "name": name,
        "points_name": points_name,
        "points_table": [list(row) for row in charter.points_table],
        "defaults": vars(charter.defaults) | {"timezone": plan.zone.key, "options": plan.options},
    }
