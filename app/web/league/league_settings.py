"""Founding a league, and its settings."""

from fastapi import APIRouter, Response

from app.engine.scores import PointsTable
from app.games import GAMES
from app.language import Voice
from app.service.leagues.access import league_run_by
from app.service.leagues.league_settings import Defaults, LeagueSettings, amend, found
from app.service.leagues.typed_points import read_points_table
from app.service.permissions import require_game_master
from app.service.refusals import BadFields, FieldProblems
from app.service.starting.new_games import DEFAULT_MISSED_LIMIT
from app.web.common.forms import Fields, SentFields, fingerprint
from app.web.common.pages import see_other
from app.web.common.timezones import timezones
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page
from app.web.starting.game_form import as_fields, blank_fields, read_wish

router = APIRouter(prefix="/leagues")


@router.get("/new")
def blank_form(visit: TheVisit) -> Response:
    master, voice = visit.signed_in(), visit.voice()
    require_game_master(visit.site, master)
    return _page(visit, None, blank_fields(master, voice))


@router.post("/new")
def create(visit: TheVisit, fields: SentFields) -> Response:
    master, problems = visit.signed_in(), FieldProblems()
    charter = _read(fields, problems)
    try:
        league_id = found(visit.site, master, charter, fingerprint(fields), problems)
    except BadFields as bad:
        return _page(visit, None, fields, bad.problems)
    return see_other(f"/leagues/{league_id}/members")


@router.get("/{league_id}/settings")
def filled_form(visit: TheVisit, league_id: str) -> Response:
    league, voice = league_run_by(visit.site, visit.signed_in(), league_id), visit.voice()
    fields = as_fields(Defaults(**league.defaults).wish([]), voice) | {
        "name": league.name,
        "points_name": league.points_name,
        "points_table": _typed(league.points_table, voice),
    }
    return _page(visit, league_id, fields)


@router.post("/{league_id}/settings")
def save(visit: TheVisit, league_id: str, fields: SentFields) -> Response:
    problems = FieldProblems()
    try:
        amend(visit.site, visit.signed_in(), league_id, _read(fields, problems), problems)
    except BadFields as bad:
        return _page(visit, league_id, fields, bad.problems)
    return see_other(f"/leagues/{league_id}?done=settings")


def _read(fields: Fields, problems: FieldProblems) -> LeagueSettings:
    table: PointsTable = ()
    with problems.checking("points_table"):
        table = read_points_table(fields.get("points_table", ""))
    wish = read_wish(fields, [], problems)
    defaults = Defaults(
        game=wish.game,
        language=wish.language,
        timezone=wish.timezone,
        turn_limit_seconds=wish.turn_limit.total_seconds(),
        round_limit=wish.round_limit,
        missed_limit=wish.missed_limit,
        options=wish.options,
    )
    return LeagueSettings(fields.get("name", ""), fields.get("points_name", ""), table, defaults)


def _typed(table: PointsTable, voice: Voice) -> str:
    text = "\n".join(" ".join(f"{points:.12g}" for points in row) for row in table)
    return text.replace(".", ",") if voice.language == "nl" else text


def _page(
    visit: Visit, league_id: str | None, fields: Fields, problems: Problems | None = None
) -> Response:
    return form_page(
        visit,
        league_id,
        "settings",
        fields,
        problems,
        all_rules=GAMES.values(),
        missed_limit=DEFAULT_MISSED_LIMIT,
        timezones=timezones(),
    )
