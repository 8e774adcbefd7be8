"""One client's connection: uvicorn's protocol for httptools, with the limits that it lacks.

It bounds a request's head, the wait for it, the wait for the client to read its answer, and the
number of connections. `bodies.py` bounds the body. Nothing is logged, since anyone can cause it.
"""

import asyncio
from http import HTTPStatus
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from app.open_files import room_for_connections

SECONDS_A_LOOK = 1.0
LOOKS_FOR_A_HEAD = 8
# The system's own buffer hides a slow reader's progress for a while.
LOOKS_FOR_A_READER = 30
# All of a request that is not its body: the head, and the framing and trailers of chunks.
LARGEST_FRAME = 64_000
MOST_HEADERS = 200
# Each packet costs a turn of the event loop, so only so many may be smaller than a network's are.
SMALL_PIECE = 500
MOST_SMALL_PIECES = 1_000
MOST_PIPELINED = 10
_SLICE = 8_000


class _PipelineFull(Exception):
    """Stops the parser."""


class Connection(HttpToolsProtocol):
    """Takes uvicorn's `limit_concurrency` as the most connections, and makes room at that limit."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._most_connections, self.limit_concurrency = self.limit_concurrency, None
        self._answering: RequestResponseCycle | None = None
        self._heard_at = self.loop.time()
        self._is_in_head = self._is_deaf = False
        self._frame = self._small_pieces = self._unread = 0
        self._looks_without_head = self._looks_unread = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(SECONDS_A_LOOK, self._look)
        if len(self.connections) > room_for_connections(self._most_connections):
            self._make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._abandon_answer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._heard_at = self.loop.time()
        self._small_pieces += len(data) < SMALL_PIECE
        # The parser cannot be paused, so the limits are checked between slices.
        for start in range(0, len(data), _SLICE):
            if self._is_deaf:
                return self.flow.pause_reading()
            self._parse(data[start : start + _SLICE])
            self._check_size()
        return None

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MOST_PIPELINED:
            # The client sends the others again, as after any answer that closes the connection.
            self.cycle.keep_alive, self._is_deaf = False, True
            raise _PipelineFull
        self._is_in_head, self._looks_without_head = True, 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if self.parser.should_upgrade():
            return
        hosts = [name for name, _value in self.headers].count(b"host")
        if hosts > 1 or (not hosts and self.parser.get_http_version() == "1.1"):
            self._refuse(HTTPStatus.BAD_REQUEST, "Send one Host header.")
        self._check_size()
        if not self._is_deaf:
            super().on_headers_complete()
            self._is_in_head, self._looks_without_head = False, 0
            self.headers = []  # Or trailers would join the headers, which a proxy vouches for.

    def on_body(self, body: bytes) -> None:
        if not self._is_deaf:
            self._frame -= len(body)
            super().on_body(body)

    def on_message_complete(self) -> None:
        if not self._is_in_head:
            self._frame = self._small_pieces = 0
            super().on_message_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _parse(self, data: bytes) -> None:
        self._frame += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._parse_without_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self._refuse(HTTPStatus.BAD_REQUEST, "That is not a valid HTTP request.")

    def _parse_without_upgrade(self, rest: bytes) -> None:
        """Parse a request again that offers HTTP/2, as Java's do. httptools skips its body."""
        headers = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        if len(headers) == len(self.headers):
            return self._refuse(HTTPStatus.BAD_REQUEST, "This server is not a proxy.")
        version = self.parser.get_http_version().encode()
        start = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)
        self.parser, self._frame = httptools.HttpRequestParser(self), 0
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn does.
        return self._parse(b"\r\n".join([start, *headers, b"", rest]))

    def _check_size(self) -> None:
        is_large = self._frame > LARGEST_FRAME
        if self._small_pieces > MOST_SMALL_PIECES or (is_large and not self._is_in_head):
            self._refuse(HTTPStatus.BAD_REQUEST, "The request came in too many small pieces.")
        elif is_large or len(self.headers or ()) > MOST_HEADERS:
            self._refuse(
                HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
                f"Send at most {MOST_HEADERS} headers, of {LARGEST_FRAME // 1000} kB with the URL.",
            )

    def _look(self) -> None:
        """Let go of a client that keeps us waiting. A pause of our own counts as one look."""
        self._timer = self.loop.call_later(SECONDS_A_LOOK, self._look)
        before, self._unread = self._unread, self.transport.get_write_buffer_size()
        self._looks_unread = self._looks_unread + 1 if 0 < before <= self._unread else 0
        if self._looks_unread >= LOOKS_FOR_A_READER:
            self._drop()
        elif not (self._unread or self._owes_answer()):
            self._looks_without_head += 1
            if self._looks_without_head >= LOOKS_FOR_A_HEAD:
                self._give_up(HTTPStatus.REQUEST_TIMEOUT, "The request took too long to arrive.")

    def _make_room(self) -> None:
        """Close the connection that has kept us waiting longest, or else this new one."""
        waited_for = (
            each
            for each in self.connections
            if isinstance(each, Connection) and each is not self and each._waits_for_client()
        )
        leaving = min(waited_for, key=lambda each: each._heard_at, default=self)
        self.connections.discard(leaving)
        why = "The server has too many connections. Try again in a moment."
        if leaving is self:
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, why)
        elif leaving._unread:
            leaving._drop()
        else:
            leaving._give_up(HTTPStatus.SERVICE_UNAVAILABLE, why)

    def _owes_answer(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _waits_for_client(self) -> bool:
        return not self._owes_answer() or self.cycle.more_body or self._looks_unread > 0

    def _give_up(self, status: HTTPStatus, why: str) -> None:
        """Close the connection, with an answer if a request has begun."""
        if self._is_in_head or self._owes_answer():
            self._refuse(status, why)
        self.transport.close()

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        """Answer and close. A request that has its answer, or part of it, gets no second one."""
        if self._is_deaf:
            return
        self._is_deaf = True
        cycle = self._answering
        is_answered = (
            cycle is not None
            and cycle.response_started
            and (cycle.more_body or not cycle.response_complete)
        )
        if not (is_answered or self.transport.is_closing()):
            self.transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\n"
                f"content-type: text/plain\r\ncontent-length: {len(why)}\r\n\r\n{why}".encode()
            )
        self._abandon_answer()
        self.transport.close()

    def _drop(self) -> None:
        self._abandon_answer()
        self.transport.abort()

    def _abandon_answer(self) -> None:
        """Tell the application. uvicorn tells only the last of the pipelined requests."""
        if self._answering and not self._answering.response_complete:
            self._answering.disconnected = True
            self._answering.message_event.set()
