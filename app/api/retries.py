"""The header `Idempotency-Key`, which makes a POST safe to retry."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Header, Request

from app.api.callers import TheSite
from app.service import retries
from app.service.site import Site
from app.store.people import Person

RequestKey = Annotated[
    str, Header(alias="Idempotency-Key", description="The same key twice counts once.")
]
"""For a route whose service function takes the key itself, and stores it with what it makes."""


@dataclass(frozen=True)
class Attempt:
    """A request that may have come before."""

    site: Site
    parts: tuple[str, ...]
    """Its key, address and body. Empty if it has no key."""

    def tag(self, caller: Person) -> str:
        parts = ("api request", caller.id, *self.parts)
        return self.site.links.digest(*parts).hex()[:32] if self.parts else ""

    def once(self, caller: Person, act: Callable[[], object]) -> None:
        retries.once(self.site, self.tag(caller), act)


async def _attempt(request: Request, site: TheSite, key: RequestKey = "") -> Attempt:
    address = f"{request.url.path}?{request.url.query}"
    return Attempt(site, (key, address, repr(await request.body())) if key else ())


TheAttempt = Annotated[Attempt, Depends(_attempt)]
