"""Cutting text into rows and cells."""

import csv
import re
from collections.abc import Iterator
from itertools import count

from app.engine.phrase import _
from app.spreadsheets.rows import Row, at_row

# In the order of trying. Spaces come last: first columns that are lined up, then single words.
SEPARATORS = ("\t", ";", ",", "|", "  ", " ")

_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u2060]")
# How exports keep a cell from being taken for a number.
_AS_TEXT = re.compile(r"""="([^"]*)"|'([-+=@\d].*)""")


def without_hint(text: str) -> str:
    """Drop a first line such as `sep=;`, which Excel does not count as a row."""
    return re.sub(r'\A"?sep=.?"?[;,\t ]*\n', "", text, flags=re.IGNORECASE)


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    for number, cells in zip(count(1), _records(text, separator)):
        if any(cells) and (row := Row(number, [cell and tidy(cell) for cell in cells])).filled:
            yield row


def _records(text: str, separator: str) -> Iterator[list[str]]:
    if separator.startswith(" "):
        text = re.sub(rf"[^\S\n]{{{len(separator)},}}", "\t", text)
        text, separator = re.sub(r"(?m)^\t", "", text), "\t"
    lines = re.sub(rf'"[ \xa0]+(?=[{separator}\n]|\Z)', '"', text).split("\n")
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    for number in count(1):
        start = reader.line_num
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            if lines[start].count('"') % 2 or reader.line_num > start + 1:
                raise at_row(number, _("A quotation mark is opened and not closed.")) from None
            yield lines[start].split(separator)  # The marks belong to a name: "Big" Bert.


def tidy(cell: str) -> str:
    """Drop extra spaces, invisible marks and what an export put around a cell."""
    cell = " ".join(_INVISIBLE.sub("", cell).split())
    kept = _AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2] or "") if kept else cell
