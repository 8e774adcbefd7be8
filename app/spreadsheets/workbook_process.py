"""The program that `workbooks.py` runs: a workbook in, and a line of JSON out for each step.

It imports nothing from Turnpost, so that it starts fast and small.
"""

import csv
import io
import json
import re
import resource
import sys
import zipfile
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_MEMORY_TO_READ = 72 * 2**20
_MOST_UNPACKED = 24 * 2**20
_MOST_TEXT = 2**20
_ERROR = "#ERROR!"

_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
# Programs other than spreadsheets save a formula without working it out.
_XLSX_NO_RESULT = re.compile(
    rb'<c( r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_ODS_CELL_WITH_FORMULA = re.compile(rb"<table:table-cell\b[^<>]*\btable:formula=[^<>]*?(/?>)")
# The byte that marks an error, in a BOOLERR record and in a FORMULA record.
_XLS_ERROR = re.compile(rb"(?s)(?<=\x05\x02\x08\x00.{7})\x01")
_XLS_FORMULA_ERROR = re.compile(rb"(?s)(?<=\x06\x00.{8})\x02(?=\x00.\x00\x00\x00\xff\xff)")


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # macOS has no limit on memory.
        # On top of what is mapped already, which a large locale archive can make 200 MB.
        mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (mapped + _MEMORY_TO_READ,) * 2)
    try:
        _read(sys.stdin.buffer.read())
    except PasswordError:
        _say("password")
    except BaseException as error:  # A panic in calamine is no `Exception`.
        # Without a last word, as after an abort, the workbook is taken to be too large.
        if not isinstance(error, MemoryError) and "limit exceeded" not in str(error):
            _say("unreadable")


def _say(*words: object) -> None:
    print(json.dumps(words), flush=True)


def _read(raw: bytes) -> None:
    # Calamine gives an error as an empty cell, which would say that someone did not play.
    if raw.startswith(b"PK"):
        book, marked = _open(_with_errors_as_text(raw)), None
    elif "EncryptedPackage".encode("utf-16-le") in raw:
        raise PasswordError
    else:
        book = _open(raw)
        marked = _open(_XLS_FORMULA_ERROR.sub(b"\x01", _XLS_ERROR.sub(b"\x00", raw)))
    size = 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            _say("opening", " ".join(about.name.split())[:100] or "?")
            twin = marked.get_sheet_by_name(about.name) if marked else None
            text = _as_text(_cells(book.get_sheet_by_name(about.name), twin))
            if (size := size + len(text)) > _MOST_TEXT:
                return _say("too large")
            _say("sheet", text, about.visible != SheetVisibleEnum.Visible)
    return _say("done")


def _open(raw: bytes) -> CalamineWorkbook:
    return CalamineWorkbook.from_filelike(io.BytesIO(raw))


def _with_errors_as_text(raw: bytes) -> bytes:
    """Copy an .xlsx or .ods, with text in each cell whose formula has failed or has no result."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(copy, "w") as new:
        if sum(member.file_size for member in old.infolist()) > _MOST_UNPACKED:
            raise MemoryError
        for member in old.infolist():
            content = old.read(member)
            if member.filename.endswith("manifest.xml") and b"encryption-data" in content:
                raise PasswordError
            if member.filename == "content.xml":
                content = _ODS_CELL_WITH_FORMULA.sub(_ods_cell, content)
            elif "worksheets/" in member.filename:
                content = _XLSX_ERROR.sub(rb"\1str", content)
                content = _XLSX_NO_RESULT.sub(rb'<c\1 t="str"><v>#ERROR!</v></c>', content)
            new.writestr(member.filename, content)
    return copy.getvalue()


def _ods_cell(tag: re.Match[bytes]) -> bytes:
    # A formula whose result is empty may have no type, but then it has an empty paragraph.
    has_result = b"office:value-type" in tag[0] or tag.string.startswith(b"<text:p", tag.end())
    if has_result and b'value-type="error"' not in tag[0]:
        return tag[0]
    spans = b"".join(re.findall(rb' table:number-[\w-]+="\d+"', tag[0]))
    error = b' office:value-type="string" office:string-value="#ERROR!"'
    return b"<table:table-cell" + spans + error + tag[1]


def _cells(sheet: CalamineSheet, marked: CalamineSheet | None) -> list[list[str]]:
    """The sheet's cells from A1. In `marked`, its twin, each error is a truth value."""
    rows = [list(map(_cell, row)) for row in sheet.to_python(skip_empty_area=False)]
    twins = marked.to_python(skip_empty_area=False) if marked else []
    for row, twin in zip(rows, twins, strict=False):
        for at, value in enumerate(twin[: len(row)]):
            if isinstance(value, bool) and not row[at]:
                row[at] = _ERROR
    # A cell that is merged over several rows counts for each of them.
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = rows[top][left]
    return rows


def _cell(value: object) -> str:
    match value:
        case float():
            text = f"{value:.12g}"
            # With three decimals, “1.125” could be read as a thousand and more.
            return text + "0" if re.fullmatch(r"-?\d+\.\d{3}", text) else text
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case time():
            return f"{value:%H:%M}"
    return " ".join(re.sub(r"[\x00-\x1f]", " ", str(value)).split())


def _as_text(rows: list[list[str]]) -> str:
    # A column without a heading still gets its place in the header.
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell), default=0)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows(row[:width] if any(row) else [] for row in rows)
    return text.getvalue().rstrip("\n")


if __name__ == "__main__":
    main()
