"""The limits on a connection, with a real uvicorn around a small application."""

import asyncio
import logging
import queue
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from app.server import connections
from tests.parts.ports import LOOPBACK
from tests.parts.raw_http import connect, head, read_to_end

CLOSE, CHUNKED = "Connection: close", "Transfer-Encoding: chunked"
ended = queue.Queue()


async def app(scope, receive, send):
    async def pieces(piece, count, pause):
        for _ in range(count):
            yield piece
            await asyncio.sleep(pause)

    request = Request(scope, receive)
    if scope["path"] == "/endless":
        await StreamingResponse(pieces(b"x" * 1_000_000, 10_000, 0))(scope, receive, send)
        return ended.put("endless")
    if scope["path"] == "/stream":
        return await StreamingResponse(pieces(b"tick", 2, 0.1))(scope, receive, send)
    if scope["path"] == "/early":
        return await Response("no", 401)(scope, receive, send)
    try:
        body = await request.body()
    except ClientDisconnect:
        return None
    names = ",".join(request.headers).encode()
    return await Response(b"<%s|%s>" % (names, body))(scope, receive, send)


@contextmanager
def serving(most=None):
    options = {"http": connections.Connection, "lifespan": "off", "log_config": None}
    server = uvicorn.Server(uvicorn.Config(app, limit_concurrency=most, ws="none", **options))
    with socket.create_server((LOOPBACK, 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


@pytest.fixture(scope="module")
def port():
    with serving() as port:
        yield port


@pytest.fixture
def hasty(monkeypatch):
    """Connects to a server with little patience, which starts once the client has sent."""
    monkeypatch.setattr(connections, "SECONDS_A_LOOK", 0.005)
    made = connections.Connection.connection_made
    sent = threading.Event()

    def when_sent(self, transport):
        sent.wait(30)
        made(self, transport)

    def hasty_connect(port, sending):
        client = connect(port, sending)
        sent.set()
        return client

    monkeypatch.setattr(connections.Connection, "connection_made", when_sent)
    return hasty_connect


@pytest.fixture(autouse=True)
def _nothing_is_logged(caplog):
    yield
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.WARNING] == []


def answer(port, request):
    return read_to_end(connect(port, request))


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        (b"\x16\x03\x01 hello", 400, b"not a valid"),
        (b"GET / HTTP/1.1\r\n\r\n", 400, b"one Host"),
        (head("GET", "/", "Host: there"), 400, b"one Host"),
        (head("POST", "/", "Content-Length: 1", CHUNKED), 400, b"not a valid"),
        (head("CONNECT", "here:80"), 400, b"not a proxy"),
        (head("GET", "/" + "x" * 70_000), 431, b"64 kB"),
        (head()[:-2] + b"Cookie: " + b"x" * 70_000, 431, b"64 kB"),
        (head("GET", "/", *["a: b"] * 200), 431, b"200 headers"),
        (head("POST", "/", CHUNKED) + b"1\r\nx\r\n" * 15_000, 400, b"small pieces"),
        (head("POST", "/", CHUNKED) + b"0\r\nTrailer: " + b"x" * 70_000, 400, b"small pieces"),
    ],
    ids=range(10),
)
def test_a_bad_request_is_told_why(port, sent, status, cause):
    said = answer(port, sent)
    assert said.startswith(b"HTTP/1.1 %d" % status) and cause in said


def test_a_large_head_and_a_large_body_get_through(port):
    sent = head("POST", "/", CLOSE, "Cookie: " + "x" * 50_000, "Content-Length: 1000000")
    assert answer(port, sent + b"y" * 1_000_000).count(b"yyyyy") == 200_000


def test_a_request_in_too_many_packets_is_refused(port, monkeypatch):
    monkeypatch.setattr(connections, "MOST_SMALL_PIECES", 1)
    client = connect(port, head("POST", "/", "Content-Length: 9", "Expect: 100-continue"))
    assert b"100 Continue" in client.recv(100)
    client.sendall(b"x")
    assert b"small pieces" in read_to_end(client)


def test_an_offer_of_http_2_keeps_its_body(port):
    sent = head("POST", "/", "Connection: Upgrade", "Upgrade: h2c", "Content-Length: 4")
    said = answer(port, sent + b"move" + head("GET", "/", CLOSE))
    assert (b"|move>" in said, said.count(b"200 OK")) == (True, 2)


def test_a_trailer_is_no_header(port):
    sent = head("POST", "/", CLOSE, CHUNKED) + b"1\r\nx\r\n0\r\nX-Forwarded-For: ::1\r\n\r\n"
    assert answer(port, sent).endswith(b"<host,connection,transfer-encoding|x>")


def test_only_so_many_requests_wait_in_line(port):
    said = answer(port, head() * 100)
    assert said.count(b"200 OK") == 1 + connections.MOST_PIPELINED
    assert said.count(b"connection: close") == 1


def test_an_unfinished_head_times_out(port, hasty):
    assert read_to_end(hasty(port, head()[:-2])).startswith(b"HTTP/1.1 408")


def test_a_silent_connection_is_closed(port, hasty):
    assert read_to_end(hasty(port, b"")) == b""


def test_the_rest_of_a_refused_body_is_not_waited_for(port, hasty):
    client = hasty(port, head("POST", "/early", "Content-Length: 9"))
    client.settimeout(4)  # Less than uvicorn's own time for an idle connection.
    assert read_to_end(client).endswith(b"\r\n\r\nno")


def test_a_quiet_stream_stays_open(port, hasty):
    client = hasty(port, head("GET", "/stream", CLOSE))
    assert read_to_end(client).count(b"tick") == 2


@pytest.mark.parametrize("more", [b"", head()], ids=["alone", "pipelined"])
def test_a_client_that_does_not_read_is_let_go(port, hasty, more):
    with hasty(port, head("GET", "/endless") + more):
        assert ended.get(timeout=30) == "endless"


def test_the_longest_silent_makes_room_but_not_a_stream(monkeypatch):
    monkeypatch.setattr(connections, "SECONDS_A_LOOK", 60)
    with serving(most=3) as port:
        stream = connect(port, head("GET", "/endless"))
        assert stream.recv(12) == b"HTTP/1.1 200"
        waiting = head("POST", "/", CLOSE, "Content-Length: 1", "Expect: 100-continue")
        first = connect(port, waiting)
        assert b"100" in first.recv(100)
        second = connect(port, waiting)
        assert b"100" in second.recv(100)
        assert b"200 OK" in answer(port, head("GET", "/", CLOSE))
        assert b"too many connections" in read_to_end(first)
        second.sendall(b"x")
        assert b"200 OK" in read_to_end(second)
        stream.close()
        assert ended.get(timeout=30) == "endless"
