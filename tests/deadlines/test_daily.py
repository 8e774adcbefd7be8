from datetime import time

import pytest

from app.deadlines import BadDeadline
from app.deadlines.daily import read_daily_time

TYPED = {
    time(22): ["22", "22u", " 22 uur ", "10pm", "10 P.M.", "22h", "2200", "10 in the evening"],
    time(22, 30): ["22u30", "22:30", "22.30", "22,30", "22 30", "10:30 pm", "half elf 's avonds"],
    time(7): ["7", "07", "7:00", "700", "7am", "7 uur 's ochtends", "07:00:59"],
    time(7, 10): ["7.10"],
    time(0): ["0", "24", "24:00", "12am", "12:00 AM", "middernacht", "midnight"],
    time(1): ["1 's nachts"],
    time(12): ["12", "12pm", "noon"],
}


@pytest.mark.parametrize("meant", TYPED)
def test_a_time_is_read_as_people_type_it(meant):
    assert {typed: read_daily_time(typed) for typed in TYPED[meant]} == dict.fromkeys(
        TYPED[meant], meant
    )


@pytest.mark.parametrize("typed", ["", "25", "22:61", "late", "zaterdag 22:00", "half 9", "22-7"])
def test_what_is_no_single_time_of_day_is_refused(typed):
    with pytest.raises(BadDeadline):
        read_daily_time(typed)
