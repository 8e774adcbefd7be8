"""One line of a table of results."""

from typing import NamedTuple


class ResultRow(NamedTuple):
    number: int
    """As a spreadsheet numbers it."""
    game: str
    player: str
    score: float
