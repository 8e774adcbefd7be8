import pytest

from tests.parts.programs import need_linux
from tests.trials.faults import trial


@pytest.mark.parametrize("database", ["postgres", "sqlite"])
def test_nothing_is_lost_when_each_thing_goes_wrong_once_or_twice(tmp_path, database):
    if database == "sqlite":
        need_linux("to make the disk of another process seem full")
    done, wrong = trial(tmp_path, database == "postgres", 2, 1, 0.3)
    assert {name: count for name, count in wrong.items() if count} == {}
    assert min(done["moves acknowledged"], done["pairs of conflicting moves"], done["mails"]) > 0
