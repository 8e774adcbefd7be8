"""One line of a table, as it stands there and once it is understood."""

from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal


class Row(NamedTuple):
    number: int
    """The row's number, as a spreadsheet shows it."""
    cells: list[str]
    is_after_gap: bool = False
    """Whether the row above it is empty."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class ResultRow(NamedTuple):
    """How one player did in one game: a score, a place or both."""

    number: int
    """The row's number, as a spreadsheet shows it."""
    game: str
    player: str
    score: float | None
    place: int | None = None
    short_game: str = ""
    """The game's main cell alone. An earlier import may have booked it under that title."""
    short_player: str = ""
    """The same for a name that was put together from several columns."""
    sheet: str = ""
    uncounted_game: str | None = None
    """The title without the “(2)” that only says where the row stands, if it may have one."""

    def refusal(self, why: Phrase) -> Refusal:
        return Refusal(in_sheet(self.sheet, at_row(self.number, why).reason))


def at_row(number: int, why: Phrase) -> Refusal:
    return Refusal(_("Row {row}: {why}", row=number, why=why))


def in_sheet(name: str, why: Phrase) -> Phrase:
    return _("Sheet “{sheet}”. {why}", sheet=name, why=why) if name else why
