"""Reading server-sent events."""

import json
import time
from contextlib import contextmanager
from typing import NamedTuple

import httpx2

from tests.parts.server import PATIENCE_SECONDS


class Event(NamedTuple):
    kind: str | None
    game: str | None
    id: str | None


def events_in(lines):
    """Also the blocks that have only an id, whose kind is None."""
    fields = {}
    for line in lines:
        name, _colon, value = line.partition(":")
        if name:
            fields[name] = value.strip()
        elif not line and fields:
            game = json.loads(fields.get("data", "{}")).get("game")
            yield Event(fields.get("event"), game, fields.get("id"))
            fields = {}


def events_for(world, headers, last_id=None):
    """What a stream starts with."""
    headers = headers | ({} if last_id is None else {"Last-Event-ID": last_id})
    answer = world.api.get("/api/v1/events?seconds=0", headers=headers)
    return list(events_in(answer.raise_for_status().text.splitlines()))


@contextmanager
def opened(url, headers=None):
    with (
        httpx2.Client(trust_env=False, timeout=PATIENCE_SECONDS) as client,
        client.stream("GET", url, headers=headers) as answer,
    ):
        yield answer


@contextmanager
def listening_to(url, headers):
    """The events of a running server, as they come."""
    with opened(f"{url}/api/v1/events", headers) as answer:
        yield events_in(lines_of(answer))


def lines_of(answer):
    """A stream's lines. Its heartbeat would keep a test that fails waiting for an hour."""
    give_up = time.monotonic() + 3 * PATIENCE_SECONDS
    for line in answer.raise_for_status().iter_lines():
        assert time.monotonic() < give_up, "the stream goes on"
        yield line


def next_of(events, kind):
    return next(each for each in events if each.kind == kind)
