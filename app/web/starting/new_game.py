"""Creating a game in the browser."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from app.engine.phrase import Phrase
from app.games import GAMES
from app.language import Voice
from app.service.leagues.access import league_run_by, leagues_run_by
from app.service.leagues.league_settings import Defaults
from app.service.permissions import require_game_master
from app.service.refusals import BadFields
from app.service.starting.creation import create_game
from app.service.starting.new_games import DEFAULT_MISSED_LIMIT
from app.service.starting.rematch import rematch_of
from app.web.common.forms import Fields, SentFields, fingerprint
from app.web.common.pages import page, see_other
from app.web.common.timezones import timezones
from app.web.common.visits import TheVisit, Visit
from app.web.starting.game_form import (
    MOST_PLAYERS,
    as_fields,
    blank_fields,
    read_form,
    was_echoed,
    with_echo,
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
        defaults = Defaults(**league_run_by(visit.site, master, league).defaults)
        fields |= as_fields(defaults.wish([]), voice) | {"league": league}
    return _form_page(visit, fields)


@router.post("")
def create(visit: TheVisit, fields: SentFields) -> Response:
    master = visit.signed_in()
    require_game_master(visit.site, master)
    try:
        plan = read_form(fields, visit.site.clock())
    except BadFields as bad:
        if "deadline" in bad.problems and was_echoed(fields):
            # The echoed moment has passed meanwhile, but "in 2 hours" can be read afresh.
            return create(visit, {**fields, "echoed_for": ""})
        return _form_page(visit, fields, bad.problems)
    if plan.deadline and not was_echoed(fields):
        voice = Voice(visit.voice().language, plan.zone)
        return _form_page(visit, with_echo(fields, plan.deadline, voice), confirming=True)
    seen = create_game(visit.site, master, plan, request=fingerprint(fields))
    return see_other(f"/games/{seen.game.id}")


def _form_page(
    visit: Visit,
    fields: Fields,
    problems: Mapping[str, Phrase] | None = None,
    *,
    confirming: bool = False,
) -> Response:
    return page(
        visit,
        "starting/new_game",
        status=422 if problems else 200,
        fields=fields,
        echo=fields.get("echo", "") if was_echoed(fields) else "",
        all_rules=GAMES.values(),
        leagues={each.id: each.name for each in leagues_run_by(visit.site, visit.signed_in())},
        missed_limit=DEFAULT_MISSED_LIMIT,
        rows=range(MOST_PLAYERS),
        timezones=timezones(),
        problems=problems or {},
        confirming=confirming,
    )
