import pytest

from app.engine.options import Counts, Number, Series, read_options
from app.engine.phrase import _
from app.engine.refusals import BadSetup

A, B = Number("a", _("First"), 2, 0, 5), Number("b", _("Second"), 3, 0, 5)
DECLARED = (A, Counts("mix", _("Mix"), (A, B), least_total=4), Series("row", _("Row"), (A, B)))


def test_what_is_left_out_keeps_its_default():
    options = read_options(DECLARED, {"a": 0, "mix": {"b": 5}})
    assert options == {"a": 0, "mix": {"a": 2, "b": 5}, "row": [2, 3]}


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        *(({"a": bad}, "a whole number from 0 to 5") for bad in (6, -1, 1.5, "2", True)),
        ({"c": 1}, "There is no option “c”. There are: a, mix and row."),
        ({"mix": {"c": 1}}, "There is no option “c”"),
        ({"mix": [1]}, "a count for each name"),
        ({"mix": {"a": 0}}, "at least 4, not 3"),
        ({"row": [1]}, "a list of 2 numbers"),
        ({"row": [1, 9]}, "Second"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(given, reason):
    with pytest.raises(BadSetup) as refused:
        read_options(DECLARED, given)
    assert reason in str(refused.value.reason)
