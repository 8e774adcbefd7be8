"""Finding the time zones that a text names: "20u (Belgische tijd)", "8pm CET", "20:00 +0200"."""

import re
from collections.abc import Iterator
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from app.deadlines.iso import ISO
from app.deadlines.words import normalise
from app.deadlines.zone_meanings import clocks_of_name, clocks_of_place
from app.language import LANGUAGES, zone_name

# The clocks that one mention of a zone can stand for.
Meanings = list[tzinfo]

_SIZE = r"(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?(?!\w|[.,:/-]\d)"
_OFFSETS = [
    re.compile(rf"(?<![a-z])(?:utc|gmt) ?(?P<sign>\+ ?|-){_SIZE}", re.ASCII),
    # "10:00-11:00" and "10:00 -11:00" are ranges of times, and "10:00 +1" is the next day.
    re.compile(
        rf"(?<=:\d\d) ?(?P<sign>\+(?=\d\d)|(?<= )-(?=\d{{4}})|(?<=:\d\d:\d\d )-){_SIZE}", re.ASCII
    ),
    # A time with seconds comes from a program, whose GMT is UTC even in a British summer.
    re.compile(r"(?<=:\d\d:\d\d) (?:gmt|ut|z)\b"),
]
_WORD = re.compile(r"[^\W\d_]+(?:\d[a-z]+)?")
_LONGEST_NAME = 7  # In words.
_LONGEST_ABBREVIATION = 4
_PLACE_TIME = re.compile(r"(.+?)(?:'s)?[ -]?(?:time ?zone|time|tijdzone|tijd|uur)")
_TIME_OF_DAY = re.compile(r"\d[:.]\d\d|\d ?(?:u|h|[ap]\.?m)|noon|midnight|middernacht")


def split_off_zones(text: str, own: ZoneInfo) -> tuple[str, list[Meanings]]:
    """Split normalised text into the rest of it, and the meanings of each zone that it names."""
    mentions: list[Meanings] = []
    for language in LANGUAGES:
        # Our own name for the zone is certain, even where another zone shares it.
        if (printed := normalise(f"({zone_name(own, language)})")) in text:
            text = text.replace(printed, " ")
            mentions.append([own])
    # An ISO 8601 time keeps its offset.
    iso_end = iso.end() if (iso := ISO.search(text)) else 0
    for start, end, meanings in _mentions(text, own):
        if end > iso_end and "\t" not in text[start:end]:
            mentions.append(meanings)
            # Take along the "in" of "in CET" and the slash of "CET/CEST".
            start -= len("in ") if text.endswith(" in ", 0, start) else 0
            end += text.startswith("/", end)
            # Tabs mark what is taken, and keep the positions as they are.
            text = text[:start] + "\t" * (end - start) + text[end:]
    return " ".join(text.split()), mentions


def _mentions(text: str, own: ZoneInfo) -> Iterator[tuple[int, int, Meanings]]:
    """List the start, end and meanings of each possible mention, a longer one before its parts."""
    for pattern in _OFFSETS:
        for match in pattern.finditer(text):
            field = match.groupdict("0")
            size = timedelta(hours=int(field.get("hours", 0)), minutes=int(field.get("minutes", 0)))
            yield *match.span(), [timezone(-size if field.get("sign") == "-" else size)]
    words = list(_WORD.finditer(text))
    for index, first in enumerate(words):
        for last in reversed(words[index : index + _LONGEST_NAME]):
            start, end = first.start(), last.end()
            if meanings := _meanings(text[:start], text[start:end], text[end:], own):
                yield start, end, meanings


def _meanings(before: str, name: str, after: str, own: ZoneInfo) -> Meanings:
    # The letters of an abbreviation do not spread over several words.
    is_spread = " " in name and len(name.replace(" ", "")) <= _LONGEST_ABBREVIATION
    if not is_spread and (clocks := clocks_of_name(name, own)):
        return clocks
    if place := _PLACE_TIME.fullmatch(name):
        return clocks_of_name(place[1], own) or clocks_of_place(place[1], own)
    # We print a city in brackets after a time. After a day, it may be where someone is going.
    is_printed = before.endswith("(") and after.startswith(")") and _TIME_OF_DAY.search(before)
    return clocks_of_place(name, own) if is_printed or "/" in name else []
