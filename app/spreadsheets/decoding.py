"""Decoding the bytes of a saved file to text."""

import codecs
import re
from contextlib import suppress

from app.engine.phrase import _
from app.engine.refusals import Refusal

MOST_BYTES = 2**20

# UTF-32 first: its mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel's “CSV”, “CSV (Macintosh)” and “CSV (MS-DOS)”. A few names are too little for statistics.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_UNUSUAL = re.compile(r"[^\x00-\x7f\xa0À-ÖØ-Ýß-öø-ýœŠšŽž‘’“”–—…€°½×]|(?<=[a-z])[À-ÖØ-ÝŠŽ‘]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def as_text(raw: bytes | str) -> str:
    """Decode a file to text with `\\n` between its lines. Refuses what is too large or binary."""
    if len(raw) > MOST_BYTES:
        raise too_large()
    text = (raw if isinstance(raw, str) else _decoded(raw)).rstrip("\x00\x1a")
    if _BINARY.search(text):
        raise _no_text()
    return re.sub(r"\r{1,2}\n|\r", "\n", text.replace("\ufeff", ""))


def _decoded(raw: bytes) -> str:
    if raw.startswith(b"%PDF"):
        raise _no_text()
    if encoding := _wide_encoding(raw):
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            raise _no_text() from None
    if isinstance(whole := _from_utf8(raw), str) and "Ã".encode() not in raw:
        return whole
    # Line by line, since a file may have been added to by another program.
    lines = [_from_utf8(line) for line in raw.splitlines(keepends=True)]
    older = b"".join(line for line in lines if isinstance(line, bytes))
    page = min(_CODE_PAGES, key=lambda page: len(_UNUSUAL.findall(older.decode(page, "replace"))))
    return "".join(
        line if isinstance(line, str) else line.decode(page, "replace") for line in lines
    )


def _wide_encoding(raw: bytes) -> str | None:
    if marked := next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None):
        return marked
    start = raw.rstrip(b"\x00")[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _from_utf8(line: bytes) -> str | bytes:
    try:
        text = line.decode()
    except UnicodeDecodeError:
        return line
    # Excel opens UTF-8 without a mark as Windows text, and then saves “Zoë” as “ZoÃ«”.
    if "Ã" in text:
        with suppress(UnicodeError):
            return text.removeprefix("\ufeff").encode("cp1252").decode()
    return text


def too_large() -> Refusal:
    return Refusal(_("This is larger than 1 MB. Import it in parts."))


def _no_text() -> Refusal:
    return Refusal(_("This file is not text or a workbook. Save the table as .xlsx or CSV."))
