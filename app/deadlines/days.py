"""The day that a deadline names."""

from datetime import date, datetime, time, timedelta

from app.deadlines.durations import calendar_duration
from app.deadlines.grammar import DAYS_AHEAD, Piece
from app.deadlines.refusals import (
    MOST_YEARS_AHEAD,
    BadDeadline,
    ambiguous,
    in_the_past,
    too_far_off,
)
from app.deadlines.words import MONTHS, WEEKDAYS
from app.engine.phrase import _

# A date that passed this recently is more likely a slip than a date next year.
_RECENT = timedelta(days=60)
_WEEK = timedelta(weeks=1)
_SUNDAY = 6
_A_WEEKDAY = [
    _("a Monday"),
    _("a Tuesday"),
    _("a Wednesday"),
    _("a Thursday"),
    _("a Friday"),
    _("a Saturday"),
    _("a Sunday"),
]


def day_of(named: Piece | None, weekday: Piece | None, clock: timedelta, now: datetime) -> date:
    """The day of a date, a weekday or both. `now` is the naive time on the wall clock."""
    if named:
        day = _date(named, now.date())
        if weekday and WEEKDAYS[weekday["name"]] != day.weekday():
            raise BadDeadline(
                _(
                    "{date} is {weekday}. Check the day and the date.",
                    date=day,
                    weekday=_A_WEEKDAY[day.weekday()],
                )
            )
        return day
    if weekday:
        return _weekday(weekday, clock, now)
    raise BadDeadline(_("Add the day, as in “today 20:00”, or write it like “in 20 hours”."))


def calendar_day(year: int, month: int, day: int) -> date:
    if month > 12 and 1 <= day <= 12:
        raise BadDeadline(
            _("There is no month {month}. The day comes first: 2/4 is 2 April.", month=month)
        )
    try:
        return date(year, month, day)
    except ValueError:
        typed = f"{day}/{month}/{year}"
        raise BadDeadline(_("There is no such day: {date}.", date=typed)) from None


def _date(named: Piece, today: date) -> date:
    if "word" in named:
        return today + timedelta(days=DAYS_AHEAD[named["word"]])
    if "span" in named:
        span = calendar_duration(named["span"])
        if span is None or span.seconds:
            raise BadDeadline(_("Count in whole days, as in “in 3 days at 20:00”."))
        return today + timedelta(days=span.days)
    month, day = MONTHS.get(named["month"]) or int(named["month"]), int(named["day"])
    if "year" not in named:
        return _next_date(month, day, today)
    digits = named["year"].lstrip("'")
    year = int(digits) + (today.year // 100 * 100 if len(digits) == 2 else 0)
    found = calendar_day(year, month, day)
    if year < today.year - 1:
        raise in_the_past()
    if year > today.year + MOST_YEARS_AHEAD:
        raise too_far_off()
    return found


def _next_date(month: int, day: int, today: date) -> date:
    for passed in (today - timedelta(days=n + 1) for n in range(_RECENT.days)):
        if (passed.month, passed.day) == (month, day):
            raise BadDeadline(
                _("{date} is in the past. For a later year, add the year.", date=passed)
            )
    has_passed = (month, day) < (today.month, today.day)
    return calendar_day(today.year + 1 if has_passed else today.year, month, day)


def _weekday(weekday: Piece, clock: timedelta, now: datetime) -> date:
    today, number = now.date(), WEEKDAYS[weekday["name"]]
    first = today + timedelta(days=(number - today.weekday()) % 7)
    if "next_week" in weekday:
        day = today + timedelta(days=number - today.weekday()) + _WEEK
        # On a Sunday, people differ on whether the new week has begun.
        if today.weekday() == _SUNDAY and number != _SUNDAY:
            raise ambiguous(day, day + _WEEK)
        return day
    if first != today:
        if "next" in weekday:
            raise ambiguous(first, first + _WEEK)
        return first
    if "this" in weekday:
        return today
    if weekday.keys() & {"next", "coming"} or datetime.combine(today, time.min) + clock <= now:
        return today + _WEEK
    raise ambiguous(today, today + _WEEK)
