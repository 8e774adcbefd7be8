"""Reading a deadline: in ISO 8601, as a span from now, or as a day with a time."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.deadlines.clock import END_OF_DAY, time_of_day
from app.deadlines.days import day_of
from app.deadlines.durations import calendar_duration
from app.deadlines.grammar import FROM_NOW, pieces_of
from app.deadlines.iso import iso_moment
from app.deadlines.refusals import MOST_YEARS_AHEAD, ambiguous, day_at, in_the_past, too_far_off
from app.deadlines.wall_clock import moment_of
from app.deadlines.words import normalise
from app.language import LANGUAGES, zone_name

_FURTHEST = timedelta(days=365.3 * MOST_YEARS_AHEAD)
_ONE_DAY = timedelta(days=1)


def read_deadline(text: str, zone: ZoneInfo, now: datetime) -> datetime:
    """The moment, in UTC, that someone in `zone` means by `text` at the aware time `now`.

    Raises `BadDeadline` unless the text names exactly one moment in the next ten years.
    """
    text, now = _without_zone(normalise(text), zone), now.astimezone(UTC)
    try:
        moment = iso_moment(text, zone) or _from_now(text, zone, now) or _on_day(text, zone, now)
    except OverflowError:
        # The calendar has two ends, and only an ISO time reaches the early one.
        raise in_the_past() if text.startswith("0001") else too_far_off() from None
    if moment <= now:
        raise in_the_past()
    if moment - now > _FURTHEST:
        raise too_far_off()
    return moment


def _without_zone(text: str, zone: ZoneInfo) -> str:
    """Take off the zone that we print after a time. Another zone stays, and is refused."""
    for language in LANGUAGES:
        text = text.removesuffix(normalise(f"({zone_name(zone, language)})")).rstrip()
    return text


def _from_now(text: str, zone: ZoneInfo, now: datetime) -> datetime | None:
    match = re.fullmatch(rf"{FROM_NOW} (.+)", text)
    span = calendar_duration(match[1]) if match else None
    if span is None:
        return None
    if span.days:
        now = moment_of(_wall(now, zone) + timedelta(days=span.days), zone)
    return now + timedelta(seconds=span.seconds)


def _on_day(text: str, zone: ZoneInfo, now: datetime) -> datetime:
    pieces, wall_now = pieces_of(text), _wall(now, zone)
    clock = time_of_day(pieces.get("clock"), pieces.get("part", {}))
    day = day_of(pieces.get("date"), pieces.get("weekday"), clock, wall_now)
    wall = datetime.combine(day, time.min) + clock
    # "Saturday at 2 at night" is early on Saturday to some, and the night after it to others.
    if clock > END_OF_DAY:
        earlier = wall - _ONE_DAY
        if earlier > wall_now:
            if day != wall_now.date():
                raise ambiguous(day_at(day, wall.time()), day_at(wall.date(), wall.time()))
            wall = earlier  # "Tonight", typed after midnight.
    return moment_of(wall, zone)


def _wall(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None)
