"""Naming the players of a large table in one short line."""

from collections.abc import Sequence

from app.engine.phrase import Phrase, _

MOST_NAMED = 5


def some_of(names: Sequence[str]) -> list[str | Phrase]:
    """All of a few names, or else the first three and how many others there are."""
    if len(names) <= MOST_NAMED:
        return list(names)
    return [*names[:3], _("{count} others", count=len(names) - 3)]
