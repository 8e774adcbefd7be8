import pytest

from app.engine.scores import placings


@pytest.mark.parametrize(
    ("scores", "ranks", "points"),
    [
        ([25, 31, 20, 28], [3, 1, 4, 2], [2, 4, 1, 3]),
        ([31, 31, 25, 20], [1, 1, 3, 4], [3.5, 3.5, 2, 1]),
        ([7, 7, 7], [1, 1, 1], [2, 2, 2]),
    ],
)
def test_equal_scores_share_a_rank_and_the_mean_of_their_places(scores, ranks, points):
    result = placings(dict(zip("ABCD", scores, strict=False)))
    assert [placing.rank for placing in result] == ranks
    assert [placing.points for placing in result] == points
