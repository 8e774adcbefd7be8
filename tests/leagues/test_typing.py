import pytest

from app.engine.refusals import Refusal
from app.service.leagues.points import check_table
from app.service.leagues.typed_points import read_points, read_points_table


@pytest.mark.parametrize(
    "typed",
    [
        "4 3 2 1",
        "4,3,2,1",
        "4, 3, 2, 1.",
        "4-3-2-1",
        "4 \u2013 3 \u2013 2 \u2013 1",
        "4;3/2\t1\r\n",
    ],
)
def test_a_row_is_read_whatever_separates_its_numbers(typed):
    assert read_points_table(typed) == [[4, 3, 2, 1]]


@pytest.mark.parametrize(
    ("typed", "table"),
    [
        (" \n", []),
        ("10, 6, 3,5, 1", [[10, 6, 3.5, 1]]),
        ("10 7,5 3", [[10, 7.5, 3]]),
        ("10,6, 3,2,1", [[10, 6, 3, 2, 1]]),
        ("1.5,0.5\n\n1 0 \u22121", [[1.5, 0.5], [1, 0, -1]]),
    ],
)
def test_a_comma_is_read_in_the_one_way_that_makes_sense(typed, table):
    assert read_points_table(typed) == table


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("10, 7,5, 3", "two ways"),
        ("1.000 500", "two ways"),
        ("1,000", "not a number"),
        ("4 drie nan", "“drie” is not a number"),
        ("10,6,3,5,1", "from the first place"),
        ("4", "2 to 26"),
        ("2 1\n3 0", "two rows"),
        ("99999 1", "lie between"),
    ],
)
def test_a_doubtful_table_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        check_table(read_points_table(typed))


def test_points_may_have_any_minus_and_a_decimal_comma():
    assert [read_points(typed) for typed in ("+2", "\u2212 1,5", " 0.5 ")] == [2, -1.5, 0.5]
