"""Seating and starting a league's next round."""

from typing import Annotated, Any
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Form, Response

from app.deadlines import read_deadline
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import points_for
from app.games import GAMES, find_rules
from app.language import Voice
from app.service.leagues.proposals import SEATING_KINDS, NextRound, SeatingKind, next_round
from app.service.leagues.rounds import RoundChoices, check_tables, start_round, was_started_by
from app.service.refusals import BadFields, Conflict, FieldProblems
from app.service.starting.new_games import NewGame, check_settings
from app.web.common.forms import Fields, SentFields, fingerprint
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page, problems_of
from app.web.league.table_plan import TablePlan
from app.web.starting.game_form import (
    as_fields,
    form_values,
    read_settings,
    rounds_warning,
    rules_text_in,
    was_echoed,
    with_echo,
)

router = APIRouter(prefix="/leagues/{league_id}/round")


@router.get("")
def form(visit: TheVisit, league_id: str) -> Response:
    coming = next_round(visit.site, visit.signed_in(), league_id)
    typed = visit.request.scope.get("typed", {})  # After a switch of language.
    is_current = typed.get("number") == str(coming.seen.league.rounds + 1)
    if is_current and (kind := typed.get("kind")) in SEATING_KINDS:
        return _page(visit, coming, typed, TablePlan.read(typed.get("tables", "")), kind)
    return _proposal(visit, coming, _blank_fields(visit, coming), "meeting")


@router.post("")
def send(
    visit: TheVisit,
    league_id: str,
    fields: SentFields,
    number: Annotated[int, Form()],
    season: Annotated[int | None, Form()] = None,
    kind: Annotated[SeatingKind, Form()] = "meeting",
    propose: Annotated[SeatingKind | None, Form()] = None,
) -> Response:
    """Change the tables as a tap asks, or else start the round."""
    coming = next_round(visit.site, visit.signed_in(), league_id)
    league = coming.seen.league
    usual = {} if "game" in fields else _blank_fields(visit, coming)
    fields = {**usual, **fields, "timezone": league.game_settings.timezone}
    if (season or league.season, number) != (league.season, league.rounds + 1):
        return _too_late(visit, coming, fields, number)
    if propose:
        return _proposal(visit, coming, fields, propose)
    plan = TablePlan.read(fields.get("tables", ""), fields.get("picked", ""))
    if "tap" in fields:
        plan.tap(fields["tap"])
    elif to := fields.get("to"):
        plan.move_to(int(to[:4]) if to.isdecimal() else None)
    else:
        return _start(visit, coming, fields, plan, kind)
    is_edited = fields.get("edited") or str(plan) != fields.get("tables")
    return _page(visit, coming, {**fields, "edited": "yes" if is_edited else ""}, plan, kind)


def _start(
    visit: Visit, coming: NextRound, fields: Fields, plan: TablePlan, kind: SeatingKind
) -> Response:
    site, league, typed = visit.site, coming.seen.league, fields.get("deadline", "").strip()
    zone, problems, has_tables = ZoneInfo(fields["timezone"]), FieldProblems(), "tables" in fields
    settings = read_settings(fields, problems)
    rules = check_settings(settings, problems)
    with problems.checking("tables"):
        if rules and not has_tables:
            plan.tables = coming.propose(kind, rules)
        elif rules:
            check_tables(
                plan.tables, coming.members, rules, visit.signed_in(), is_final=kind == "final"
            )
            _require_all_were_shown(coming, plan, fields)
    deadline = None
    with problems.checking("deadline"):
        if typed and not was_echoed(fields):
            deadline = read_deadline(typed, zone, site.clock())
    try:
        problems.raise_any()
        if deadline:
            echoed = with_echo(fields, deadline, Voice(visit.voice().language, zone))
            return _page(visit, coming, echoed, plan, kind, confirming=True)
        choices = RoundChoices(kind, plan.tables, settings, league.season, rules_text_in(fields))
        at, number = typed and fields.get("echoed_at", ""), league.rounds + 1
        start_round(site, visit.signed_in(), league.id, at, number, fingerprint(fields), choices)
    except Refusal as refusal:
        if was_echoed(fields) and isinstance(refusal, BadFields) and "deadline" in refusal.problems:
            # The echoed moment may have passed meanwhile, but "in 2 hours" can be read afresh.
            return _start(visit, coming, {**fields, "echoed_for": ""}, plan, kind)
        marked = problems_of(refusal, "tables")
        coming = next_round(site, visit.signed_in(), league.id)
        if (coming.seen.league.season, coming.seen.league.rounds) != (league.season, league.rounds):
            return _too_late(visit, coming, fields, league.rounds + 1)
        return _page(visit, coming, fields, plan, kind, marked, status_of(refusal))
    return see_other(f"/leagues/{league.id}?done=round")


def _require_all_were_shown(coming: NextRound, plan: TablePlan, fields: Fields) -> None:
    shown = plan.seated | set(fields.get("unseated", "").split())
    if new := [coming.members[each].name for each in coming.playing if each not in shown]:
        raise Conflict(_("New since you opened this page, and not seated yet: {names}.", names=new))


def _too_late(visit: Visit, coming: NextRound, fields: Fields, number: int) -> Response:
    """Answer a form for a round that has started: with success only if it was this very form."""
    league = coming.seen.league
    if was_started_by(visit.site, visit.signed_in(), coming, fingerprint(fields)):
        return see_other(f"/leagues/{league.id}?done=round")
    return form_page(visit, league.id, "too_late", fields, status=409, number=number)


def _blank_fields(visit: Visit, coming: NextRound) -> dict[str, str]:
    return as_fields(NewGame(**coming.seen.league.game_settings.settings()), visit.voice())


def _proposal(visit: Visit, coming: NextRound, fields: Fields, kind: SeatingKind) -> Response:
    fields = {**fields, "edited": ""}
    try:
        plan = TablePlan(coming.propose(kind, find_rules(fields["game"])))
    except Refusal as refusal:
        return _page(visit, coming, fields, TablePlan([]), kind, {"tables": refusal.reason}, 422)
    return _page(visit, coming, fields, plan, kind)


def _page(
    visit: Visit,
    coming: NextRound,
    fields: Fields,
    plan: TablePlan,
    kind: SeatingKind,
    problems: Problems | None = None,
    status: int = 200,
    **values: Any,
) -> Response:
    league, members = coming.seen.league, coming.members
    plan.keep_only([key for key, member in members.items() if not member.skips_round])
    seated, sizes = plan.seated, sorted({len(table) for table in plan.tables})
    usual, settings = league.game_settings, read_settings(fields, FieldProblems())
    check_settings(settings, FieldProblems())
    check_settings(usual, FieldProblems())
    fields = {**fields, "people": str(max(sizes, default=0))}
    return form_page(
        visit,
        league.id,
        "round",
        fields,
        problems,
        status,
        coming=coming,
        plan=plan,
        kind=kind,
        kinds=SEATING_KINDS,
        unseated=[member for key, member in members.items() if key not in seated],
        ranks=coming.seen.ranks,
        level=coming.level_with_finalists(seated) if kind == "final" else [],
        timed_out=[
            each for key, each in members.items() if key in seated and key in coming.timed_out
        ],
        has_own_settings=settings != usual,
        usual_terms=[
            GAMES[usual.game].title if usual.game in GAMES else usual.game,
            _("{time} for a turn", time=usual.turn_limit),
        ],
        earnings=[points_for(range(1, size + 1), league.points_table) for size in sizes],
        echo=fields.get("echo", "") if was_echoed(fields) else "",
        few_rounds=rounds_warning(fields, visit.site.clock()),
        **form_values() | {"confirming": False} | values,
    )
