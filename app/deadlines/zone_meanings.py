"""The clocks that a name such as "CET", "Eastern Time" or "Belgische" can stand for."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from app.deadlines.zones import current_names, name_key, offsets_ahead, zone_names, zones_by_city
from app.language import LANGUAGES

# Each zone that goes by a name, with the offset that the name states, if it states one.
Users = dict[str, timedelta | None]

_UTC_NAMES = {"utc", "coordinateduniversaltime"}
_GMT_NAMES = {"gmt", "greenwichmeantime"}
_OWN_ZONE = {"local", "lokale", "plaatselijke"}
# Names of zones that are more likely meant as ordinary words.
_ORDINARY_WORDS = {"at", "cat", "eat", "hat", "met", "wat", "wit", "christmas", "easter"}
# Meanings in common use for which the zone database gives only a number.
_UNLISTED = {"ast": "Asia/Riyadh", "bst": "Asia/Dhaka"}
# What CLDR's names of countries and of their languages leave out.
_COUNTRY_WORDS = {
    "BE": "belgian belgisch flemish vlaams",
    "CH": "swiss zwitsers",
    "GB": "uk british brits english engels england engeland",
    "IE": "irish iers",
    "NL": "nl holland hollands",
    "PT": "portuguese portugese",
    "SR": "surinaams",
    "US": "us usa american amerikaans",
}
# American English has "ET", and British English "CET".
_LOCALES = [Locale("en", "GB"), *map(Locale, LANGUAGES)]


def clocks_of_name(name: str, own: ZoneInfo) -> list[tzinfo]:
    """List what a zone's abbreviation or full name can mean to someone who is in `own`."""
    key = name_key(name)
    if key in _UTC_NAMES:
        return [UTC]
    if key in _GMT_NAMES:
        # The British also say GMT for their summer time. To others it is UTC.
        return [UTC, own] if own.key in _users()["gmt"] else [UTC]
    users = _users().get(key)
    if not users or key in _ORDINARY_WORDS:
        return []
    if own.key in users:
        # At home, the name of winter time is used all year, and no other meaning comes to mind.
        if users[own.key] in (None, min(_seasons(own.key))):
            return [own]
        users = {own.key: users[own.key]}
    elif all_year := [zone for zone, offset in users.items() if offset is None]:
        return _distinct(all_year)
    # Out of season, the name can mean its offset or what those clocks show.
    offsets = sorted({offset for offset in users.values() if offset is not None})
    return [*_distinct(users), *map(timezone, offsets)]


def clocks_of_place(name: str, own: ZoneInfo) -> list[tzinfo]:
    """List the clocks of a city or a country, given by its name or its adjective."""
    key = name_key(name)
    if key in _OWN_ZONE:
        return [own]
    if "/" in key and key in zone_names():
        return [ZoneInfo(zone_names()[key])]
    for stem in (key, key.removesuffix("e"), key.removesuffix("se")):
        zones = _zones_by_country().get(stem) or zones_by_city().get(stem)
        if zones and stem not in _ORDINARY_WORDS:
            return [own] if own.key in zones else _distinct(zones)
    return []


@cache
def _users() -> dict[str, Users]:
    """List the users of each abbreviation in the zone database and each name in CLDR."""
    users: dict[str, Users] = defaultdict(dict)
    regions = defaultdict(list)
    for zone in zone_names().values():
        regions[get_global("meta_zones").get(zone)].append(zone)
        for day in _midwinter_and_midsummer(zone):
            if (abbreviation := day.tzname() or "").isalpha():
                users[abbreviation.lower()][zone] = day.utcoffset()
    for abbreviation, zone in _UNLISTED.items():
        users[abbreviation][zone] = min(_seasons(zone))
    for region, zones in regions.items():
        # "Central European Time" is that of Brussels, not of Tunis, which has no summer time.
        changing = [zone for zone in zones if len(_seasons(zone)) > 1] or zones
        for locale in _LOCALES:
            for names in locale.meta_zones.get(region, {}).values():
                for season, pick in (("standard", min), ("daylight", max), ("generic", None)):
                    # CLDR marks a name that is not in use with "∅∅∅".
                    if (key := name_key(names.get(season, ""))).isalpha():
                        users[key] |= {zone: pick and pick(_seasons(zone)) for zone in changing}
    return dict(users)


@cache
def _zones_by_country() -> dict[str, set[str]]:
    zones: dict[str, set[str]] = {}
    for code, names in get_global("territory_zones").items():
        words = _COUNTRY_WORDS.get(code, "").split()
        # "Dutch" and "Frans" name a country too, where the language shares its code.
        has_language = get_global("likely_subtags").get(code.lower(), "").endswith(f"_{code}")
        for locale in _LOCALES:
            words.append(locale.territories.get(code, ""))
            if has_language:
                words.append(locale.languages.get(code.lower(), ""))
        known = {name for name in names if name_key(name) in zone_names()}
        zones |= {name_key(word): known for word in words if word}
    return zones


def _distinct(zones: Iterable[str]) -> list[tzinfo]:
    """Keep one zone of those whose clocks agree, the best known if there is one."""
    well_known = set(get_global("windows_zone_mapping").values())
    aliases = Counter(get_global("zone_aliases").values())
    ranked = sorted(
        zones, key=lambda z: (z not in current_names(), z not in well_known, -aliases[z], z)
    )
    by_offsets: dict[object, tzinfo] = {}
    for zone in ranked:
        by_offsets.setdefault(offsets_ahead(zone), ZoneInfo(zone))
    return list(by_offsets.values())


@cache
def _seasons(zone: str) -> frozenset[timedelta]:
    return frozenset(day.utcoffset() or timedelta() for day in _midwinter_and_midsummer(zone))


def _midwinter_and_midsummer(zone: str) -> list[datetime]:
    # In a year that only the zone's lasting rules reach.
    return [datetime(2100, month, 15, tzinfo=ZoneInfo(zone)) for month in (1, 7)]
