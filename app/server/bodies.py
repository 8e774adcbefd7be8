"""Limits on a request's body, applied before anything parses it."""

import asyncio
import re
from contextlib import suppress

from anyio import to_thread
from fastapi import Request
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.accounts import api_tokens
from app.service.refusals import NotSignedIn, ServiceUnavailable
from app.store.database import DatabaseAway
from app.web.common import cookies
from app.web.common.visits import Visit

LARGEST_BODY = 256_000
# A file of results is at most 1 MB, and three times that when a form encodes it.
LARGEST_UPLOAD = 4_000_000
DEEPEST_JSON = 20
LONGEST_SILENCE = 8.0
LEAST_BYTES_A_SECOND = 500
LONGEST_SECONDS = 900
ROOM_FOR_BODIES = 16_000_000
ROOM_FOR_UPLOADS = 32_000_000

_TAKES_UPLOADS = re.compile(r"(/api/v1)?/leagues/[^/]+/(results|import)\b")
# A string that is never closed runs to the end, or each of its quotes would start a new search.
_JSON_MARKS = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class TooLarge(Refusal):
    """The request's body is over its limit."""


class TooSlow(Refusal):
    """The request's body stopped coming, or came too slowly."""


class _Room:
    """The memory that unfinished bodies share. When it is full, the largest one has to go."""

    def __init__(self, size: int) -> None:
        self._free = size
        self._held: dict[asyncio.Timeout, int] = {}

    def hold(self, wait: asyncio.Timeout, size: int) -> None:
        """Note the size of the body that `wait` waits for. One that has to go times out."""
        self._free -= size - self._held.get(wait, 0)
        self._held[wait] = size
        while self._free < 0:
            largest = max(self._held, key=self._held.__getitem__)
            self.release(largest)
            with suppress(RuntimeError):  # It is timing out already.
                largest.reschedule(0)

    def holds(self, wait: asyncio.Timeout) -> bool:
        return wait in self._held

    def release(self, wait: asyncio.Timeout) -> None:
        self._free += self._held.pop(wait, 0)


class BodyReader:
    def __init__(self) -> None:
        # Apart, so that strangers cannot crowd out a game master's upload.
        self._bodies, self._uploads = _Room(ROOM_FOR_BODIES), _Room(ROOM_FOR_UPLOADS)

    async def checked(self, request: Request) -> Receive:
        """Read and check the body, and return a way to receive it again. Raises a `Refusal`."""
        is_upload = _TAKES_UPLOADS.match(request.scope["path"])
        largest = LARGEST_UPLOAD if is_upload else LARGEST_BODY
        announced = request.headers.get("content-length", "")
        if announced.isdecimal() and (len(announced) > 12 or int(announced) > largest):
            raise _too_large(largest)
        if is_upload:
            await to_thread.run_sync(_require_known_sender, request)
        body = await _read(request.receive, largest, self._uploads if is_upload else self._bodies)
        if not is_upload and "json" in request.headers.get("content-type", "").lower():
            _check_depth(body)
        request.scope["sent_body"] = body  # For an error page that offers to send it again.
        waiting: list[Message] = [{"type": "http.request", "body": body}]

        async def receive() -> Message:
            return waiting.pop() if waiting else await request.receive()

        return receive


async def _read(receive: Receive, largest: int, room: _Room) -> bytes:
    """Read a body for as long as it keeps coming at the least rate."""
    now, body = asyncio.get_running_loop().time, bytearray()
    due, latest = now() + LONGEST_SILENCE, now() + LONGEST_SECONDS
    wait = asyncio.timeout_at(due)
    try:
        async with wait:
            while (message := await receive())["type"] == "http.request":
                body += (piece := message.get("body", b""))
                if len(body) > largest:
                    raise _too_large(largest)
                if not message.get("more_body"):
                    return bytes(body)
                due = min(due + len(piece) / LEAST_BYTES_A_SECOND, now() + LONGEST_SILENCE, latest)
                wait.reschedule(due)
                room.hold(wait, len(body))
            raise ClientDisconnect
    except TimeoutError:
        if body and not room.holds(wait):
            why = _("The server is receiving too much at once. Try again in a minute.")
            raise ServiceUnavailable(why) from None
        raise TooSlow(_("That took too long to arrive, so nothing was done. Try again.")) from None
    finally:
        room.release(wait)
        body.clear()  # A traceback would keep it.


def _require_known_sender(request: Request) -> None:
    """Refuse an upload without a token or a session. Its route checks the rest."""
    site = request.app.state.site
    try:
        if not request.scope["path"].startswith("/api/"):
            Visit(request, site, cookies.read(site, request, cookies.SESSION)).signed_in()
            return
        scheme, secret = get_authorization_scheme_param(request.headers.get("authorization"))
        if scheme.lower() != "bearer" or not secret:
            raise NotSignedIn(_("Send a token in the header “Authorization: Bearer TOKEN”."))
        api_tokens.holder(site, secret, "run")
    except DatabaseAway:
        why = _("Turnpost cannot reach its database just now. Try again in a minute.")
        raise ServiceUnavailable(why) from None


def _too_large(largest: int) -> TooLarge:
    return TooLarge(_("That is too much to send at once: at most {size} kB.", size=largest // 1000))


def _check_depth(body: bytes) -> None:
    depth = 0
    for mark in _JSON_MARKS.finditer(body):
        depth += (mark[0] in (b"[", b"{")) - (mark[0] in (b"]", b"}"))
        if depth > DEEPEST_JSON:
            raise Refusal(_("JSON may be nested at most {depth} deep.", depth=DEEPEST_JSON))
