"""What a check is, and the ways in which it can end."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from app.checks.subject import Subject

Test = Callable[["Subject"], str | None]
"""Raises if the game does not pass. It may return a remark for a game that does."""


class Failed(Exception):
    """The game breaks the contract. The message says how, in its author's terms."""


class DoesNotApply(Exception):
    """The message says which declaration makes the check needless."""


class Check(NamedTuple):
    title: str
    test: Test
    is_basic: bool
    """Whether the checks after it mean nothing if it fails. It is among the first to run."""
    stops: bool = False
    """The same, for a check that keeps its place."""

    @property
    def name(self) -> str:
        return self.test.__name__


def check(title: str, *, is_basic: bool = False, stops: bool = False) -> Callable[[Test], Check]:
    """Declare a check. Its title says what holds if it passes."""
    return lambda test: Check(title, test, is_basic, stops)


def brief(value: object, most: int = 160) -> str:
    text = repr(value)
    return text if len(text) <= most else f"{text[:most]}…"
