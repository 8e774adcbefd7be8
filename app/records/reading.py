"""Reading a record from a file."""

import json
from pathlib import Path

from pydantic import ValidationError

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.records.format import FORMAT, Record


class BadRecord(Refusal):
    pass


def read_record_file(path: Path) -> Record:
    try:
        return read_record(path.read_bytes())
    except OSError as error:
        raise BadRecord(_("The file cannot be read: {why}.", why=error.strerror)) from None


def read_record(content: bytes) -> Record:
    try:
        data = json.loads(content)
    except ValueError as error:
        raise BadRecord(_("This is not JSON: {why}.", why=str(error))) from None
    if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
        raise BadRecord(_("This Turnpost reads records of format {known} only.", known=FORMAT))
    try:
        return Record.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "record"
        raise BadRecord(
            _("This is not a game record: {where}: {why}.", where=where, why=first["msg"])
        ) from None
