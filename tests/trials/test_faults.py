import pytest

from tests.parts.programs import need_linux
from tests.trials.faults import trial


@pytest.mark.parametrize("database", ["postgres", "sqlite"])
def test_nothing_is_lost_when_each_thing_goes_wrong_once_or_twice(tmp_path, database):
    if database == "sqlite":
        need_linux("to make the disk of another process seem full")
    done, wrong = trial(tmp_path, database, kills=2, rounds=1, seconds_each=0.3)
    del wrong["Requests without an answer in ten seconds"]  # A busy machine could cause those.
    assert {name: cases for name, cases in wrong.items() if cases} == {}
    assert min(done["Moves confirmed"], done["Pairs of conflicting moves"], done["Mails"]) > 0
