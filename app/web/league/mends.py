"""Mending or withdrawing an imported game."""

from fastapi import APIRouter, Response

from app.engine.phrase import Phrase
from app.engine.refusals import Refusal
from app.engine.scores import MOST_PLAYERS
from app.service.leagues import mends
from app.service.leagues.access import league_run_by
from app.service.leagues.booked_games import BookedGame
from app.service.leagues.members import members_of
from app.service.refusals import BadFields, Conflict, about_field
from app.spreadsheets.rows import at_row
from app.spreadsheets.scores import read_place, read_score, score_text
from app.web.common.forms import Fields, SentFields
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page

router = APIRouter(prefix="/leagues/{league_id}/results/{source_id}")

_SPARE_ROWS = 1


@router.get("")
def form(visit: TheVisit, league_id: str, source_id: str) -> Response:
    game = mends.imported_game(visit.site, visit.signed_in(), league_id, source_id).latest
    return _page(visit, league_id, game, _as_fields(visit, game))


@router.post("")
def send(visit: TheVisit, league_id: str, source_id: str, fields: SentFields) -> Response:
    which, reason = (visit.site, visit.signed_in(), league_id, source_id), fields.get("reason", "")
    game = mends.imported_game(*which)
    is_open = game.season == league_run_by(*which[:3]).season
    season = f"/leagues/{league_id}" + ("" if is_open else f"/seasons/{game.season}")
    try:
        if "withdraw" in fields:
            mends.withdraw(*which, reason)
            return see_other(f"{season}?done=withdrawn")
        with about_field("results"):
            results = _results(fields)
        mends.mend(*which, fields.get("title", ""), results, reason)
    except BadFields as bad:
        return _page(visit, league_id, game, fields, bad.problems)
    except Conflict as conflict:
        return _page(
            visit, league_id, mends.imported_game(*which).latest, fields, None, conflict.reason
        )
    return see_other(f"{season}?done=mended")


def _results(fields: Fields) -> list[mends.MendedResult]:
    """Read the form's rows. A row without a name is taken out."""
    results = []
    for row in range(1, MOST_PLAYERS + 1):
        name, score, place = (
            fields.get(f"{part}.{row}", "").strip() for part in ("name", "score", "place")
        )
        try:
            if name:
                numbers = read_score(score) if score else None, read_place(place) if place else None
                results.append(mends.MendedResult(row, name, *numbers))
        except Refusal as refusal:
            raise at_row(row, refusal.reason) from None
    return results


def _as_fields(visit: Visit, game: BookedGame) -> Fields:
    fields = {"title": game.title}
    for row, name, score, place in mends.as_typed(game):
        text = "" if score is None else score_text(score)
        fields[f"score.{row}"] = text.replace(".", ",") if visit.voice().language == "nl" else text
        fields |= {f"name.{row}": name, f"place.{row}": str(place or "")}
    return fields


def _page(
    visit: Visit,
    league_id: str,
    game: BookedGame,
    fields: Fields,
    problems: Problems | None = None,
    conflict: Phrase | None = None,
) -> Response:
    typed = [row for row in range(1, MOST_PLAYERS + 1) if fields.get(f"name.{row}")]
    count = min(max([len(game.results), *typed]) + _SPARE_ROWS, MOST_PLAYERS)
    return form_page(
        visit,
        league_id,
        "mend",
        fields,
        problems,
        409 if conflict else None,
        game=game,
        conflict=conflict,
        rows=range(1, count + 1),
        names=[member.name for member in members_of(visit.site, visit.signed_in(), league_id)],
    )
