from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.engine.phrase import _, ngettext
from app.language import Voice, preferred_language

BRUSSELS = ZoneInfo("Europe/Brussels")
ENGLISH, DUTCH = Voice("en", BRUSSELS), Voice("nl", BRUSSELS)


@pytest.mark.parametrize(
    ("value", "english", "dutch"),
    [
        (ngettext("{n} day", "{n} days", 1), "1 day", "1 dag"),
        (ngettext("{n} day", "{n} days", 0), "0 days", "0 dagen"),
        (["An", "Bob", "Cis"], "An, Bob and Cis", "An, Bob en Cis"),
        (3.5, "3.5", "3,5"),
        (4.0, "4", "4"),
        (date(2022, 4, 2), "2 April 2022", "2 april 2022"),
        (
            datetime(2022, 4, 2, 18, tzinfo=UTC),
            "Saturday 2 April 2022 at 20:00 (Brussels)",
            "zaterdag 2 april 2022 om 20:00 (Brussel)",
        ),
    ],
)
def test_a_value_is_said_in_the_readers_language(value, english, dutch):
    assert (ENGLISH.say(value), DUTCH.say(value)) == (english, dutch)


@pytest.mark.parametrize(
    ("length", "said"),
    [
        (timedelta(0), "0 seconds"),
        (timedelta(seconds=90), "1 minute and 30 seconds"),
        (timedelta(hours=1, seconds=5), "1 hour"),
        (timedelta(hours=48), "48 hours"),
        (timedelta(hours=72), "3 days"),
        (timedelta(days=4, hours=2, minutes=30), "4 days and 2 hours"),
    ],
)
def test_a_duration_is_said_in_its_two_largest_units(length, said):
    assert ENGLISH.say(length) == said


def test_midnight_is_the_end_of_the_day_before():
    assert DUTCH.day_and_time(datetime(2022, 4, 3, tzinfo=BRUSSELS)) == "zaterdag 2 april om 24:00"


def test_a_time_follows_the_readers_clock_across_the_clock_change():
    before = datetime(2022, 3, 26, 19, tzinfo=UTC)
    assert DUTCH.day_and_time(before) == "zaterdag 26 maart om 20:00"
    assert DUTCH.day_and_time(before + timedelta(hours=24)) == "zondag 27 maart om 21:00"


def test_a_phrase_within_a_phrase_is_translated_too():
    phrase = _("{day} at {time}", day=ngettext("{n} day", "{n} days", 2), time=[1, 2])
    assert DUTCH.say(phrase) == "2 dagen om 1 en 2"


def test_a_users_text_is_neither_translated_nor_filled_in():
    assert DUTCH.say(_("{day} at {time}", day="{time}", time="{n} day")) == "{time} om {n} day"


@pytest.mark.parametrize(
    ("zone", "said"),
    [
        ("America/New_York", "14:00 (New York)"),
        ("UTC", "18:00 (UTC)"),
        ("Etc/GMT+5", "13:00 (GMT-05:00)"),
    ],
)
def test_a_moment_names_its_zone(zone, said):
    assert Voice("nl", ZoneInfo(zone)).moment(datetime(2022, 4, 2, 18, tzinfo=UTC)).endswith(said)


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("en;q=0.1, nl;q=0.9", "nl"),
        ("en;q=0.9, nl", "nl"),
        ("EN ; Q=0.1 , NL-be ; Q=0.9", "nl"),
        ("nl-BE, en;q=0.8", "nl"),
        ("fr, en-GB;q=0.9, nl;q=0.8", "en"),
        ("*, nl;q=0.5", "nl"),
    ],
)
def test_the_heaviest_language_wins(accepted, language):
    assert preferred_language(accepted) == language


@pytest.mark.parametrize(("accepted", "language"), [("nl, en", "nl"), ("en-US, nl", "en")])
def test_the_first_of_equals_wins(accepted, language):
    assert preferred_language(accepted) == language


@pytest.mark.parametrize("code", ["nl", " NL ", "nl-BE", "nl_BE"])
def test_a_plain_code_is_read(code):
    assert preferred_language(code) == "nl"


@pytest.mark.parametrize("accepted", ["", "*", "fr", "nld", "nl;q=0", "fr, en;q=0.000"])
def test_no_language_is_chosen_unasked(accepted):
    assert preferred_language(accepted) is None


@pytest.mark.parametrize(
    "broken", ["en;q=high", "en;q=2", "en;q=-1", "en;q=nan", ";;=", "", "\0", "\ud800"], ids=ascii
)
def test_a_malformed_choice_is_skipped(broken):
    assert preferred_language(f"{broken}, nl;q=0.5") == "nl"
