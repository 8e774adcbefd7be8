"""The refusal of this package, and the reasons that several of its parts give."""

from datetime import date, datetime, time, timedelta, tzinfo

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal

MOST_YEARS_AHEAD = 10
_LONGEST_QUOTE = 60


class BadDeadline(Refusal):
    """The text names no single usable moment, length of time or time zone."""


def ambiguous(first: object, second: object) -> BadDeadline:
    return BadDeadline(
        _("That can mean {first} or {second}. Type the one you mean.", first=first, second=second)
    )


def day_at(day: object, time: object) -> Phrase:
    """Phrase a day and a time as the wall clock shows them, whatever the reader's zone."""
    return _("{day} at {time}", day=day, time=time)


def not_understood(words: str) -> BadDeadline:
    """Refuse by quoting the words at fault, if there are any."""
    examples = _("Write it like “Saturday 20:00”, “2 April 20:00” or “in 3 days”.")
    if not words:
        return BadDeadline(_("That was not understood. {examples}", examples=examples))
    words = "".join(char if char.isprintable() else "\ufffd" for char in words)
    if len(words) > _LONGEST_QUOTE:
        words = words[: _LONGEST_QUOTE - 1].rstrip() + "…"
    return BadDeadline(
        _("“{words}” was not understood. {examples}", words=words, examples=examples)
    )


def start_or_end(day: date) -> BadDeadline:
    """Ask which midnight of a day is meant."""
    start = datetime.combine(day, time.min)
    return ambiguous(
        _("the start of that day ({when})", when=_to_type(start)),
        _("its end ({when})", when=_to_type(start + timedelta(days=1))),
    )


def unclear_zone(readings: list[tuple[datetime, tzinfo]]) -> BadDeadline:
    """Ask which zone is meant, given the time on the reader's own clock for each."""
    return BadDeadline(
        _(
            "That time zone can be read in more than one way. "
            "Converted, it gives {readings}. Type the one you mean, without a zone.",
            readings=[
                _("{when} (from {zone})", when=_to_type(wall), zone=str(zone))
                for wall, zone in readings
            ],
        )
    )


def in_the_past() -> BadDeadline:
    return BadDeadline(_("That time is in the past."))


def too_far_off() -> BadDeadline:
    return BadDeadline(_("That is more than {years} years away.", years=MOST_YEARS_AHEAD))


def no_such_time() -> BadDeadline:
    return BadDeadline(_("There is no such time of day. Write it like 20:30."))


def _to_type(wall: datetime) -> Phrase:
    """Phrase a time on the wall clock so that it can be typed back: midnight is 24:00."""
    if wall.time() == time.min:
        return day_at(wall.date() - timedelta(days=1), "24:00")
    return day_at(wall.date(), wall.time())
