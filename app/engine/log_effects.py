"""What a log event does to the turns. A rewind does more: see `Match`."""

from app.engine import entries
from app.engine.entries import LogEvent
from app.engine.phrase import _
from app.engine.refusals import IllegalMove
from app.engine.rules import AnyRules
from app.engine.turns import Turns


def turns_after(turns: Turns, event: LogEvent) -> Turns:
    match event.kind:
        case entries.DEADLINE | entries.LAST_ROUND_CALLED:
            return turns._replace(last_round=True, called_round=turns.round)
        case entries.RESIGNED:
            if event.seat is None:
                raise IllegalMove(_("A resignation needs a seat."))
            return turns._replace(resigned=tuple(sorted({*turns.resigned, event.seat})))
        case entries.REINSTATED:
            return turns._replace(resigned=tuple(s for s in turns.resigned if s != event.seat))
        case entries.ROUND_LIMIT:
            rounds = event.facts.get("rounds")
            if type(rounds) is not int or rounds < 1:
                raise IllegalMove(_("The number of rounds must be a whole number from 1 up."))
            turns = turns._replace(round_limit=rounds)
            return turns._replace(last_round=turns.last_round or turns.is_at_round_limit)
    return turns


def without_resigned(turns: Turns, rules: AnyRules) -> Turns:
    """Take the resigned seats out of the order, if that is what resigning does."""
    if turns.schedule and rules.resigning == "eliminates":
        return turns._replace(schedule=turns.schedule.eliminating(*turns.resigned))
    return turns


def is_ended_by_resigning(turns: Turns, rules: AnyRules) -> bool:
    is_alone = len(turns.seats) - len(turns.out) < 2
    return rules.resigning == "ends_game" or (rules.resigning == "eliminates" and is_alone)
