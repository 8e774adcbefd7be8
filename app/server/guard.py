"""Middleware for every request: safe headers, HEAD, limits, and no forms from other sites."""

from urllib.parse import urlsplit

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.server.bodies import BodyReader, TooSlow
from app.server.errors import refused
from app.server.headers import add_safe_headers
from app.service.refusals import NotAllowed
from app.settings import Settings


class RequestGuard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._bodies = BodyReader()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                add_safe_headers(MutableHeaders(scope=message), self._settings, scope["path"])
            await send(message)

        app = self._app
        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET", "is_head": True}
        elif scope["method"] != "GET":
            request = Request(scope, receive)
            try:
                if self._is_from_elsewhere(request):
                    raise NotAllowed(_("That form was sent from another site."))
                receive = await self._bodies.checked(request)
            except Refusal as refusal:
                app = response = refused(request, refusal)
                if isinstance(refusal, TooSlow):
                    response.headers["Connection"] = "close"
            except ClientDisconnect:
                return None
        return await app(scope, receive, send_with_headers)

    def _is_from_elsewhere(self, request: Request) -> bool:
        """Whether a form comes from another site. A client that does not say has no cookies."""
        if request.url.path.startswith(("/api/", "/unsubscribe/")):  # A token, and no cookie.
            return False
        if source := request.headers.get("sec-fetch-site"):
            return source not in ("same-origin", "none")
        origin = request.headers.get("origin")
        own_hosts = (urlsplit(self._settings.base_url).netloc, request.headers.get("host"))
        return origin is not None and origin.partition("://")[2] not in own_hosts
