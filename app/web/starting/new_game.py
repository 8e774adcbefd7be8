"""Creating a game in the browser."""

from collections.abc import Mapping, Sequence
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from app.engine.phrase import Phrase
from app.engine.refusals import Refusal
from app.language import Voice
from app.service.leagues.access import league_run_by, leagues_run_by
from app.service.permissions import require_game_master
from app.service.refusals import BadFields, TooOften
from app.service.starting.creation import create_game
from app.service.starting.new_games import Guest, NewGame
from app.service.starting.rematch import rematch_of
from app.web.common.forms import Fields, SentFields, fingerprint
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit, Visit
from app.web.starting.game_form import (
    as_fields,
    blank_fields,
    form_values,
    read_form,
    rounds_warning,
    seat_rows,
    was_echoed,
    with_echo,
    with_list_in_rows,
)

router = APIRouter(prefix="/games/new")


@router.get("")
def form(visit: TheVisit, rematch: str = "", league: str = "") -> Response:
    master, voice = visit.signed_in(), visit.voice()
    require_game_master(visit.site, master)
    fields = blank_fields(master, voice)
    if rematch:
        fields |= as_fields(rematch_of(visit.site, master, rematch), voice)
    elif league:
        settings = league_run_by(visit.site, master, league).game_settings
        fields |= as_fields(NewGame(**settings.settings(), league_id=league), voice)
    return _form_page(visit, fields)


@router.post("")
def create(visit: TheVisit, fields: SentFields) -> Response:
    master = visit.signed_in()
    require_game_master(visit.site, master)
    try:
        # A list can be misread, and an invitation cannot be called back: it is shown first.
        if has_list := bool(fields.get("list", "").strip()):
            fields = with_list_in_rows(fields)
        new = read_form(fields, visit.site.clock())
        if new.deadline and not was_echoed(fields):
            voice = Voice(visit.voice().language, ZoneInfo(new.timezone))
            fields = with_echo(fields, new.deadline, voice)
            return _form_page(
                visit, fields, confirming=True, listed=new.players if has_list else ()
            )
        if has_list:
            return _form_page(visit, fields, confirming=True, listed=new.players)
        seen = create_game(visit.site, master, new, request=fingerprint(fields))
    except BadFields as bad:
        if "deadline" in bad.problems and was_echoed(fields):
            # The echoed moment has passed meanwhile, but "in 2 hours" can be read afresh.
            return create(visit, {**fields, "echoed_for": ""})
        return _form_page(visit, fields, bad.problems)
    except Refusal as refusal:  # Too many invitations today, or a league that is no longer theirs.
        field = "players" if isinstance(refusal, TooOften) else "league"
        return _form_page(visit, fields, {field: refusal.reason})
    return see_other(f"/games/{seen.game.id}")


@router.post("/warning")
def warning(visit: TheVisit, fields: SentFields) -> Response:
    """Answer the form's script with the warning for what is typed so far, if there is one."""
    visit.signed_in()
    return PlainTextResponse(visit.voice().say(rounds_warning(fields, visit.site.clock()) or ""))


def _form_page(
    visit: Visit,
    fields: Fields,
    problems: Mapping[str, Phrase] | None = None,
    *,
    confirming: bool = False,
    listed: Sequence[Guest] = (),
) -> Response:
    return page(
        visit,
        "starting/new_game",
        status=422 if problems else 200,
        fields=fields,
        echo=fields.get("echo", "") if was_echoed(fields) else "",
        leagues={each.id: each.name for each in leagues_run_by(visit.site, visit.signed_in())},
        problems=problems or {},
        confirming=confirming,
        listed=listed,
        few_rounds=rounds_warning(fields, visit.site.clock()),
        **seat_rows(fields),
        **form_values(),
    )
