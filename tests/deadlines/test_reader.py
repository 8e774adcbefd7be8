from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from app.deadlines import BadDeadline, read_deadline
from app.language import LANGUAGES, Voice
from tests.deadlines.typing_times import BRUSSELS, NOW, reading, reason

LINES = Path(__file__).with_name("deadlines.tsv").read_text(encoding="utf-8").splitlines()
CASES = [line.split("\t") for line in LINES[2:]]
# How our reasons word the causes that the table gives.
WORDING = {
    "the clocks skip that time": "clocks skip 27 March 2022 at 02:30",
    "that time comes twice": "30 October 2022 at 02:30 comes twice",
    "the day comes first": "The day comes first",
    "naming the words that were not understood": "“na de koers” was not understood",
    "not understood, with an example": "not understood. Write it like “",
}
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_the_table_of_typed_deadlines_holds(text, expected):
    if expected.startswith("refused: "):
        cause = expected.removeprefix("refused: ")
        assert WORDING.get(cause, cause) in reason(text)
    else:
        assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  2\u00a0APRIL,\u202f8 uur ’s avonds. ", "2022-04-02 20:00"),
        ("\u200e2 april – 20u", "2022-04-02 20:00"),
        ("tegen zaterdag 20u 's avonds", "2022-03-19 20:00"),
        ("ten laatste op 2 april om 20 u 30", "2022-04-02 20:30"),
        ("vóór zaterdag 20u", "2022-03-19 20:00"),
        ("20u 12 april", "2022-04-12 20:00"),
        ("morgen 8u 's morgens", "2022-03-16 08:00"),
        ("zaterdag morgen om negen uur", "2022-03-19 09:00"),
        ("morgenavond half 9", "2022-03-16 20:30"),
        ("morgenmiddag half 1", "2022-03-16 12:30"),
        ("vanavond 12u", "2022-03-16 00:00"),
        ("vannacht 2u", "2022-03-16 02:00"),
        ("tonight at 8", "2022-03-15 20:00"),
        ("tomorrow 12pm", "2022-03-16 12:00"),
        ("tomorrow 12:30 a.m.", "2022-03-16 00:30"),
        ("the day after tomorrow", "2022-03-18 00:00"),
        ("vandaag", "2022-03-16 00:00"),
        ("15 maart", "2022-03-16 00:00"),
        ("dinsdag 9u", "2022-03-22 09:00"),
        ("this Tuesday 8pm", "2022-03-15 20:00"),
        ("next Tuesday 8pm", "2022-03-22 20:00"),
        ("volgende week zaterdag 20u", "2022-03-26 20:00"),
        ("volgende zaterdag 26/3 20u", "2022-03-26 20:00"),
        ("2/4/22 20u", "2022-04-02 20:00"),
        ("2 april '23 20u", "2023-04-02 20:00"),
        ("10.05 20u", "2022-05-10 20:00"),
        ("morgen 10.05", "2022-03-16 10:05"),
        ("29 februari 2024 20u", "2024-02-29 20:00"),
        ("2022-04-02", "2022-04-03 00:00"),
        ("2022-04-02T24:00", "2022-04-03 00:00"),
        ("2022-04-02 13:00:00-05:00", "2022-04-02 20:00"),
        ("20220402T180000Z", "2022-04-02 20:00"),
        ("over 30 minuten", "2022-03-15 14:40"),
        ("binnen een halfuur", "2022-03-15 14:40"),
        ("in 1 day and 2 hours", "2022-03-16 16:10"),
        ("over 3 dagen om 20u", "2022-03-18 20:00"),
    ],
)
def test_deadlines_are_read_as_people_type_them(text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("volgende zaterdag", "19 March 2022 or 26 March 2022"),
        ("next Saturday 8pm", "19 March 2022 or 26 March 2022"),
        ("dinsdag 20u", "15 March 2022 or 22 March 2022"),
        ("zaterdag 2u 's nachts", "19 March 2022 at 02:00 or 20 March 2022 at 02:00"),
        ("Saturday 12am", "the start of that day"),
        ("tomorrow at 8", "08:00 or 20:00"),
        ("morgen half 9", "several meanings"),
        ("tomorrow evening half 9", "several meanings"),
        ("zaterdag 10.05", "more than one way"),
        ("morgen 20u 's morgens", "part of the day"),
        ("tomorrow evening 8am", "part of the day"),
        ("vanavond", "Add the time"),
        ("before Saturday", "Add the time"),
        ("24u", "Add the day"),
        ("morgen 24u30", "no such time"),
        ("morgen 20:60", "no such time"),
        ("tomorrow 20am", "no such time"),
        ("29 februari", "no such day: 29/2/2023"),
        ("12 maart 20u", "12 March 2022 is in the past"),
        ("15 maart 9u", "in the past"),
        ("2022-03-15T13:10:00Z", "in the past"),
        ("0001-01-01T00:00+01:00", "in the past"),
        ("over 0 minuten", "in the past"),
        ("31 december 9999", "10 years"),
        ("9999-12-31T24:00", "10 years"),
        ("2 april 2032", "10 years"),
        (f"over {'9' * 150} dagen", "10 years"),
        ("over veel dagen om 20u", "whole days"),
        ("morgen" + " " * 200, "200 characters"),
        ("", "not understood"),
        ("2 april 20", "not understood"),
        ("2 april 3 april", "not understood"),
        ("2022-04-02 10:00-11:00", "not understood"),
    ],
)
def test_what_is_not_certain_is_refused_with_its_cause(text, cause):
    assert cause in reason(text)


def test_a_deadline_has_its_days_offset():
    now = datetime(2022, 3, 20, 12, tzinfo=UTC)
    assert read_deadline("2 April 20:00", BRUSSELS, now) == datetime(2022, 4, 2, 18, tzinfo=UTC)


def test_hours_pass_in_real_time():
    assert reading("over 24 uur", datetime(2022, 3, 26, 20, tzinfo=BRUSSELS)) == "2022-03-27 21:00"


def test_days_follow_the_wall_clock():
    assert reading("over 1 dag", datetime(2022, 3, 26, 20, tzinfo=BRUSSELS)) == "2022-03-27 20:00"


def test_a_doubled_time_can_be_typed_as_its_refusal_suggests():
    *_, first, _or, second = reason("30 oktober 2022 02:30").split()
    moments = [read_deadline(text, BRUSSELS, NOW) for text in (first, second)]
    assert moments == [datetime(2022, 10, 30, hour, 30, tzinfo=UTC) for hour in (0, 1)]


def test_a_day_ends_even_where_the_clocks_skip_midnight():
    moment = read_deadline("10 September 2022", ZoneInfo("America/Santiago"), NOW)
    assert moment == datetime(2022, 9, 11, 4, tzinfo=UTC)


def test_tonight_after_midnight_has_begun():
    assert reading("vannacht 2u", NOW.replace(hour=0)) == "2022-03-15 02:00"


def test_a_date_just_past_is_refused():
    assert "30 December 2021 is in the past" in reason("30/12", NOW.replace(month=1, day=2))


def test_next_week_is_unclear_on_a_sunday():
    assert "26 March 2022 or 2 April" in reason("Saturday next week", NOW.replace(day=20))


def test_fractions_of_a_second_are_kept():
    now = NOW + timedelta(microseconds=250)
    assert read_deadline("in 10 seconds", BRUSSELS, now) == now + timedelta(seconds=10)
    moment = read_deadline("2022-03-15T13:10:00.123456789Z", BRUSSELS, now)
    assert moment == NOW + timedelta(microseconds=123456)


WORDS = sorted({word for text, _ in CASES for word in text.split()} | {"half", "next", "vannacht"})
NUMBERS = st.from_regex(r"[0-9]{1,4}([-/.:Tu][0-9]{1,4}){0,4}", fullmatch=True)


@seeded
@given(st.text() | st.lists(st.sampled_from(WORDS) | NUMBERS, max_size=4).map(" ".join))
def test_any_text_gives_a_future_moment_or_a_refusal(text):
    try:
        assert read_deadline(text, BRUSSELS, NOW) > NOW
    except BadDeadline:
        assert reason(text)


@seeded
@given(
    st.integers(1, 3600 * 24 * 60) | st.integers(1, 3600).map(lambda days: days * 24 * 60 - 850),
    st.sampled_from(LANGUAGES),
    st.sampled_from(["Europe/Brussels", "UTC", "America/Santiago", "Asia/Kathmandu"]).map(ZoneInfo),
)
def test_a_deadline_reads_back_as_we_echo_it(minutes, language, zone):
    moment = NOW.astimezone(UTC) + timedelta(minutes=minutes)
    local = moment.astimezone(zone)
    assume(local.replace(fold=0).utcoffset() == local.replace(fold=1).utcoffset())
    assert read_deadline(Voice(language, zone).say(moment), zone, NOW) == moment
