"""Splitting members over tables, so that they meet evenly and take turns at starting."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from random import Random

_BEST_SIZE = 4
_SWAPS_TO_TRY = 150_000
_MOST_DRAWS = 60
_DRAWS_AHEAD = 4

Seating = list[list[str]]


def table_sizes(members: int, legal: range) -> list[int] | None:
    """Size the tables: no duels; then all alike, as larger ones give more points; then near 4."""
    splits = [
        [members // tables + (index < members % tables) for index in range(tables)]
        for tables in range(1, members + 1)
    ]
    return min(
        (split for split in splits if split[0] in legal and split[-1] in legal),
        key=lambda split: (
            split[-1] <= 2,
            split[0] != split[-1],
            abs(members / len(split) - _BEST_SIZE),
        ),
        default=None,
    )


def draw_tables(
    members: Sequence[str], sizes: Sequence[int], earlier: Iterable[Sequence[str]], chance: Random
) -> Seating:
    """Seat the members at tables, each a list in order of play, as the `earlier` ones are.

    Of equally good seatings, it takes the one that leaves the best next round.
    """
    earlier = list(earlier)
    past = _History(members, earlier)
    draws = max(1, min(_MOST_DRAWS, _SWAPS_TO_TRY // (4 * len(members) ** 2)))
    if draws == 1:
        return past.draw(sizes, chance)
    seatings = [past.draw(sizes, chance) for _ in range(draws)]
    least = min(map(past.total_cost, seatings))

    def cost_ahead(seating: Seating) -> int:
        then = _History(members, [*earlier, *seating])
        ahead = (then.draw(sizes, chance) for _ in range(_DRAWS_AHEAD))
        return _cheapest(ahead, then.total_cost)[0]

    return _cheapest((each for each in seatings if past.total_cost(each) == least), cost_ahead)[1]


def _cheapest(seatings: Iterable[Seating], cost: Callable[[Seating], int]) -> tuple[int, Seating]:
    """Find the lowest cost and its seating, stopping at the first that costs nothing."""
    tried = []
    for seating in seatings:
        tried.append((cost(seating), seating))
        if tried[-1][0] == 0:
            break
    return min(tried, key=lambda pair: pair[0])


class _History:
    def __init__(self, members: Sequence[str], tables: Iterable[Sequence[str]]) -> None:
        self._members = members
        self._met: Counter[tuple[str, str]] = Counter()
        self._waited: Counter[str] = Counter()
        started: Counter[str] = Counter()
        for table in tables:
            self._met.update(combinations(sorted(table), 2))
            started[table[0]] += 1
            self._waited.update({member: place for place, member in enumerate(table)})
        fewest = min(started[member] for member in members)
        self._extra_starts = {member: started[member] - fewest for member in members}

    def draw(self, sizes: Sequence[int], chance: Random) -> Seating:
        """Seat by lot, then swap members between tables for as long as that helps."""
        drawn = iter(chance.sample(self._members, len(self._members)))
        seating = [[next(drawn) for _ in range(size)] for size in sizes]
        while sum(self._improve(table, seating) for table in seating):
            pass
        return [self._in_order_of_play(table) for table in seating]

    def total_cost(self, seating: Seating) -> int:
        return sum(map(self._cost, seating))

    def _cost(self, table: Sequence[str]) -> int:
        """Score a table by repeated meetings and starts out of turn, which weigh more each time."""
        repeats = sum(self._met.get(pair, 0) ** 2 for pair in combinations(sorted(table), 2))
        return 2 * repeats + 3 * min(map(self._extra_starts.__getitem__, table)) ** 2

    def _in_order_of_play(self, table: Sequence[str]) -> list[str]:
        first = min(table, key=lambda member: self._extra_starts[member])
        rest = (member for member in table if member != first)
        return [first, *sorted(rest, key=lambda member: -self._waited[member])]

    def _improve(self, table: list[str], seating: Seating) -> bool:
        others = (other for other in seating if other is not table)
        return self._cost(table) > 0 and any(self._swap(table, other) for other in others)

    def _swap(self, one: list[str], other: list[str]) -> bool:
        cost = self._cost(one) + self._cost(other)
        for here, there in product(range(len(one)), range(len(other))):
            one[here], other[there] = other[there], one[here]
            if self._cost(one) + self._cost(other) < cost:
                return True
            one[here], other[there] = other[there], one[here]
        return False
