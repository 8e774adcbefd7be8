from itertools import pairwise

import pytest

from app.rendering.chart import score_chart


def test_the_axes_have_round_numbers_and_hold_the_highest_score():
    chart = score_chart({"A": [10, 61], "B": [5, 7]})
    assert [value for value, _y in chart.levels] == [0, 20, 40, 60, 80]
    assert [number for number, _x in chart.columns] == [1, 2]


@pytest.mark.parametrize("score", [0, 4, 1000])
def test_the_labels_of_a_tie_do_not_cover_each_other_or_leave_the_box(score):
    heights = sorted(line.label_y for line in score_chart(dict.fromkeys("ABCDE", (score,))).lines)
    assert all(lower - upper >= 18 for upper, lower in pairwise(heights))
    assert heights[0] >= 9
    assert heights[-1] <= 191


def test_many_lines_of_any_length_and_sign_fit_and_five_are_named():
    chart = score_chart({"An": [2, 4, 6], "Bert": [-3]} | {str(n): [1] for n in range(7)})
    assert [line.style for line in chart.lines] == list("ABCDE")
    assert len(chart.backdrop) == 4
    assert [value for value, _y in chart.levels] == [-5, 0, 5, 10]
    assert len({y for _x, y in chart.lines[1].points[1:]}) == 1
    assert dict(chart.levels)[0] < chart.lines[1].points[-1][1] < dict(chart.levels)[-5]
