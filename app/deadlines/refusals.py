"""The refusal of this package, and the reasons that several of its parts give."""

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal

MOST_YEARS_AHEAD = 10


class BadDeadline(Refusal):
    """The text names no single usable moment, length of time or time zone."""


def ambiguous(first: object, second: object) -> BadDeadline:
    return BadDeadline(
        _("That can mean {first} or {second}. Type the one you mean.", first=first, second=second)
    )


def day_at(day: object, time: object) -> Phrase:
    """Phrase a day and a time as the wall clock shows them, whatever the reader's zone."""
    return _("{day} at {time}", day=day, time=time)


def in_the_past() -> BadDeadline:
    return BadDeadline(_("That time is in the past."))


def too_far_off() -> BadDeadline:
    return BadDeadline(_("That is more than {years} years away.", years=MOST_YEARS_AHEAD))


def no_such_time() -> BadDeadline:
    return BadDeadline(_("There is no such time of day. Write it like 20:30."))
