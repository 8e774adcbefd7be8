"""Founding a league, and its settings."""

from fastapi import APIRouter, Response

from app.engine.scores import PointsTable
from app.fields import read_number
from app.language import Voice
from app.service.leagues.access import league_run_by
from app.service.leagues.league_settings import LeagueSettings, amend, found, settings_of
from app.service.leagues.ranking import TIE_BREAKS
from app.service.leagues.typed_points import read_points_table
from app.service.permissions import require_game_master
from app.service.refusals import BadFields, FieldProblems
from app.service.starting.new_games import NewGame
from app.web.common.forms import Fields, SentFields, changes_in, fingerprint, remembering
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page
from app.web.starting.game_form import (
    as_fields,
    blank_fields,
    form_values,
    read_settings,
    usual_options,
)

router = APIRouter(prefix="/leagues")


@router.get("/new")
def blank_form(visit: TheVisit) -> Response:
    master, voice = visit.signed_in(), visit.voice()
    require_game_master(visit.site, master)
    return _page(visit, None, blank_fields(master, voice))


@router.post("/new")
def create(visit: TheVisit, fields: SentFields) -> Response:
    master, problems = visit.signed_in(), FieldProblems()
    settings = _read(fields, problems)
    try:
        league_id = found(visit.site, master, settings, fingerprint(fields), problems)
    except BadFields as bad:
        return _page(visit, None, fields, bad.problems)
    return see_other(f"/leagues/{league_id}/members")


@router.get("/{league_id}/settings")
def filled_form(visit: TheVisit, league_id: str) -> Response:
    settings = settings_of(league_run_by(visit.site, visit.signed_in(), league_id))
    fields = _as_fields(settings, visit.voice())
    return _page(visit, league_id, remembering(fields))


@router.post("/{league_id}/settings")
def save(visit: TheVisit, league_id: str, fields: SentFields) -> Response:
    problems, changed = FieldProblems(), changes_in(fields, usual_options())

    def change(now: LeagueSettings) -> LeagueSettings:
        return _read(_as_fields(now, visit.voice()) | changed, problems)

    try:
        amend(visit.site, visit.signed_in(), league_id, change, problems)
    except BadFields as bad:
        return _page(visit, league_id, fields, bad.problems)
    return see_other(f"/leagues/{league_id}?done=settings")


def _as_fields(settings: LeagueSettings, voice: Voice) -> dict[str, str]:
    chosen = [*settings.tie_breaks, *[""] * len(TIE_BREAKS)]
    return as_fields(NewGame(**settings.defaults.settings()), voice) | {
        "name": settings.name,
        "points_name": settings.points_name,
        "points_table": _typed(settings.points_table, voice),
        "season_name": settings.season_name,
        "best_of": str(settings.best_of or ""),
        "sign_ups": "yes" if settings.takes_sign_ups else "no",
        **{f"tie_break.{place}": each for place, each in enumerate(chosen[: len(TIE_BREAKS)])},
    }


def _read(fields: Fields, problems: FieldProblems) -> LeagueSettings:
    table: PointsTable = ()
    with problems.checking("points_table"):
        table = read_points_table(fields.get("points_table", ""))
    defaults = read_settings(fields, problems)
    best_of = read_number(fields.get("best_of", ""))
    chosen = [fields.get(f"tie_break.{place}") for place in range(len(TIE_BREAKS))]
    return LeagueSettings(
        fields.get("name", ""),
        fields.get("points_name", ""),
        table,
        defaults,
        fields.get("season_name", ""),
        [tie_break for name in chosen for tie_break in TIE_BREAKS if tie_break == name],
        0 if isinstance(best_of, str) else best_of,  # 0 is refused, with the numbers that will do.
        takes_sign_ups=fields.get("sign_ups") != "no",
    )


def _typed(table: PointsTable, voice: Voice) -> str:
    text = "\n".join(" ".join(f"{points:.12g}" for points in row) for row in table)
    return text.replace(".", ",") if voice.language == "nl" else text


def _page(
    visit: Visit, league_id: str | None, fields: Fields, problems: Problems | None = None
) -> Response:
    return form_page(
        visit, league_id, "settings", fields, problems, tie_breaks=TIE_BREAKS, **form_values()
    )
