"""Splitting members over tables, so that they meet evenly and take turns at starting."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from random import Random

_BEST_SIZE = 4
_SWAPS_TO_TRY = 150_000
_MOST_DRAWS = 50

Seating = list[list[str]]


def table_sizes(members: int, legal: range) -> list[int] | None:
    """As alike as can be, and as near to four."""
    splits = [
        [members // tables + (index < members % tables) for index in range(tables)]
        for tables in range(1, members + 1)
    ]
    return min(
        (split for split in splits if split[0] in legal and split[-1] in legal),
        key=lambda split: abs(members / len(split) - _BEST_SIZE),
        default=None,
    )


def draw_tables(
    members: Sequence[str], sizes: Sequence[int], earlier: Iterable[Sequence[str]], chance: Random
) -> Seating:
    """Tables are lists in order of play, as are the `earlier` ones."""
    past = _Past(earlier)
    draws = max(1, min(_MOST_DRAWS, _SWAPS_TO_TRY // (4 * len(members) ** 2)))
    seatings = (past.improved(_at_random(members, sizes, chance)) for _ in range(draws))
    best = min(seatings, key=lambda seating: sum(map(past.cost, seating)))
    return [past.in_order_of_play(table) for table in best]


class _Past:
    def __init__(self, tables: Iterable[Sequence[str]]) -> None:
        self._met: Counter[tuple[str, str]] = Counter()
        self._started: Counter[str] = Counter()
        self._waited: Counter[str] = Counter()
        for table in tables:
            self._met.update(combinations(sorted(table), 2))
            self._started[table[0]] += 1
            self._waited.update({member: place for place, member in enumerate(table)})

    def cost(self, table: Sequence[str]) -> int:
        """Meeting again weighs most, and more each time; then having to start again."""
        repeats = sum(self._met.get(pair, 0) ** 2 for pair in combinations(sorted(table), 2))
        return 2 * repeats + min(self._started.get(member, 0) for member in table)

    def improved(self, seating: Seating) -> Seating:
        """Swap members between tables for as long as that helps."""
        while sum(self._swap(*pair) for pair in combinations(seating, 2)):
            pass
        return seating

    def in_order_of_play(self, table: Sequence[str]) -> list[str]:
        first = min(table, key=lambda member: (self._started[member], -self._waited[member]))
        rest = (member for member in table if member != first)
        return [first, *sorted(rest, key=lambda member: -self._waited[member])]

    def _swap(self, one: list[str], other: list[str]) -> bool:
        cost = self.cost(one) + self.cost(other)
        for here, there in product(range(len(one)), range(len(other))) if cost else ():
            one[here], other[there] = other[there], one[here]
            if self.cost(one) + self.cost(other) < cost:
                return True
            one[here], other[there] = other[there], one[here]
        return False


def _at_random(members: Sequence[str], sizes: Sequence[int], chance: Random) -> Seating:
    drawn = iter(chance.sample(members, len(members)))
    return [[next(drawn) for _ in range(size)] for size in sizes]
