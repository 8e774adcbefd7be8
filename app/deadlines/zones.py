"""Reading the name of a time zone."""

import re
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from app.deadlines.refusals import BadDeadline
from app.engine.phrase import _
from app.engine.unicode_forms import normalised
from app.language import LANGUAGES, zone_name

# Files that some systems keep among the zones, and that name no place.
_NOT_ZONES = {"localtime", "posixrules", "Factory"}
# Spacing, punctuation and accents. A dash before a digit is a minus sign, and counts.
_IGNORED = re.compile(r"[\s_.,'’\u0300-\u036f]|-(?!\s*\d)")


def read_zone(text: str) -> ZoneInfo:
    """Find a zone by its IANA name, or else by its city in any of our languages.

    Raises `BadDeadline` if none fits, or several whose clocks differ.
    """
    key = name_key(text)
    if key in zone_names():
        return ZoneInfo(zone_names()[key])
    fitting = zones_by_city().get(key)
    if not fitting:
        raise BadDeadline(_("That is not a known time zone. Write it like Europe/Brussels."))
    if len(fitting) > 1 and len({offsets_ahead(name) for name in fitting}) > 1:
        raise BadDeadline(
            _("That fits the time zones {zones}. Type the one you mean.", zones=sorted(fitting))
        )
    return ZoneInfo(min(fitting & current_names() or fitting))


@cache
def zone_names() -> dict[str, str]:
    """List every IANA name by its key."""
    return {name_key(name): name for name in available_timezones() - _NOT_ZONES}


@cache
def zones_by_city() -> dict[str, set[str]]:
    """List the zones that each city fits, alone or after its area."""
    zones = defaultdict(set)
    for name in zone_names().values():
        area, slash, _rest = name.partition("/")
        cities = {zone_name(ZoneInfo(name), language) for language in LANGUAGES}
        if area != "Etc":  # Etc/GMT+5 is five hours behind, so it is not what "GMT+5" means.
            cities.add(name.rpartition("/")[2])
        for city in cities:
            zones[name_key(city)].add(name)
            if slash:
                zones[name_key(f"{area}/{city}")].add(name)
    return zones


@cache
def current_names() -> set[str]:
    """List the zones without their older names: Europe/London, but not GB or Europe/Belfast."""
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
    return {line.split("\t")[2] for line in table.splitlines() if not line.startswith("#")}


@cache
def offsets_ahead(name: str) -> tuple[timedelta | None, ...]:
    """Give the zone's offset on each day of a year that only its lasting rules reach."""
    start = datetime(2100, 1, 1, tzinfo=ZoneInfo(name))
    return tuple((start + timedelta(days)).utcoffset() for days in range(365))


def name_key(name: str) -> str:
    """Reduce a name to what counts in comparing it."""
    return _IGNORED.sub("", normalised("NFKD", name).casefold())
