"""Dates with a time in ISO 8601, as programs send them."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo

from app.deadlines.clock import time_of_day
from app.deadlines.days import calendar_day
from app.deadlines.refusals import no_such_time
from app.deadlines.wall_clock import moment_of

ISO = re.compile(
    r"(?P<year>\d{4})-?(?P<month>\d\d)-?(?P<day>\d\d)"
    # "10:00-11:00" after a space is a range of times, not a time with an offset.
    r"(?:t| (?!\d\d:?\d\d ?-))"
    r"(?P<hour>\d\d):?(?P<minute>\d\d)(?::?(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?"
    r" ?(?P<offset>z|utc|(?P<sign>[+-])(?P<hours>0\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?)?",
    re.ASCII,
)


def iso_moment(match: re.Match[str], zone: tzinfo) -> datetime:
    """The moment that a match of `ISO` names. With no offset, it is in `zone`."""
    field = match.groupdict("0")
    day = calendar_day(int(field["year"]), int(field["month"]), int(field["day"]))
    fraction = timedelta(microseconds=int(field["fraction"][:6].ljust(6, "0")))
    if fraction and field["hour"] == "24":
        raise no_such_time()
    wall = datetime.combine(day, time.min) + time_of_day(field, {}) + fraction
    if not match["offset"]:
        return moment_of(wall, zone)
    offset = timedelta(hours=int(field["hours"]), minutes=int(field["minutes"]))
    return (wall + offset if match["sign"] == "-" else wall - offset).replace(tzinfo=UTC)
