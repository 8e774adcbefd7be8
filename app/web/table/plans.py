"""Trying the next turn on the board, and leaving it as a plan.

The moves so far travel in the form, since an address would show their cards to others.
"""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response

from app.engine.moves import UNDO, split_moves
from app.engine.phrase import Phrase, _
from app.engine.plans import BadPlan, PlanTrial, PlanView, try_plan
from app.reading.wording import in_words
from app.service.refusals import Busy, Conflict, no_seat
from app.service.table import plans
from app.service.table.looking import come_to_started_table
from app.service.table.play import MOST_MOVES_AT_ONCE
from app.service.visitor_view import VisitorView
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.table.play import SentMoves
from app.web.table.table_forms import Version, submit
from app.web.table.table_page import address, tab_page, table_page

router = APIRouter(prefix="/games/{game_id}/plan")


@router.get("")
def show(visit: TheVisit, game_id: str, offer: Annotated[int, Query(ge=0)] = 0) -> Response:
    """`offer` is the number of a receipt's proposal, to start from its moves."""
    seen = _seated(visit, game_id)
    kept = seen.player.planned_moves if seen.player else []
    if offer and (offered := plans.offered(visit.site, seen, offer)):
        return _page(visit, seen, offered)
    gone = _("That plan was for a turn that has been played or taken back since.")
    return _page(visit, seen, kept, notice=gone if offer else None)


@router.post("")
def change(
    visit: TheVisit,
    game_id: str,
    version: Version,
    moves: SentMoves = "",
    move: SentMoves = "",
    basis: Annotated[str, Form(max_length=32)] = "",
) -> Response:
    """Try one more `move` after `moves`, or without one, keep those as the plan."""
    tried, added = split_moves(moves), split_moves(move)
    try:
        if not added:
            plans.leave(
                visit.site,
                game_id,
                visit.visitor,
                tried[:MOST_MOVES_AT_ONCE],
                version,
                basis,
            )
            return see_other(address(_seated(visit, game_id)))
    except plans.TableChanged as changed:
        return _page(visit, _seated(visit, game_id), tried, version, changed.reason, 409)
    except Conflict as conflict:
        return table_page(visit, _seated(visit, game_id), notice=conflict.reason, status=409)
    except Busy as busy:
        return _page(visit, _seated(visit, game_id), tried, version, busy.reason, 503)
    except BadPlan:
        return _page(visit, _seated(visit, game_id), tried, version, status=422)
    tried = tried[:-1] if added == [UNDO] else tried + added
    return _page(visit, _seated(visit, game_id), tried, version)


@router.post("/drop")
def drop(visit: TheVisit, game_id: str, version: Version) -> Response:
    return submit(visit, game_id, lambda: plans.drop(visit.site, game_id, visit.visitor, version))


def _seated(visit: Visit, game_id: str) -> VisitorView:
    seen = come_to_started_table(visit.site, game_id, visit.visitor)
    if seen.player is None:
        raise no_seat()
    return seen


def _page(
    visit: Visit,
    seen: VisitorView,
    moves: Sequence[str],
    version: int | None = None,
    notice: Phrase | None = None,
    status: int = 200,
) -> Response:
    own = seen.seat_view
    try:
        turn = plans.require_may_plan(seen.game, own, version)
        if turn == own.turns.finished:
            raise plans.is_your_turn()
    except Conflict as conflict:
        return table_page(
            visit, seen, notice=conflict.reason, status=200 if version is None else 409
        )
    trial, why_not = _as_far_as_it_goes(seen, moves[:MOST_MOVES_AT_ONCE])
    board = PlanView.of(trial, own.seat or "") if trial.position else None
    kept = seen.player.planned_moves if seen.player else []
    return tab_page(
        visit,
        seen,
        "table/plan",
        status=status,
        here=address(seen, "/plan"),
        notice=why_not or notice,
        version=own.version,
        round=own.turns.at_start_of(turn).round,
        trial=trial,
        typed="\n".join(moves),
        steps=in_words(trial.moves, own.rules, seen.names),
        # Typed moves are on no board, so there is nothing that their player saw.
        basis=plans.tag_of(visit.site, trial) if board else "",
        has_plan=bool(kept),
        is_kept=kept == list(trial.moves),
        is_plan=True,
        has_board=board is not None,
        **({"sight": board, "view": board.view, "turns": board.turns} if board else {}),
    )


def _as_far_as_it_goes(seen: VisitorView, moves: Sequence[str]) -> tuple[PlanTrial, Phrase | None]:
    try:
        return try_plan(seen.seat_view, moves), None
    except BadPlan as bad:
        return try_plan(seen.seat_view, moves[: bad.index]), bad.in_full
