"""Limits on a request's body, applied before anything parses it."""

import re

from fastapi import Request
from starlette.types import Message, Receive

from app.engine.phrase import _
from app.engine.refusals import Refusal

LARGEST_BODY = 256_000
# A file of results is at most 1 MB, and three times that when a form encodes it.
LARGEST_UPLOAD = 4_000_000
DEEPEST_JSON = 20

_TAKES_UPLOADS = re.compile(r"(/api/v1)?/leagues/[^/]+/(results|import)\b")
# A string that is never closed runs to the end, or each of its quotes would start a new search.
_JSON_MARKS = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class TooLarge(Refusal):
    """The request's body is over its limit."""


async def checked_body(request: Request) -> Receive:
    """Read and check the body, and return a way to receive it again. Raises a `Refusal`."""
    is_upload = _TAKES_UPLOADS.match(request.scope["path"])
    largest = LARGEST_UPLOAD if is_upload else LARGEST_BODY
    announced, body = request.headers.get("content-length", ""), bytearray()
    if announced.isdecimal() and (len(announced) > 12 or int(announced) > largest):
        raise _too_large(largest)
    async for chunk in request.stream():
        body += chunk
        if len(body) > largest:
            raise _too_large(largest)
    if not is_upload and "json" in request.headers.get("content-type", "").lower():
        _check_depth(body)
    waiting: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive() -> Message:
        return waiting.pop() if waiting else await request.receive()

    return receive


def _too_large(largest: int) -> TooLarge:
    return TooLarge(_("That is too much to send at once: at most {size} kB.", size=largest // 1000))


def _check_depth(body: bytearray) -> None:
    depth = 0
    for mark in _JSON_MARKS.finditer(body):
        depth += (mark[0] in (b"[", b"{")) - (mark[0] in (b"]", b"}"))
        if depth > DEEPEST_JSON:
            raise Refusal(_("JSON may be nested at most {depth} deep.", depth=DEEPEST_JSON))
