"""One line of a table, as it stands there and once it is understood."""

from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal


class Row(NamedTuple):
    number: int
    """The row's number, as a spreadsheet shows it."""
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class ResultRow(NamedTuple):
    number: int
    """The row's number, as a spreadsheet shows it."""
    game: str
    player: str
    score: float


def at_row(number: int, why: Phrase) -> Refusal:
    return Refusal(_("Row {row}: {why}", row=number, why=why))
