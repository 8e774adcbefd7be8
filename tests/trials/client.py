"""A client of several servers that retries as the manual says, and notes what it is told."""

import math
import random
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field

import httpx2

ANSWER_SECONDS = 10
_GIVE_UP_SECONDS = 15


class Stopped(Exception):
    pass


@dataclass
class Witness:
    """Many threads write here, so it has only lists."""

    acknowledged: list = field(default_factory=list)
    """Each is a game, the version that a move was played at, the seat, and the move."""
    races: list = field(default_factory=list)
    """For each pair of conflicting moves that was sent at once, how many were acknowledged."""
    sent: list = field(default_factory=list)
    """What each other request would leave behind, as its kind and something to know it by."""
    confirmed: list = field(default_factory=list)
    """Those of them that were acknowledged."""
    counted: list = field(default_factory=list)
    """The name of a row in the results, each time that it goes up by one."""
    wrong: list = field(default_factory=list)
    """The name of a row that should stay 0, and the particulars."""

    def surprise(self, what):
        self.wrong.append(("Unexpected answers", what))


class Client:
    def __init__(self, servers, tokens, stop):
        self.servers, self.stop, self.witness = servers, stop, Witness()
        self.frozen_until = dict.fromkeys(servers, -math.inf)
        self._tokens = tokens

    def auth(self, email):
        return {"Authorization": f"Bearer {self._tokens[email]}"} if email else {}

    def try_once(self, server, email, method, path, body=None, key=""):
        """The answer, or None if the server is gone."""
        headers = self.auth(email) | ({"Idempotency-Key": key} if key else {})
        began, response = time.monotonic(), None
        with suppress(httpx2.TransportError):
            response = server.http.request(
                method, path, json=body, headers=headers, timeout=_GIVE_UP_SECONDS
            )
        took = time.monotonic() - max(began, self.frozen_until[server])
        self.witness.counted.append("Requests")
        if took > ANSWER_SECONDS:
            self.witness.wrong.append(
                ("Requests without an answer in ten seconds", f"{method} {path}: {took:.1f} s")
            )
        if response is not None and response.status_code == 503:
            self.witness.counted.append("Requests answered with 503")
        return response

    def ask(self, email, method, path, body=None, *, server=None, key="", may_get=()):
        """The same request again, until some server gives a verdict."""
        while not self.stop.is_set():
            server = server or random.choice(self.servers)
            response = self.try_once(server, email, method, path, body, key)
            if not _is_worth_retrying(response):
                if not response.is_success and response.status_code not in may_get:
                    self.witness.surprise(f"{method} {path}: {response.text[:300]}")
                return response
            server = None
            time.sleep(0.05)
        raise Stopped

    def do(self, email, path, body, leaves, may_get=(), server=None):
        """POST with a key. One in three is sent again, as if its answer had been lost."""
        key = uuid.uuid4().hex
        self.witness.sent += leaves
        response = self.ask(email, "POST", path, body, server=server, key=key, may_get=may_get)
        if response.is_success:
            self.witness.confirmed += leaves
            if random.random() < 1 / 3:
                self.witness.counted.append("Requests repeated with the same key")
                self.ask(email, "POST", path, body, server=server, key=key, may_get=may_get)
        return response


def _is_worth_retrying(response):
    return response is None or response.status_code == 503 or "Retry-After" in response.headers
