"""Reading a record from a file, however an editor saved it."""

import json
from pathlib import Path

from pydantic import ValidationError

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.records.format import FORMAT, Record

LARGEST_RECORD_MB = 500
"""Some five million entries: it stops a wrong file, and no game."""


class BadRecord(Refusal):
    """The file is not a readable game record."""


def read_record_file(path: Path) -> Record:
    largest = LARGEST_RECORD_MB * 1_000_000
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise BadRecord(_("The file cannot be read: {why}.", why=error.strerror)) from None
    if len(content) > largest:
        raise BadRecord(_("A game record is at most {size} MB.", size=LARGEST_RECORD_MB))
    return read_record(content)


def read_record(content: bytes) -> Record:
    data = _parse(_decode(content))
    fields = data if isinstance(data, dict) else {}
    if isinstance(fields.get("format"), int) and fields["format"] != FORMAT:
        raise BadRecord(
            _(
                "This record has format {format}, and this Turnpost reads format {known}.",
                format=str(fields["format"])[:10],
                known=FORMAT,
            )
        )
    try:
        return Record.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        why = first["msg"].removeprefix("Value error, ")
        raise BadRecord(
            _("This is not a game record: {where}: {why}.", where=_place(first["loc"]), why=why)
        ) from None


def _decode(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    return text.strip().strip("\ufeff\x00\x1a")


def _parse(text: str) -> object:
    if not text:
        raise BadRecord(_("The file is empty."))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if text.startswith("{") and text.count("{") > text.count("}"):
            raise BadRecord(_("The record is cut off before its end.")) from None
        raise BadRecord(_("This is not JSON: {why}.", why=str(error))) from None
    except (RecursionError, ValueError):
        raise BadRecord(_("This JSON is nested too deeply, or holds too long a number.")) from None


def _place(path: tuple[int | str, ...]) -> Phrase | str:
    match path:
        case ("entries", int(index), *_rest):
            return _("entry {number}", number=index + 1)
    return ".".join(map(str, path)) or _("the file as a whole")
