"""A form as it was sent."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Request

Fields = Mapping[str, str]


async def _sent(request: Request) -> Fields:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


SentFields = Annotated[Fields, Depends(_sent)]


def fingerprint(fields: Fields) -> str:
    """The same when one form is sent twice."""
    return repr(sorted(fields.items()))
