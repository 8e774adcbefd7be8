from datetime import timedelta

import pytest

from app.deadlines import BadDeadline, read_duration
from app.language import LANGUAGES, Voice

HOURS = {
    48: ["48", "48u", " 48\u00a0UUR. ", "2 dagen", "two days"],
    36: ["1,5 dag", "1.5 days", "36h", "anderhalve dag", "1d12h"],
    1.5: ["90 min", "1u30", "1,5", "1 uur en 30 minuten"],
    168: ["1 week", "een week"],
    8760: ["365 dagen"],
}


@pytest.mark.parametrize(("text", "hours"), [(t, h) for h, texts in HOURS.items() for t in texts])
def test_a_turn_limit_is_read_as_people_type_it(text, hours):
    assert read_duration(text) == timedelta(hours=hours)


@pytest.mark.parametrize("text", ["", "-1", "nan", "1e3", "1.000 min", "2 3", "1u 1u", "1 maand"])
def test_an_unreadable_length_gets_an_example(text):
    with pytest.raises(BadDeadline, match="48 hours"):
        read_duration(text)


@pytest.mark.parametrize("text", ["0", "0,1 s", "366 dagen", "9" * 190])
def test_a_turn_limit_has_bounds(text):
    with pytest.raises(BadDeadline, match="more than zero and at most a year"):
        read_duration(text)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seconds", [1, 61, 5400, 48 * 3600, 73 * 3600, 365 * 24 * 3600])
def test_a_turn_limit_reads_back_as_we_echo_it(language, seconds):
    length = timedelta(seconds=seconds)
    assert read_duration(Voice(language).say(length)) == length
