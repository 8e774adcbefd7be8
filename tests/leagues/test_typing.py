import pytest

from app.engine.refusals import Refusal
from app.service.leagues.points import check_table
from app.service.leagues.typed_members import read_members
from app.service.leagues.typed_points import read_points, read_points_table
from app.service.starting.new_games import Guest

AN, BERT = Guest("An Claes", "an@example.org"), Guest("Bert", "bert@example.org")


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


@pytest.mark.parametrize(
    "typed",
    [
        "An Claes <an@example.org>\r\n\r\nBert<BERT@example.org>,",
        '"An Claes" <an@example.org>; Bert <bert@example.org>',
        "An\xa0Claes\tan@example.org\nbert@example.org\tBert",
        "1. An Claes (an@example.org)\n- Bert - bert@example.org",
        "An Claes,an@example.org\nBert: bert@example.org",
    ],
)
def test_members_are_read_as_they_are_pasted(typed):
    assert read_members(typed) == [AN, BERT]


def test_a_name_may_stand_alone():
    assert read_members("An") == [Guest("An")]


@pytest.mark.parametrize("line", ["bert@example.org", '"Bert@example.org" <bert@example.org>'])
def test_an_address_is_no_name(line):
    with pytest.raises(Refusal, match="Put a name before"):
        read_members(line)


@pytest.mark.parametrize(
    "line", ["An <an.example.org>", "An an @example.org", "An, Bert", "An <an@example.org> Bert"]
)
def test_a_doubtful_line_is_refused_by_its_number(line):
    with pytest.raises(Refusal, match="Line 2"):
        read_members(f"Els\n{line}")
