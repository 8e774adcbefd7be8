"""A client that sends exactly the bytes that it is given."""

import socket
from contextlib import suppress

from tests.parts.ports import LOOPBACK


def head(method="GET", path="/", *headers):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: here", *headers, "", ""]).encode()


def connect(port, sending=b"", seconds=30):
    client = socket.create_connection((LOOPBACK, port), seconds)
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with suppress(ConnectionError):  # A refusal can come before all is sent.
        client.sendall(sending)
    return client


def read_to_end(client):
    """All that the server sends until it closes the connection."""
    received = bytearray()
    with client, suppress(ConnectionError):
        while piece := client.recv(1 << 16):
            received += piece
    return bytes(received)
