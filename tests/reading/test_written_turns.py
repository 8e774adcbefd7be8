"""The model-written turns that the reader was developed with."""

from collections import Counter

from tests.reading.written_turns import AS_MEANT, reading, rows, verdict


def test_the_open_half_is_read_as_meant():
    verdicts = Counter(verdict(turn, reading(turn)) for turn in rows("open"))
    assert verdicts["played otherwise"] == 0
    assert verdicts["played as meant"] >= 30
    assert sum(verdicts[each] for each in AS_MEANT) >= 95
