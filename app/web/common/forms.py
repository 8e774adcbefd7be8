"""A form as it was sent."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import Depends, Request

from app.fields import declared_in
from app.service.refusals import FieldProblems

Fields = Mapping[str, str]


async def _sent(request: Request) -> Fields:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


SentFields = Annotated[Fields, Depends(_sent)]


def fingerprint(fields: Fields) -> str:
    """A key for a sent form, which is the same when it is sent twice."""
    return repr(sorted(fields.items()))


def read_declared(cls: type, fields: Fields, problems: FieldProblems) -> dict[str, Any]:
    """Read a dataclass's declared fields from a form. One that is left empty keeps its default."""
    values = {}
    for each in declared_in(cls):
        if (typed := fields.get(each.name, "")).strip() or each.is_required:
            with problems.checking(each.name):
                values[each.attribute] = each.field.read(typed)
    return values
