"""Reading a deadline: in ISO 8601, as a span from now, or as a day with a time."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from app.deadlines.clock import END_OF_DAY, time_of_day
from app.deadlines.days import day_of
from app.deadlines.durations import CalendarDuration, calendar_duration
from app.deadlines.filler import leads_up_to_a_day, without_lead_in, without_marks, without_tail
from app.deadlines.from_now import span_from_now
from app.deadlines.grammar import Pieces, pieces_of
from app.deadlines.iso import ISO, iso_moment
from app.deadlines.refusals import (
    MOST_YEARS_AHEAD,
    ambiguous,
    day_at,
    in_the_past,
    not_understood,
    start_or_end,
    too_far_off,
    unclear_zone,
)
from app.deadlines.unknown_words import unknown_words
from app.deadlines.wall_clock import moment_of, wall_time
from app.deadlines.words import normalise
from app.deadlines.zone_mentions import Meanings, split_off_zones

# The moment that a text names on a given clock.
Reading = Callable[[tzinfo], datetime]

_FURTHEST = timedelta(days=365.3 * MOST_YEARS_AHEAD)
_ONE_DAY = timedelta(days=1)
_FROM = re.compile(r"^(?:van ?af|van(?= (?!avond|middag|nacht))|from|as of|starting)\b:? *")
_NOW = re.compile(r"(?:nu|meteen|direct|onmiddellijk|now|right now|at once|immediately)[.!]?")


def read_deadline(text: str, zone: ZoneInfo, now: datetime) -> datetime:
    """The moment, in UTC, that someone in `zone` means by `text` at the aware time `now`.

    The text may name another zone. Raises `BadDeadline` unless it names exactly one moment in the
    next ten years.
    """
    (rest, mentions), now = _tidied(text, zone), now.astimezone(UTC)
    reading = _reading(rest, zone, now)
    if reading is None:
        raise not_understood(unknown_words(rest, typed=text))
    try:
        moment = _one_moment(reading, mentions or [[zone]], zone)
    except OverflowError:
        # The calendar has two ends, and only an ISO time reaches the early one.
        raise in_the_past() if without_lead_in(rest).startswith("0001") else too_far_off() from None
    if moment <= now:
        raise in_the_past()
    if moment - now > _FURTHEST:
        raise too_far_off()
    return moment


def read_start(text: str, zone: ZoneInfo, now: datetime) -> datetime:
    """The moment at which a period starts: now if no text is given, and early on a bare day."""
    text = _FROM.sub("", normalise(text))
    if not text or _NOW.fullmatch(text):
        return now
    rest, moment = _tidied(text, zone)[0], read_deadline(text, zone, now)
    pieces = pieces_of(rest)
    if not pieces or "clock" in pieces or span_from_now(without_lead_in(rest)):
        return moment
    day = (wall_time(moment, zone) - timedelta(seconds=1)).date()
    return max(moment_of(datetime.combine(day, time.min), zone), now)


def read_end(text: str, zone: ZoneInfo, now: datetime, start: datetime) -> datetime:
    """The moment at which a period ends. A bare weekday or length counts from its start."""
    rest = _tidied(text, zone)[0]
    if calendar_duration(rest) and not pieces_of(rest):
        return read_deadline(f"in {rest}", zone, start)
    pieces = pieces_of(rest) or {}
    is_weekday = "date" not in pieces and pieces.get("weekday", {}).keys() == {"name"}
    return read_deadline(text, zone, start if is_weekday else now)


def _tidied(text: str, zone: ZoneInfo) -> tuple[str, list[Meanings]]:
    rest, mentions = split_off_zones(normalise(text), zone)
    return without_tail(without_marks(rest)), mentions


def _reading(text: str, own: ZoneInfo, now: datetime) -> Reading | None:
    bare = without_lead_in(text)
    if iso := ISO.fullmatch(bare):
        return lambda zone: iso_moment(iso, zone)
    span = span_from_now(bare)
    if span and not (leads_up_to_a_day(text) and pieces_of(text)):
        return lambda zone: _after(span, zone, now)
    if pieces := pieces_of(text):
        return lambda zone: _on_day(pieces, zone, own, now)
    return None


def _one_moment(reading: Reading, mentions: list[Meanings], own: ZoneInfo) -> datetime:
    """The only moment that fits each zone that is named: "+0530 (IST)" has one, "IST" has not."""
    # Reversed, so that a moment goes by the first meaning that gives it.
    moments = [{reading(zone): zone for zone in reversed(meanings)} for meanings in mentions]
    every = {moment: zone for each in moments for moment, zone in each.items()}
    fitting = [moment for moment in every if all(moment in each for each in moments)]
    if len(fitting) == 1:
        return fitting[0]
    raise unclear_zone([(wall_time(at, own), every[at]) for at in sorted(fitting or every)])


def _after(span: CalendarDuration, zone: tzinfo, now: datetime) -> datetime:
    if span.days:
        now = moment_of(wall_time(now, zone) + timedelta(days=span.days), zone)
    return now + timedelta(seconds=span.seconds)


def _on_day(pieces: Pieces, zone: tzinfo, own: ZoneInfo, now: datetime) -> datetime:
    named, wall_now = pieces.get("date", {}), wall_time(now, zone)
    clock = time_of_day(pieces.get("clock"), pieces.get("part", {}))
    day = day_of(named, pieces.get("weekday"), clock, wall_now)
    # "Tomorrow" is two different days while the other zone is on another date.
    if named.keys() & {"word", "span"} and (apart := wall_time(now, own).date() - wall_now.date()):
        raise ambiguous(*sorted([day, day + apart]))
    if not clock and not _is_timestamp(pieces):
        raise start_or_end(day)
    wall = datetime.combine(day, time.min) + clock
    # "Saturday at 2 at night" is early on Saturday to some, and the night after it to others.
    if clock > END_OF_DAY:
        earlier = wall - _ONE_DAY
        if earlier > wall_now:
            if day != wall_now.date():
                raise ambiguous(day_at(day, wall.time()), day_at(wall.date(), wall.time()))
            wall = earlier  # "Tonight", typed after midnight.
    return moment_of(wall, zone)


def _is_timestamp(pieces: Pieces) -> bool:
    """Whether the time is written as programs write it, for which 00:00 starts a day."""
    clock, has_date = pieces["clock"], "month" in pieces.get("date", {})
    return "meridiem" not in clock and ("second" in clock or ("colon" in clock and has_date))
