"""Importing results from a spreadsheet."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import FormData, UploadFile

from app.engine.refusals import Refusal
from app.rendering.standings import league_language
from app.rendering.table_values import points_name
from app.service.leagues import imports
from app.service.leagues.access import league_run_by
from app.service.leagues.standings import SeasonView, season
from app.spreadsheets import MOST_BYTES, as_text, read_results
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit, Visit

router = APIRouter(prefix="/leagues/{league_id}")


def _own_season(visit: TheVisit, league_id: str) -> SeasonView:
    league_run_by(visit.site, visit.signed_in(), league_id)
    return season(visit.site, league_id)


OwnSeason = Annotated[SeasonView, Depends(_own_season)]


async def _form(request: Request, _own: OwnSeason) -> AsyncIterator[FormData]:
    # The text of a file that just fits grows on its way through the browser.
    async with request.form(max_files=1, max_fields=5, max_part_size=4 * MOST_BYTES) as form:
        yield form


@router.get("/import")
def blank(visit: TheVisit, own: OwnSeason, booked: int | None = None) -> Response:
    return _import_page(visit, own, booked=booked)


@router.post("/import")
def send(visit: TheVisit, own: OwnSeason, form: Annotated[FormData, Depends(_form)]) -> Response:
    """Preview an import, or book it once confirmed. A file replaces what was typed."""
    site, master, league_id = visit.site, visit.signed_in(), own.league.id
    text, upload, field = str(form.get("text", "")), form.get("file"), "text"
    try:
        if isinstance(upload, UploadFile) and upload.filename:
            field = "file"
            text, field = as_text(upload.file.read(MOST_BYTES + 1)), "text"
        rows = read_results(text)
        if "confirm" in form:
            games = imports.import_results(site, master, league_id, rows)
            count = sum(not game.is_booked for game in games)
            return see_other(f"/leagues/{league_id}/import?booked={count}")
        games = imports.preview(site, master, league_id, rows)
    except Refusal as refusal:
        return _import_page(visit, own, text=text, problems={field: refusal.reason}, status=422)
    alike = imports.look_alikes(games, [member.name for member in own.standings])
    return _import_page(visit, own, text=text, games=games, look_alikes=alike)


def _import_page(visit: Visit, own: SeasonView, **values: Any) -> Response:
    usual: dict[str, Any] = {"text": "", "games": [], "problems": {}, "booked": None}
    return page(
        visit,
        "league/import",
        voice=visit.voice(league_language(own)),
        league=own.league,
        points_name=points_name(own.league),
        **usual | values,
    )
