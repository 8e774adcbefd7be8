"""A file as text that can be shown and mended, and the sheets in that text.

A workbook with several sheets becomes one text. Each sheet starts with a line `[[ Name ]]`, or
`[( Name )]` if it is hidden.
"""

import re
from typing import NamedTuple

from app.spreadsheets.decoding import MOST_BYTES, as_text, too_large
from app.spreadsheets.workbooks import is_workbook, read_workbook

_SHEET = re.compile(r"^\[([\[(]) (.{1,100}) [\])]\][ \t]*(?:\n|\Z)", re.MULTILINE)


class Sheet(NamedTuple):
    name: str
    """Empty if there is only one."""
    text: str
    is_hidden: bool = False


def file_as_text(raw: bytes) -> str:
    if not is_workbook(raw):
        return as_text(raw)
    if len(raw) > MOST_BYTES:
        raise too_large()
    sheets = [Sheet(*sheet) for sheet in read_workbook(raw)]
    if len(sheets) == 1 and not sheets[0].is_hidden:
        return as_text(sheets[0].text)
    marks = {False: "[[ {} ]]\n", True: "[( {} )]\n"}
    return as_text("\n".join(marks[s.is_hidden].format(s.name) + s.text for s in sheets))


def sheets_in(text: str) -> list[Sheet]:
    before, *parts = _SHEET.split(text)
    if before.strip() or not parts:
        return [Sheet("", text)]
    marks, names, texts = parts[::3], parts[1::3], parts[2::3]
    return list(map(Sheet, names, texts, (mark == "(" for mark in marks)))
