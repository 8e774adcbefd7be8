"""Keeping what is typed in a page's form when the visitor switches language."""

from urllib.parse import parse_qsl

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

MARK = "keep=typed"


def keep_typed_text(app: ASGIApp) -> ASGIApp:
    """Middleware that answers a marked POST as a GET, whose page shows the sent fields."""

    async def as_get_if_marked(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and scope["query_string"].endswith(MARK.encode()):
            body = (await Request(scope, receive).body()).decode(errors="replace")
            scope = {**scope, "method": "GET", "typed": dict(parse_qsl(body, True))}
        await app(scope, receive, send)

    return as_get_if_marked
