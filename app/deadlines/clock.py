"""The time of day that a deadline names, as the time on the clock since the day began."""

from datetime import timedelta

from app.deadlines.grammar import Piece
from app.deadlines.refusals import BadDeadline, ambiguous, no_such_time
from app.deadlines.words import NUMBERS
from app.engine.phrase import _

END_OF_DAY = timedelta(hours=24)

# The hours of each part of the day. From 24 on, they fall after midnight.
_PARTS = {
    word: hours
    for words, hours in {
        "morgen ochtend voormiddag morning": range(1, 12),
        "middag namiddag afternoon": range(12, 19),
        "avond evening": range(16, 25),
        "nacht night": range(18, 30),
    }.items()
    for word in words.split()
}


def time_of_day(clock: Piece | None, part: Piece) -> timedelta:
    """The time since the day began: 24 hours with no clock, and more only "at night"."""
    if clock is None:
        return END_OF_DAY
    hour, minute, second = _digits(clock)
    if hour > 24 or minute > 59 or second > 59 or (hour == 24 and (minute or second)):
        raise no_such_time()
    if "half" in clock and "dutch" not in part:
        # 8:30 in Dutch, 9:30 in English, and morning or evening in both.
        raise BadDeadline(_("A time like “half 9” has several meanings. Write it like 20:30."))
    if "meridiem" in clock:
        hour = _on_24_hour_clock(hour, clock["meridiem"])
    if part:
        is_exact = bool(clock.keys() & {"meridiem", "noon"}) or not 1 <= hour <= 12
        hour = _within(_PARTS[part.get("dutch") or part["english"]], hour, is_exact)
    elif "vague" in clock and 1 <= hour <= 12:
        raise ambiguous(f"{hour:02}:00", f"{hour + 12}:00")
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _digits(clock: Piece) -> tuple[int, int, int]:
    if "hour" not in clock:
        return 12 if "noon" in clock else 24, 0, 0
    hour = NUMBERS.get(clock["hour"]) or int(clock["hour"])
    if "half" in clock:
        if not 1 <= hour <= 12:
            raise no_such_time()
        return hour - 1 or 12, 30, 0
    return hour, int(clock.get("minute", 0)), int(clock.get("second", 0))


def _on_24_hour_clock(hour: int, meridiem: str) -> int:
    if meridiem == "p" and 12 < hour < 24:
        return hour
    if not 1 <= hour <= 12:
        raise no_such_time()
    return hour % 12 + (12 if meridiem == "p" else 0)


def _within(hours: range, hour: int, is_exact: bool) -> int:
    for candidate in hours:
        if (candidate - hour) % (24 if is_exact else 12) == 0:
            return candidate
    raise BadDeadline(_("That time does not fall in that part of the day. Write it like 20:30."))
