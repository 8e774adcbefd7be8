"""Reading server-sent events."""

import json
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
    """The events of a running server, as they come. They end in time for a test to fail."""
    with opened(f"{url}/api/v1/events?seconds={2 * PATIENCE_SECONDS}", headers) as answer:
        yield events_in(answer.raise_for_status().iter_lines())


def next_of(events, kind):
    return next(each for each in events if each.kind == kind)
