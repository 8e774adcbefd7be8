"""A mail before it is rendered."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from app.language import Voice
from app.service.site import Site
from app.store.outbox import Notice
from app.store.people import Person


class Letter(NamedTuple):
    """Its templates are `templates/mail/KIND.{subject.txt,txt,html}`."""

    name: str
    address: str | None
    voice: Voice
    values: dict[str, Any]
    headers: Mapping[str, str] = MappingProxyType({})


# A writer answers None when its notice is no longer news.
Writer = Callable[[Site, Notice, Person], Letter | None]
