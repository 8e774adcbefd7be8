"""Reading results from a file or from pasted text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.spreadsheets.columns import Column
from app.spreadsheets.decoding import as_text
from app.spreadsheets.questions import Answers, Question, Role
from app.spreadsheets.rows import ResultRow, in_sheet
from app.spreadsheets.sheet_results import MOST_RESULTS, SheetReader
from app.spreadsheets.sheets import Sheet, file_as_text, sheets_in
from app.spreadsheets.tables import has_results, too_many_rows

_MOST_SHEETS = 100


@dataclass
class Reading:
    """The results, with how they were read and what was left out."""

    rows: list[ResultRow] = field(default_factory=list)
    columns: dict[str, Column] = field(default_factory=dict)
    sheets: dict[str, bool] = field(default_factory=dict)
    """For each of a workbook's sheets, whether it is read. Empty if there is only one."""
    unplayed: dict[str, list[int]] = field(default_factory=dict)
    """The rows of games that have no results yet, by sheet."""
    refusal: Refusal | None = None
    """Why there are no rows. A `Question` can be answered."""

    @property
    def ignored_columns(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.role == Role.IGNORED]

    @property
    def ignored_sheets(self) -> list[str]:
        return [name for name, is_read in self.sheets.items() if not is_read]


def read_results(raw: bytes | str, answers: Answers | None = None) -> list[ResultRow]:
    """Read the results in a file (bytes) or a text. Raises a `Refusal`, or a `Question`."""
    reading = examine(raw, answers or Answers())
    if reading.refusal:
        raise reading.refusal
    return reading.rows


def examine(raw: bytes | str, answers: Answers) -> Reading:
    """Read a file or a text as far as it can be read."""
    reading = Reading()
    try:
        text = as_text(raw) if isinstance(raw, str) else file_as_text(raw)
        reading.rows = _read(sheets_in(text), answers, reading)
    except Refusal as refusal:
        reading.refusal = refusal
    return reading


def _read(sheets: Sequence[Sheet], answers: Answers, reading: Reading) -> list[ResultRow]:
    if len(sheets) > _MOST_SHEETS:
        raise Refusal(_("This has more than {most} sheets. Import it in parts.", most=_MOST_SHEETS))
    chosen, likely = sheets, sheets
    if sheets[0].name:
        visible = [sheet for sheet in sheets if not sheet.is_hidden]
        likely = [sheet for sheet in visible if has_results(sheet.text)] or visible
        named = [sheet for sheet in sheets if sheet.name in answers.sheets]
        chosen = named or (likely if len(likely) == 1 else [])
        reading.sheets = {sheet.name: sheet in chosen for sheet in sheets}
    if not chosen:
        names = list(reading.sheets)
        why = _("Which sheet has the results? There are {names}.", names=names)
        raise Question(why, "sheet", names)
    rows: list[ResultRow] = []
    for sheet in chosen:
        # Each sheet may have a “Table 1”.
        reader = SheetReader(answers, (sheet.name,) if max(len(likely), len(chosen)) > 1 else ())
        rows += _read_sheet(reader, sheet, reading)
        if len(rows) > MOST_RESULTS:
            raise too_many_rows()
    if not rows:
        raise Refusal(_("There are no results in this."))
    return rows


def _read_sheet(reader: SheetReader, sheet: Sheet, reading: Reading) -> list[ResultRow]:
    try:
        rows = reader.read(sheet.text)
    except Refusal as refusal:
        refusal.reason = in_sheet(sheet.name, refusal.reason)
        raise
    finally:
        # A column that any sheet leaves out is shown as left out.
        reading.columns |= {
            name: column
            for name, column in reader.columns.items()
            if name not in reading.columns or column.role == Role.IGNORED
        }
    if reader.unplayed:
        reading.unplayed[sheet.name] = reader.unplayed
    return [row._replace(sheet=sheet.name) for row in rows] if sheet.name else rows
