"""What every API route is given: the site, and who is calling with which token."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Depends, Request, Security
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.engine.phrase import _
from app.service.accounts import api_tokens
from app.service.accounts.api_tokens import Holder
from app.service.batches import awaited
from app.service.refusals import NotSignedIn
from app.service.site import Site
from app.store.api_tokens import Access
from app.store.people import Person

_bearer = HTTPBearer(
    auto_error=False,
    description="A token from My details, or from `turnpost token EMAIL`. A route names the access "
    "that it takes: `read`, `play` or `run`. Each allows all that the one before it does.",
)


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
SentToken = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


def secret_in(sent: SentToken) -> str:
    if sent is None:
        raise NotSignedIn(_("Send a token in the header “Authorization: Bearer TOKEN”."))
    return sent.credentials


async def _holder(request: Request, sent: SentToken) -> Holder:
    return await _checked(request, sent, "read")


def _person_with(access: Access) -> Any:
    async def person(request: Request, sent: SentToken) -> Person:
        return (await _checked(request, sent, access)).person

    return _taking(access, person)


async def _checked(request: Request, sent: SentToken, access: Access) -> Holder:
    site = await _site(request)
    found = await awaited(api_tokens.start_check(site, secret_in(sent), access))
    if api_tokens.is_use_news(site, found):
        await run_in_threadpool(api_tokens.note_use, site, found)
    return found


def _taking(access: Access, dependency: Callable[..., object]) -> Any:
    return Security(dependency, scopes=[access])


TokenHolder = Annotated[Holder, _taking("read", _holder)]
MayRead = Annotated[Person, _person_with("read")]
MayPlay = Annotated[Person, _person_with("play")]
MayRun = Annotated[Person, _person_with("run")]
