"""A game's turns as one viewer saw them."""

from collections.abc import Callable, Sequence
from typing import overload

from app.engine.events import SeenEvent, SeenTurn, turns_in


class SeenTurns(Sequence[SeenTurn]):
    """Works out only the turns that are asked for, so that a long game costs no more."""

    def __init__(self, count: int, events_around: Callable[[int], list[SeenEvent]]) -> None:
        self._numbers = range(count)
        self._events_around = events_around
        self._known: dict[int, SeenTurn] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, which: int) -> SeenTurn: ...

    @overload
    def __getitem__(self, which: slice) -> list[SeenTurn]: ...

    def __getitem__(self, which: int | slice) -> SeenTurn | list[SeenTurn]:
        if isinstance(which, slice):
            return [self[number] for number in self._numbers[which]]
        if (number := self._numbers[which]) not in self._known:
            self._known[number] = turns_in(self._events_around(number))[0]
        return self._known[number]
