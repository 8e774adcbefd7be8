"""Typing a time on a Tuesday afternoon in Brussels, and seeing what comes of it."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from app.deadlines import BadDeadline, read_deadline
from app.language import Voice

BRUSSELS = ZoneInfo("Europe/Brussels")
NOW = datetime(2022, 3, 15, 14, 10, tzinfo=BRUSSELS)


def reading(text, now=NOW, zone=BRUSSELS):
    moment = read_deadline(text, zone, now)
    assert moment.tzinfo is UTC
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M}"


def reason(text, now=NOW, zone=BRUSSELS):
    with pytest.raises(BadDeadline) as refusal:
        read_deadline(text, zone, now)
    phrase = refusal.value.reason
    assert Voice("nl").translate(phrase) != phrase.text
    assert Voice("nl").say(phrase) != Voice("en").say(phrase)
    return Voice("en").say(phrase)
