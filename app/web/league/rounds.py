"""Starting a league's next round."""

from collections import Counter
from contextlib import suppress
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Form, Response

from app.deadlines import read_deadline
from app.engine.refusals import Refusal
from app.engine.scores import points_for
from app.games import find_rules
from app.language import Voice
from app.service.leagues.access import league_run_by
from app.service.leagues.rounds import next_round, start_round
from app.service.refusals import BadFields, Conflict
from app.service.starting.new_games import NewGame
from app.web.common.forms import Fields, SentFields
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page, problems_of
from app.web.starting.game_form import as_fields, rounds_warning, was_echoed, with_echo

router = APIRouter(prefix="/leagues/{league_id}/round")


@router.get("")
def form(visit: TheVisit, league_id: str) -> Response:
    return _page(visit, league_id, {})


@router.post("")
def start(
    visit: TheVisit, league_id: str, number: Annotated[int, Form()], fields: SentFields
) -> Response:
    master = visit.signed_in()
    league = league_run_by(visit.site, master, league_id)
    zone = ZoneInfo(league.game_settings.timezone)
    fields = {**fields, "timezone": zone.key}
    typed = fields.get("deadline", "").strip()
    try:
        if typed and not was_echoed(fields) and number > league.rounds:
            deadline = read_deadline(typed, zone, visit.site.clock())
            echoed = with_echo(fields, deadline, Voice(visit.voice().language, zone))
            return _page(visit, league_id, echoed, confirming=True)
        with suppress(Conflict):  # A double tap: the round has started.
            start_round(
                visit.site, master, league_id, typed and fields.get("echoed_at", ""), number
            )
    except Refusal as refusal:
        problems = problems_of(refusal, "deadline")
        if was_echoed(fields) and isinstance(refusal, BadFields) and "deadline" in refusal.problems:
            # The echoed moment may have passed meanwhile, but "in 2 hours" can be read afresh.
            return start(visit, league_id, number, {**fields, "echoed_for": ""})
        return _page(visit, league_id, fields, problems)
    return see_other(f"/leagues/{league_id}?done=round")


def _page(
    visit: Visit,
    league_id: str,
    fields: Fields,
    problems: Problems | None = None,
    *,
    confirming: bool = False,
) -> Response:
    master = visit.signed_in()
    try:
        coming = next_round(visit.site, master, league_id)
    except Refusal as refusal:
        return form_page(visit, league_id, "no_round", fields, problems_of(refusal, "members"))
    defaults = coming.league.game_settings
    written = as_fields(NewGame(**defaults.settings()), visit.voice())
    # For the warning, which the script asks for as it does in the form for one game.
    pace = {name: written[name] for name in ("game", "turn_limit", "reserve", "rounds")}
    pace["people"] = str(max(coming.sizes))
    return form_page(
        visit,
        league_id,
        "round",
        fields,
        problems,
        coming=coming,
        defaults=defaults,
        rules=find_rules(defaults.game),
        turn_limit=defaults.turn_limit,
        tables=[
            (count, points_for(range(1, size + 1), coming.league.points_table))
            for size, count in Counter(coming.sizes).items()
        ],
        echo=fields.get("echo", "") if was_echoed(fields) else "",
        confirming=confirming,
        pace=pace,
        few_rounds=rounds_warning({**fields, **pace}, visit.site.clock()),
    )
