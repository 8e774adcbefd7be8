"""A form as it was sent."""

from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlencode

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


def remembering(fields: Fields) -> dict[str, str]:
    """Add the field `shown`, from which `changes_in` later tells what the visitor has changed."""
    return {**fields, "shown": urlencode(fields)}


def changes_in(sent: Fields, unsaid: Fields | None = None) -> dict[str, str]:
    """Find the fields that differ from what was shown, so that saving undoes nobody else's change.

    A box that was unticked is empty. `unsaid` has what the page shows for a field without a value.
    """
    shown = dict(parse_qsl(sent.get("shown", ""), keep_blank_values=True))
    before = {**(unsaid or {}), **shown} if shown else {}
    typed = dict.fromkeys((name for name in shown if shown[name] == "on"), "") | dict(sent)
    return {name: it for name, it in typed.items() if it.replace("\r", "") != before.get(name)}


def read_declared(cls: type, fields: Fields, problems: FieldProblems) -> dict[str, Any]:
    """Read a dataclass's declared fields from a form. One that is left empty keeps its default."""
    values = {}
    for each in declared_in(cls):
        if (typed := fields.get(each.name, "")).strip() or each.is_required:
            with problems.checking(each.name):
                values[each.attribute] = each.field.read(typed)
    return values
