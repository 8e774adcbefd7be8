"""What holds for every request: safe headers, HEAD, limits, and no forms from other sites."""

from urllib.parse import urlsplit

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.server.bodies import checked_body
from app.server.errors import refused
from app.service.refusals import NotAllowed
from app.settings import Settings

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
# The API's documentation page starts itself with an inline script, and shows no user's text.
_DOCS_POLICY = "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'"


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._base_url = settings.base_url
        # With "no-referrer", browsers would not say where a form comes from either.
        self._headers = {"Referrer-Policy": "strict-origin", "X-Content-Type-Options": "nosniff"}
        if settings.uses_https:
            self._headers["Strict-Transport-Security"] = "max-age=31536000; includeSubDomains"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(MutableHeaders(scope=message), scope["path"])
            await send(message)

        app = self._app
        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}
        elif scope["method"] != "GET":
            request = Request(scope, receive)
            try:
                if self._is_from_elsewhere(request):
                    raise NotAllowed(_("That form was sent from another site."))
                receive = await checked_body(request)
            except Refusal as refusal:
                app = refused(request, refusal)
            except ClientDisconnect:
                return None
        return await app(scope, receive, send_with_headers)

    def _add_headers(self, headers: MutableHeaders, path: str) -> None:
        headers.update(self._headers)
        headers.setdefault("Content-Security-Policy", _DOCS_POLICY if path == "/docs" else _POLICY)
        headers.setdefault(
            "Cache-Control", "no-cache" if path.startswith("/static") else "no-store"
        )

    def _is_from_elsewhere(self, request: Request) -> bool:
        """Browsers say where a form comes from. A client that does not has no cookies to abuse."""
        if request.url.path.startswith(("/api/", "/unsubscribe/")):  # A token, and no cookie.
            return False
        if source := request.headers.get("sec-fetch-site"):
            return source not in ("same-origin", "none")
        origin = request.headers.get("origin")
        own_hosts = (urlsplit(self._base_url).netloc, request.headers.get("host"))
        return origin is not None and origin.partition("://")[2] not in own_hosts
