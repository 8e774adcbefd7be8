"""What every API route is given: the site, and who is calling."""

from typing import Annotated

from fastapi import Depends, Header, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.engine.phrase import _
from app.service.accounts import sign_in
from app.service.refusals import NotSignedIn
from app.service.site import Site
from app.store.credentials import TokenKind
from app.store.people import Person

_bearer = HTTPBearer(auto_error=False, description="A token from `turnpost token EMAIL`.")


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]


def _caller(
    site: TheSite, sent: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Person:
    if sent is None:
        raise NotSignedIn(_("Send a token in the header “Authorization: Bearer TOKEN”."))
    person = sign_in.holder(site, TokenKind.API, sent.credentials)
    if person is None:
        raise NotSignedIn(_("That token is unknown or has been revoked."))
    return person


Caller = Annotated[Person, Depends(_caller)]
RequestKey = Annotated[
    str, Header(alias="Idempotency-Key", description="The same key twice counts once.")
]
