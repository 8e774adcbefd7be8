"""A program that follows one stream of events, from server to server."""

import json
import random
import time
from collections import Counter
from contextlib import suppress

import httpx2

from tests.world import MASTER


class Listener:
    def __init__(self, client):
        self.events = 0
        self.ends = Counter()
        """How often the end of each game was announced."""
        self._client, self._last_id = client, None
        self.catch_up()

    def listen_on(self):
        while not self._client.stop.is_set():
            if not self._listen(seconds=1):
                time.sleep(0.05)

    def catch_up(self):
        if not any(self._listen(seconds=0) or time.sleep(0.1) for _ in range(100)):
            self._client.witness.surprise("no server gave a stream")

    def _listen(self, seconds):
        """Whether a stream came, and ended as it should."""
        headers = self._client.auth(MASTER)
        if self._last_id:
            headers["Last-Event-ID"] = self._last_id
        http, path = random.choice(self._client.servers).http, f"/api/v1/events?seconds={seconds}"
        with suppress(httpx2.TransportError), http.stream("GET", path, headers=headers) as stream:
            if stream.is_success:
                self._read(stream.iter_lines())
            elif stream.status_code != 503:
                self._client.witness.surprise(f"{stream.status_code} for a stream")
            return stream.is_success
        return False

    def _read(self, lines):
        """An event counts only once the empty line after it has come."""
        fields = {}
        for line in lines:
            if line:
                name, _, value = line.partition(": ")
                fields[name] = value
                continue
            self._last_id = fields.get("id", self._last_id)
            self.events += "event" in fields
            if fields.get("event") == "end":
                self.ends[json.loads(fields["data"])["game"]] += 1
            elif fields.get("event") == "reset":
                self._client.witness.surprise("a stream could not be resumed")
            fields = {}
