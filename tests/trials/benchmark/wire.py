"""An HTTP client and a mail server that take next to no processor time from what is measured."""

import json
import re
import selectors
import socket
import socketserver
import threading
import time
from contextlib import suppress

from tests.parts.ports import LOOPBACK

_LENGTH = re.compile(rb"content-length: (\d+)")
_GAME = re.compile(rb"References: <game\.(\w+)@")


def request(path, body=None, **headers):
    content = b"" if body is None else json.dumps(body).encode()
    lines = [f"{'POST' if content else 'GET'} {path} HTTP/1.1", f"Host: {LOOPBACK}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    lines += ["Content-Type: application/json", f"Content-Length: {len(content)}", "", ""]
    return "\r\n".join(lines).encode() + content


class Line:
    """One kept-alive connection."""

    def __init__(self, port):
        self.socket = socket.create_connection((LOOPBACK, port))
        self._received = b""

    def has_answer(self):
        """Reads once. Any status but 200 ends the benchmark."""
        chunk = self.socket.recv(1 << 18)
        assert chunk, "the server hung up"
        self._received += chunk
        head, has_head, body = self._received.partition(b"\r\n\r\n")
        if not has_head or len(body) < int(_LENGTH.search(head.lower())[1]):
            return False
        assert head.startswith(b"HTTP/1.1 200"), self._received[:600]
        self._received = b""
        return True

    def seconds_for(self, sent):
        began = time.perf_counter()
        self.socket.sendall(sent)
        while not self.has_answer():
            pass
        return time.perf_counter() - began


def rate(port, queues):
    """Requests a second, with one client for each list, until every list is done."""
    began, selector = time.perf_counter(), selectors.DefaultSelector()
    for queue in queues:
        line, waiting = Line(port), iter(queue)
        line.socket.sendall(next(waiting))
        selector.register(line.socket, selectors.EVENT_READ, (line, waiting))
    while selector.get_map():
        for key, _events in selector.select():
            line, waiting = key.data
            if not line.has_answer():
                continue
            if following := next(waiting, None):
                line.socket.sendall(following)
            else:
                selector.unregister(line.socket)
                line.socket.close()
    return sum(map(len, queues)) / (time.perf_counter() - began)


class MailSink(socketserver.ThreadingTCPServer):
    """Takes every mail, and keeps when the last turn mail of each game came."""

    daemon_threads = True

    def __init__(self):
        super().__init__((LOOPBACK, 0), _Conversation)
        self.url = f"smtp://{LOOPBACK}:{self.server_address[1]}"
        self.connections, self.mails, self.turn_mailed = 0, 0, {}
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Conversation(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(ConnectionResetError):  # A measure may stop its server in mid-mail.
            self._converse()

    def _converse(self):
        self.server.connections += 1
        self.request.sendall(b"220 Ready\r\n")
        while (command := self.request.recv(1024)[:4].upper()) not in (b"", b"QUIT"):
            if command == b"DATA":
                self.request.sendall(b"354 Go on\r\n")
                self._take_mail()
            self.request.sendall(b"250 OK\r\n")

    def _take_mail(self):
        mail = b""
        while not mail.endswith(b"\r\n.\r\n") and (chunk := self.request.recv(1 << 18)):
            mail += chunk
        self.server.mails += 1
        if b"Subject: Your turn" in mail[:400]:
            self.server.turn_mailed[_GAME.search(mail)[1].decode()] = time.perf_counter()
