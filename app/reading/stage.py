"""A game's rehearsal, with its answers remembered and a limit on the work that it does."""

from collections.abc import Hashable, Iterable, Sequence, Set

from app.engine.moves import Move
from app.engine.vocabulary import Choice, Rehearsal

MOST_WORK = 60_000
_WORK_OF_A_MOVE = 10


class TooMuchWork(Exception):
    """The text has more readings than are worth trying."""


class Budget:
    """Counts work instead of time, so that a text is read the same on every machine."""

    def __init__(self) -> None:
        self._spent = 0

    def spend(self, work: int) -> None:
        self._spent += work
        if self._spent > MOST_WORK:
            raise TooMuchWork


class Stage:
    def __init__(self, rehearsal: Rehearsal, budget: Budget) -> None:
        self._rehearsal = rehearsal
        self.budget = budget
        self.moves: tuple[Move, ...] = ()
        """The moves that led here."""
        self.earlier: tuple[Stage, ...] = ()
        """The stage before each of those moves."""
        self.outcome: Hashable = rehearsal.outcome
        self.is_over = rehearsal.is_over
        self._choices: dict[str, Sequence[Choice]] = {}
        self._names: dict[str, list[set[str]]] = {}
        self._details: dict[str, set[str]] = {}
        self._next: dict[Move, Stage] = {}
        self._size = 1
        self._work = _WORK_OF_A_MOVE + rehearsal.effort // 10

    def choices(self, verb: str) -> Sequence[Choice]:
        if verb not in self._choices:
            choices = self._choices[verb] = self._rehearsal.choices(verb)
            self._size += len(choices)
            # A choice of several moves has tried each of them.
            listings = 1 + sum(len(each.moves[1:]) for each in choices)
            self.budget.spend(listings * self._work + 2 * len(choices))
        return self._choices[verb]

    def unsaid_end(self) -> Choice | None:
        return self._rehearsal.unsaid_end()

    def names(self, verb: str) -> list[set[str]]:
        """The terms that can fill each of a verb's roles."""
        if verb not in self._names:
            parts = (choice.parts for choice in self.choices(verb))
            self._names[verb] = [set(names) for names in zip(*parts, strict=True)]
        return self._names[verb]

    def details(self, verb: str) -> set[str]:
        """The other terms that fit any of a verb's choices."""
        if verb not in self._details:
            self._details[verb] = {term for each in self.choices(verb) for term in each.details}
        return self._details[verb]

    def describes(self, terms: Set[str], verbs: Iterable[str]) -> bool:
        """Whether the terms only say how things stand, as "A1 with its long neck" does."""
        return any(
            terms <= {*choice.parts, *(term for term, n in choice.details.items() if not n)}
            for verb in verbs
            for choice in self.choices(verb)
        )

    def after(self, moves: Iterable[Move]) -> "Stage":
        """The stage after more moves. Raises `IllegalMove`."""
        stage = self
        for move in moves:
            if move not in stage._next:
                self.budget.spend(stage._work + stage._size // 10)
                following = stage._next[move] = Stage(stage._rehearsal.after(move), self.budget)
                following.moves, following.earlier = (*stage.moves, move), (*stage.earlier, stage)
            stage = stage._next[move]
        return stage
