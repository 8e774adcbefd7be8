"""The time zones that forms suggest."""

from functools import cache
from zoneinfo import available_timezones


@cache
def timezones() -> tuple[str, ...]:
    return tuple(sorted(zone for zone in available_timezones() if "/" in zone))
