"""Reading a workbook, in a process of its own.

Calamine builds a full grid, so that one far cell can ask for gigabytes, and it aborts when it does
not get them. `workbook_process.py` does the reading, within limits, and the server never loads it.
"""

import json
import subprocess
import sys
import threading
from pathlib import Path

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.spreadsheets.decoding import too_large
from app.spreadsheets.rows import in_sheet

_SECONDS = 10
_PROGRAM = Path(__file__).with_name("workbook_process.py")
_ONE_AT_A_TIME = threading.Lock()


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(raw: bytes) -> list[tuple[str, str, bool]]:
    """For each sheet with content: its name, its cells between tabs, and whether it is hidden."""
    sheets, last = [], ""
    for line in _run(raw).splitlines(keepends=True):
        match json.loads(line) if line.endswith(b"\n") else None:
            case ["opening", str(name)]:
                last = name
            case ["sheet", str(text), bool(is_hidden)] if text:
                sheets.append((last, text, is_hidden))
            case ["done"]:
                return sheets
            case ["too large"]:
                raise too_large()
            case ["password"]:
                raise Refusal(_("This workbook has a password. Save a copy without one."))
            case ["unreadable"]:
                raise Refusal(
                    _("This workbook is damaged, or is no .xlsx, .xls or .ods. Save it again.")
                )
    why = _(
        "This workbook is too large to open, or has a cell far outside its table. "
        "Copy the results and paste them."
    )
    raise Refusal(in_sheet(last, why))


def _run(raw: bytes) -> bytes:
    # -P keeps this folder's modules from hiding those of the standard library.
    command = [sys.executable, "-P", str(_PROGRAM)]
    with _ONE_AT_A_TIME:
        try:
            return subprocess.run(command, input=raw, capture_output=True, timeout=_SECONDS).stdout
        except subprocess.TimeoutExpired as late:
            return late.stdout or b""
