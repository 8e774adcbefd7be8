from collections import Counter
from itertools import combinations
from random import Random

import pytest

from app.service.leagues.seating import draw_tables, in_fair_order, table_sizes


@pytest.mark.parametrize(
    ("members", "most", "sizes"),
    [
        (0, 5, None),
        (1, 5, None),
        (2, 5, [2]),
        (4, 5, [4]),
        (5, 4, [3, 2]),
        (9, 5, [3, 3, 3]),
        (10, 4, [4, 3, 3]),
        (10, 5, [5, 5]),
        (12, 5, [4, 4, 4]),
    ],
)
def test_tables_are_legal_alike_and_no_duels(members, most, sizes):
    assert table_sizes(members, range(2, most + 1)) == sizes


@pytest.mark.parametrize(
    ("count", "rounds", "seed"), [*((9, 3, seed) for seed in range(6)), (500, 4, 0)]
)
def test_nobody_meets_twice_or_has_a_seat_twice(count, rounds, seed):
    members, tables, chance = [str(n) for n in range(count)], [], Random(seed)
    for _round in range(rounds):
        drawn = draw_tables(members, table_sizes(count, range(2, 6)), tables, chance)
        assert sorted(member for table in drawn for member in table) == sorted(members)
        tables += drawn
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert set(met.values()) == {1}
    for seat in range(rounds):
        assert sorted(table[seat] for table in tables) == sorted(members)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 7])
def test_one_table_takes_every_seat_in_turn(size):
    members, tables = [str(n) for n in range(size)], []
    for number in range(size):
        tables += in_fair_order([members], tables, Random(number))
    assert all(sorted(seat) == members for seat in zip(*tables, strict=True))


def test_the_last_of_three_is_not_made_the_last_of_four():
    earlier = [["a", "b", "c"], ["d", "e", "f"]]
    assert all(in_fair_order([list("abcd")], earlier, Random(n))[0][-1] != "c" for n in range(9))
