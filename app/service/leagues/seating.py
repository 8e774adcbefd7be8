"""Splitting members over tables, so that they meet evenly and get each seat equally often."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, permutations
from random import Random

_BEST_SIZE = 4
_LARGEST_USUAL = 5
_SWAPS_TO_TRY = 150_000
_MOST_DRAWS = 60
_PASSES = 4
_MOST_PARTNERS = 100
_DRAWS_AHEAD = 6
_LARGEST_TO_TRY_EVERY_ORDER = 5
# Costs are whole numbers, so that equally good seatings are equal.
_SECOND_MEETING, _SAME_SEAT_AGAIN = 200, 300

Seating = list[list[str]]
"""Tables of member ids, each in order of play."""


def table_sizes(members: int, legal: range) -> list[int] | None:
    """Size the tables: no duels; then all alike, as larger ones give more points; then near 4.

    A game that takes more than five is made for a crowd, and gets as few tables as it can.
    """
    is_for_crowds = legal[-1] > _LARGEST_USUAL
    splits = [
        [members // tables + (index < members % tables) for index in range(tables)]
        for tables in range(1, members + 1)
    ]
    return min(
        (split for split in splits if split[0] in legal and split[-1] in legal),
        key=lambda split: (
            len(split) if is_for_crowds else 0,
            split[-1] <= 2,
            split[0] != split[-1],
            abs(members / len(split) - _BEST_SIZE),
        ),
        default=None,
    )


def draw_tables(
    members: Sequence[str], sizes: Sequence[int], earlier: Iterable[Sequence[str]], chance: Random
) -> Seating:
    """Seat the members, given the `earlier` tables.

    Of equally good seatings, it takes the one that leaves the best next round.
    """
    earlier = list(earlier)
    past = _History(members, earlier)
    if max(sizes) > _LARGEST_USUAL:
        return past.draw(sizes, chance)  # Most of a crowd meets anyway, and more draws take long.
    draws = max(1, min(_MOST_DRAWS, _SWAPS_TO_TRY // (4 * len(members) ** 2)))
    seatings = [past.draw(sizes, chance) for _ in range(draws)]
    least = min(map(past.total_cost, seatings))
    best = [each for each in seatings if past.total_cost(each) == least]

    def cost_ahead(seating: Seating) -> int:
        then = _History(members, [*earlier, *seating])
        ahead = (then.draw(sizes, chance) for _ in range(_DRAWS_AHEAD))
        return _cheapest(ahead, then.total_cost)[0]

    return _cheapest(best, cost_ahead)[1] if len(best) > 1 else best[0]


def in_fair_order(tables: Seating, earlier: Iterable[Sequence[str]], chance: Random) -> Seating:
    """Keep these tables, and give each member a seat that they have had least."""
    past = _History([member for table in tables for member in table], earlier)
    return [past.in_best_order(chance.sample(table, len(table))) for table in tables]


def _cheapest(seatings: Iterable[Seating], cost: Callable[[Seating], int]) -> tuple[int, Seating]:
    """Find the lowest cost and its seating, stopping at the first that costs nothing."""
    tried = []
    for seating in seatings:
        tried.append((cost(seating), seating))
        if tried[-1][0] == 0:
            break
    return min(tried, key=lambda pair: pair[0])


@cache
def _likeness(one: tuple[int, int], other: tuple[int, int]) -> float:
    """How alike two seats are, from 0 to 1. Each is a place from 0, and its table's size.

    A seat is a stretch of its table, so the last of three is most like the last of four.
    """
    start = max(place / size for place, size in (one, other))
    end = min((place + 1) / size for place, size in (one, other))
    return max(0, end - start) * one[1]


class _History:
    def __init__(self, members: Sequence[str], tables: Iterable[Sequence[str]]) -> None:
        self._members = members
        self._meeting_costs: dict[str, dict[str, int]] = defaultdict(dict)
        self._seats: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._seat_costs = cache(self._costs_of_seats)
        met: Counter[tuple[str, str]] = Counter()
        for table in tables:
            met.update(permutations(table, 2))
            for place, member in enumerate(table):
                self._seats[member].append((place, len(table)))
        for (one, other), times in met.items():
            self._meeting_costs[one][other] = _SECOND_MEETING * times**2

    def draw(self, sizes: Sequence[int], chance: Random) -> Seating:
        """Seat by lot, then swap members to lower the cost."""
        drawn = iter(chance.sample(self._members, len(self._members)))
        seating = [self.in_best_order([next(drawn) for _ in range(size)]) for size in sizes]
        seats = [(table, place) for table in seating for place in range(len(table))]
        partners = min(len(seats), _MOST_PARTNERS)
        for _ in range(_PASSES):
            for table, place in seats:
                if self._cost_at(table, place):
                    self._improve(table, place, chance.sample(seats, partners))
        return [self.in_best_order(table) for table in seating]

    def in_best_order(self, table: list[str]) -> list[str]:
        costs = {member: self._seat_costs(member, len(table)) for member in table}

        def cost(order: Sequence[str]) -> int:
            return sum(costs[member][place] for place, member in enumerate(order))

        if cost(table) and len(table) <= _LARGEST_TO_TRY_EVERY_ORDER:
            return list(min(permutations(table), key=cost))
        seats = [(table, place) for place in range(len(table))]
        for seat in seats * _PASSES if cost(table) else ():
            self._improve(*seat, seats)
        return table

    def total_cost(self, seating: Seating) -> int:
        pairs = (pair for table in seating for pair in combinations(table, 2))
        return sum(self._meeting_costs[one].get(other, 0) for one, other in pairs) + sum(
            self._seat_costs(member, len(table))[place]
            for table in seating
            for place, member in enumerate(table)
        )

    def _costs_of_seats(self, member: str, size: int) -> list[int]:
        """Cost each seat of a table by how much more often than another the member has had it."""
        had = [
            sum(_likeness((place, size), seat) for seat in self._seats[member])
            for place in range(size)
        ]
        return [round(_SAME_SEAT_AGAIN * (times - min(had)) ** 2) for times in had]

    def _cost_at(self, table: Sequence[str], place: int) -> int:
        cost, met = (
            self._seat_costs(table[place], len(table))[place],
            self._meeting_costs[table[place]],
        )
        for other in table:
            cost += met.get(other, 0)
        return cost

    def _improve(self, table: list[str], here: int, seats: Iterable[tuple[list[str], int]]) -> None:
        """Swap this seat's member with the first in `seats` for whom that lowers the cost.

        Failing that, make a swap that costs nothing, which may open the way for the next.
        """
        own, level = self._cost_at(table, here), (table, here)
        for other, there in seats:
            before = own + self._cost_at(other, there)
            table[here], other[there] = other[there], table[here]
            after = self._cost_at(table, here) + self._cost_at(other, there)
            if after < before:
                return
            table[here], other[there] = other[there], table[here]
            level = (other, there) if after == before else level
        other, there = level
        table[here], other[there] = other[there], table[here]
