"""Writing CSV that Excel opens with a double click."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from app.language import Language

# Excel takes these from the computer's region, whatever the file says.
_MARKS: dict[Language, tuple[str, str]] = {"en": (",", "."), "nl": (";", ",")}
_MONTH = "jan|feb|ma[ary]|mrt|apr|mei|ju[nl]|aug|sep|o[ck]t|nov|dec"
# Where a formula, number, date or truth value would start. Also after a separator, for a
# spreadsheet that expects the other one and so does not see the quotes.
_NOT_TEXT = re.compile(
    rf"^(?=[\W\d]|(?:{_MONTH})[a-z]*\W*\d|(?:true|false|waar|onwaar)$)|(?<=[,;])(?=[ \"]*[-+=@])",
    re.IGNORECASE,
)
# Quotes do not keep a cell text, an apostrophe would show, and ="007" is a formula itself.
_ZERO_WIDTH_SPACE = "\u200b"


def write_csv(rows: Iterable[Sequence[str | float]], language: Language) -> bytes:
    separator, decimal_mark = _MARKS[language]

    def cell(value: str | float) -> str:
        if isinstance(value, str):
            return _NOT_TEXT.sub(_ZERO_WIDTH_SPACE, value)
        return f"{round(value, 6) + 0:.15g}".replace(".", decimal_mark)

    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(map(cell, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")
