"""The forms on a refereed game's table: a player's answer, and all that the game master does."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.refusals import BadFields, Busy, Frozen, NotAllowed, NotFound
from app.service.rulings.refereeing import Ask, Reword, Roll, Score, Shuffle
from app.service.rulings.ruling import Ruling, rule_together
from app.service.table.answers import as_move
from app.service.table.looking import come_to_table
from app.service.table.play import play
from app.web.common.forms import Fields, SentFields
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_forms import Version, submit
from app.web.table.table_page import table_page

router = APIRouter(prefix="/games/{game_id}")

_POINTS = re.compile(
    r"([+-]?)\s*([0-9]{1,9})(?:[.,]0{0,2})?\s*(?:p|pts?|punt(?:en)?|points?)?\.?", re.I
)

Round = Annotated[int, Form(ge=0)]


@router.post("/answer")
def answer(
    visit: TheVisit, game_id: str, version: Version, answer: Annotated[str, Form()] = ""
) -> Response:
    def act() -> None:
        play(visit.site, game_id, visit.visitor, version, [as_move(answer)])

    return submit(visit, game_id, act, {"answer": answer})


@router.get("/referee")
def way_in(visit: TheVisit, game_id: str) -> Response:
    """Lead the game master from a mail to the table, which shows a stranger no forms."""
    visit.signed_in()
    return see_other(f"/games/{come_to_table(visit.site, game_id, visit.visitor).game.id}")


@router.post("/referee/round")
def next_round(visit: TheVisit, game_id: str, fields: SentFields, round: Round) -> Response:
    """Score the round that has closed, if one has, and ask the next question or end the game."""

    def rulings() -> list[Ruling]:
        messages = {seat: text for seat, text in _by_seat(fields, "messages").items() if text}
        ask = Ask(
            text=fields.get("text", ""), private="private" in fields, messages=messages, round=round
        )
        if not round:
            return [ask]
        is_last, is_asking = "last" in fields, bool(ask.text.strip() or messages)
        if is_last and is_asking:
            raise BadFields({"text": _("To end the game, first empty the question and messages.")})
        typed = {seat: text for seat, text in _by_seat(fields, "scores").items() if text}
        scores = {
            seat: _points(text) for seat, text in (_by_seat(fields, "picked") | typed).items()
        }
        score = Score(scores=scores, comment=fields.get("comment", ""), last=is_last, round=round)
        return [score, ask] if is_asking else [score]

    return _rule(visit, game_id, fields, rulings)


@router.post("/referee/question")
def correct_question(visit: TheVisit, game_id: str, fields: SentFields, round: Round) -> Response:
    return _rule(visit, game_id, fields, lambda: [Reword(text=fields.get("text", ""), round=round)])


@router.post("/referee/draw")
def draw(visit: TheVisit, game_id: str, fields: SentFields) -> Response:
    seat, reason = fields.get("seat", ""), fields.get("reason", "")
    asked: Ruling = Roll(dice=fields.get("dice", ""), for_seat=seat, reason=reason)
    if "shuffle" in fields:
        asked = Shuffle(items=fields.get("items", ""), for_seat=seat, reason=reason)
    return _rule(visit, game_id, fields, lambda: [asked])


def _rule(
    visit: Visit, game_id: str, fields: Fields, rulings: Callable[[], list[Ruling]]
) -> Response:
    master = visit.signed_in()
    try:
        rule_together(visit.site, master, game_id, rulings(), fields.get("request", ""))
    except (NotAllowed, NotFound, Frozen):
        raise
    except Refusal as refusal:
        seen = come_to_table(visit.site, game_id, visit.visitor)
        problems = refusal.problems if isinstance(refusal, BadFields) else {}
        notice = _("Nothing was done. {why}", why=refusal.reason) if problems else refusal.reason
        status = status_of(refusal)
        if isinstance(refusal, Busy):
            # It may still be carried out, so the next try has to be the very same request.
            fields = {**fields, "same_request": fields.get("request", "")}
        return table_page(
            visit, seen, notice=notice, fields=fields, problems=problems, status=status
        )
    return see_other(f"/games/{game_id}")


def _by_seat(fields: Fields, prefix: str) -> dict[str, str]:
    named = ((name.partition("."), text) for name, text in fields.items())
    return {seat: text.strip() for (first, _dot, seat), text in named if first == prefix}


def _points(typed: str) -> Any:
    """Read whole points, such as "+3", "−1" or "2,0". Other text stays, to be refused."""
    found = _POINTS.fullmatch(re.sub("[−–—]", "-", typed))
    return int(found[1] + found[2]) if found else typed
