"""Importing results from a spreadsheet."""

from collections.abc import AsyncIterator
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import FormData, UploadFile

from app.engine.refusals import Refusal
from app.rendering.table_values import points_name
from app.service.leagues import imports
from app.service.leagues.access import league_run_by
from app.service.leagues.recognition import Decision
from app.service.refusals import BadFields
from app.spreadsheets import MOST_BYTES, Answers, Question, Reading, examine, file_as_text
from app.spreadsheets.questions import RESULT_ROLES, Numbers, Repeats
from app.store.leagues import League
from app.web.common.forms import Fields
from app.web.common.pages import page, see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import problems_of
from app.web.league.preview_forms import ROLE_NAMES, chosen_roles, named, with_tapped

router = APIRouter(prefix="/leagues/{league_id}")

_MOST_FIELDS = 7000  # An answer for each game, column and name.


def _own_league(visit: TheVisit, league_id: str) -> League:
    return league_run_by(visit.site, visit.signed_in(), league_id)


OwnLeague = Annotated[League, Depends(_own_league)]


async def _form(request: Request, _own: OwnLeague) -> AsyncIterator[FormData]:
    # The text of a file that just fits grows on its way through the browser.
    limits = {"max_files": 1, "max_fields": _MOST_FIELDS, "max_part_size": 4 * MOST_BYTES}
    async with request.form(**limits) as form:
        yield form


@router.get("/import")
def blank(
    visit: TheVisit, league: OwnLeague, booked: int | None = None, mended: int = 0
) -> Response:
    return _page(visit, league, {}, booked=booked, mended=mended)


@router.post("/import")
def send(visit: TheVisit, league: OwnLeague, form: Annotated[FormData, Depends(_form)]) -> Response:
    """Preview an import, or book what was previewed. A file replaces all that was typed."""
    fields = with_tapped({name: value for name, value in form.items() if isinstance(value, str)})
    if isinstance(upload := form.get("file"), UploadFile) and upload.filename:
        try:
            fields = {"text": file_as_text(upload.file.read(MOST_BYTES + 1))}
        except Refusal as refusal:
            return _page(visit, league, fields, problems={"file": refusal.reason}, status=422)
    reading = examine(fields.get("text", ""), _answers(fields))
    if isinstance(reading.refusal, Question):
        return _page(visit, league, fields, reading=reading, question=reading.refusal)
    try:
        if reading.refusal:
            raise reading.refusal
        return _preview_or_book(visit, league, fields, reading)
    except Refusal as refusal:
        problems, status = problems_of(refusal, "text"), status_of(refusal)
        return _page(visit, league, fields, reading=reading, problems=problems, status=status)


def _preview_or_book(visit: Visit, league: League, fields: Fields, reading: Reading) -> Response:
    sent = (visit.site, visit.signed_in(), league.id, reading.rows, _choices(fields))
    values: dict[str, Any] = {}
    if (previewed := fields.get("confirm")) is not None:
        try:
            done = imports.import_results(*sent, request=previewed, previewed=previewed)
        except imports.NotAsPreviewed as changed:
            values = {"warning": changed.reason}
        except imports.Undecided:
            values = {"is_undecided": True, "status": 422}
        except BadFields as bad:
            values = {"problems": bad.problems, "status": 422}
        else:
            counts = f"booked={done.added}" + f"&mended={done.mended}" * bool(done.mended)
            return see_other(f"/leagues/{league.id}/import?{counts}")
    return _page(visit, league, fields, reading=reading, plan=imports.preview(*sent), **values)


def _answers(fields: Fields) -> Answers:
    numbers = next((each for each in get_args(Numbers) if each == fields.get("numbers")), None)
    repeats = next((each for each in get_args(Repeats) if each == fields.get("repeats")), None)
    roles = chosen_roles(fields, RESULT_ROLES)
    return Answers(list(named(fields, "sheet")), roles, numbers, repeats)


def _choices(fields: Fields) -> imports.Choices:
    known: dict[str, Decision] = {decision: decision for decision in get_args(Decision)}
    decisions = {title: known[it] for title, it in named(fields, "game").items() if it in known}
    if fields.get("every") in known:
        decisions[imports.EVERY_DOUBT] = known[fields["every"]]
    return imports.Choices(named(fields, "name"), decisions, fields.get("reason", ""))


def _page(visit: Visit, league: League, fields: Fields, **values: Any) -> Response:
    usual: dict[str, Any] = {
        "reading": Reading(),
        "question": None,
        "plan": None,
        "warning": None,
        "is_undecided": False,
        "problems": {},
        "booked": None,
    }
    return page(
        visit,
        "league/import",
        voice=visit.voice(league.defaults["language"]),
        league=league,
        points_name=points_name(league),
        fields=fields,
        meant=named(fields, "name"),
        roles={role: ROLE_NAMES[role] for role in RESULT_ROLES},
        **usual | values,
    )
