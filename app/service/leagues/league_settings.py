"""Founding a league, and changing its name, points and defaults."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import PointsTable
from app.game_settings import GameSettings
from app.service.leagues.access import locked_league
from app.service.leagues.points import check_table
from app.service.permissions import require_game_master
from app.service.refusals import FieldProblems
from app.service.site import Site
from app.service.starting.new_games import check_settings
from app.service.typed import LONGEST_TITLE, one_line
from app.store import leagues
from app.store.ids import id_from, new_id
from app.store.leagues import League, TieBreak
from app.store.people import Person

LONGEST_POINTS_NAME = 20
MOST_BEST_OF = 1000


@dataclass(frozen=True)
class LeagueSettings:
    name: str
    points_name: str = ""
    points_table: PointsTable = ()
    defaults: GameSettings = field(default_factory=GameSettings)
    """The settings of the games in its rounds."""
    season_name: str = ""
    tie_breaks: Sequence[TieBreak] = ()
    best_of: int | None = None
    takes_sign_ups: bool = True


def found(
    site: Site,
    master: Person,
    settings: LeagueSettings,
    request: str = "",
    problems: FieldProblems | None = None,
) -> str:
    """Found a league, and return its id. The same `request` twice makes one league.

    Raises `BadFields` with every mistake, after those that the caller has found.
    """
    require_game_master(site, master)
    league_id = id_from(site.links.digest("league", master.id, request)) if request else new_id()
    blank = League(league_id, "", "", (), {}, rounds=0, created_at=site.clock())
    league = _with_settings(blank, settings, problems or FieldProblems())
    with site.database.write() as tx:
        if leagues.add(tx, league):
            leagues.add_master(tx, league_id, master.id)
    return league_id


def amend(
    site: Site,
    master: Person,
    league_id: str,
    change: Callable[[LeagueSettings], LeagueSettings],
    problems: FieldProblems | None = None,
) -> None:
    """Change a league's settings as they are under its lock. Booked points stay as they are."""
    with locked_league(site, master, league_id) as (tx, league):
        changed = change(settings_of(league))
        leagues.save(tx, _with_settings(league, changed, problems or FieldProblems()))


def settings_of(league: League) -> LeagueSettings:
    kept = {each.name: getattr(league, each.name) for each in fields(LeagueSettings)}
    return replace(LeagueSettings(**kept), defaults=league.game_settings)


def _with_settings(league: League, settings: LeagueSettings, problems: FieldProblems) -> League:
    with problems.checking("name"):
        if not (name := one_line(settings.name, LONGEST_TITLE)):
            raise Refusal(_("A name is needed."))
    with problems.checking("points_name"):
        points_name = one_line(settings.points_name, LONGEST_POINTS_NAME)
    with problems.checking("points_table"):
        check_table(settings.points_table)
    with problems.checking("season_name"):
        season_name = one_line(settings.season_name, LONGEST_TITLE)
    with problems.checking("tie_breaks"):
        if len(set(settings.tie_breaks)) < len(settings.tie_breaks):
            raise Refusal(_("Choose each tie-break once."))
    with problems.checking("best_of"):
        if settings.best_of is not None and not 1 <= settings.best_of <= MOST_BEST_OF:
            raise Refusal(_("Give a whole number from 1 to {most}.", most=MOST_BEST_OF))
    check_settings(defaults := replace(settings.defaults), problems)
    problems.raise_any()
    return replace(
        league,
        name=name,
        points_name=points_name,
        points_table=[list(row) for row in settings.points_table],
        defaults=defaults.settings(),
        season_name=season_name,
        tie_breaks=list(settings.tie_breaks),
        best_of=settings.best_of,
        takes_sign_ups=settings.takes_sign_ups,
    )
