"""A player's plan, as their table shows it."""

from typing import NamedTuple

from app.engine.phrase import Phrase
from app.engine.plans import BadPlan, check_on_board
from app.reading.wording import in_words
from app.service.visitor_view import VisitorView


class ShownPlan(NamedTuple):
    steps: list[object]
    objection: Phrase | None
    """Why it would not be played on the table as it is now."""


def shown_plan(seen: VisitorView) -> ShownPlan | None:
    plan = seen.player and seen.player.plan
    if not (plan and plan["moves"] and seen.may_plan):
        return None
    steps = in_words(plan["moves"], seen.seat_view.rules, seen.names)
    try:
        check_on_board(seen.seat_view, plan["moves"], plan["basis"])
    except BadPlan as bad:
        return ShownPlan(steps, bad.reason)
    return ShownPlan(steps, None)
