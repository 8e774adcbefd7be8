"""Every route, tried in every role."""

from contextlib import closing

import pytest
from fastapi.routing import iter_route_contexts

from app.engine.seat_view import SeatView
from tests.secrets.cast import COLLEAGUE, NOTES, RIVAL, Cast, Snapshot
from tests.secrets.routes import ANYONE, MASTER, OPERATOR, ROUTES
from tests.world import MASTER as MASTERS_ADDRESS
from tests.world import World, address

ADDRESSES = [*map(address, "ABDE"), MASTERS_ADDRESS, RIVAL, COLLEAGUE, "moved@example.org"]
FROM_ELSEWHERE = [
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
    {"Origin": "https://elsewhere.example"},
    {"Origin": "null"},
]


@pytest.fixture
def cast(tmp_path):
    # Without a mail server, so that the operator has a mailbox.
    with World(tmp_path, None) as world:
        cast = Cast(world)
        with cast.client:  # One event loop for all requests is quicker.
            yield cast


@pytest.fixture
def snapshot(cast):
    with closing(Snapshot(cast.world)) as snapshot:
        yield snapshot


@pytest.fixture
def hands_seen(monkeypatch):
    """A hand leaves the engine by a `SeatView` alone. These seats have had one made."""
    seen, make = set(), SeatView.__init__

    def watched(seat_view, *arguments, **named):
        make(seat_view, *arguments, **named)
        seen.add(seat_view.seat)

    monkeypatch.setattr(SeatView, "__init__", watched)
    return seen


def test_the_table_has_every_route(small_world):
    served = {
        f"{method} {route.path_format}" if route.methods else f"GET {route.path}/{{file}}"
        for route in iter_route_contexts(small_world.app.routes)
        for method in (route.methods or {"GET"}) - {"HEAD"}
    }
    assert served == {route.name for route in ROUTES}


def test_each_route_serves_whom_it_should_and_gives_nobody_else_anything(
    cast, snapshot, hands_seen
):
    assert cast.actors.keys() == ANYONE
    assert NOTES in cast.send("seat link", "GET", f"/games/{cast.values['game_id']}/notes").text
    assert hands_seen - {None} == {"A"}
    snapshot.restore()
    faults = []
    for route in ROUTES:
        for name in cast.actors:
            hands_seen.clear()
            response = cast.send(name, **route.request(cast.values))
            found = [
                *_wrong_outcome(route, name, response, snapshot.restore()),
                *_leaks(cast, route, name, response, hands_seen),
            ]
            faults += [f"{route.name} as {name}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_no_form_is_taken_from_another_site(cast, snapshot):
    for route in ROUTES:
        # The API and a mail program's one click bring a token, and no cookie counts there.
        if route.method == "GET" or route.is_api or "/unsubscribe/" in route.name:
            continue
        for name in sorted(route.allowed)[:1]:
            for headers in FROM_ELSEWHERE:
                request = route.request(cast.values)
                response = cast.send(name, **request | {"headers": request["headers"] | headers})
                assert "sent from another site" in response.text, route.name
                assert (response.status_code, snapshot.restore()) == (403, set())


def test_a_session_is_worth_nothing_to_the_api(cast):
    cast.actors["master"].token = ""
    for route in ROUTES:
        if route.is_api and route.allowed != ANYONE:
            assert cast.send("master", **route.request(cast.values)).status_code == 401


def _wrong_outcome(route, name, response, changed):
    status = response.status_code
    if name in route.allowed:
        if status >= 400:
            yield f"refused with {status}"
        # Coming to a table notes that the seat has been used, and reading talk how far.
        if route.method == "GET" and {table for table, *_row in changed} - {"seats", "talk_read"}:
            yield f"a GET changed {changed}"
        return
    if status not in (401, 403, 404, 409):
        yield f"answered {status}"
    if changed:
        yield f"changed {changed}"
    if "set-cookie" in response.headers:
        yield "set a cookie"


def _leaks(cast, route, name, response, hands_seen):
    actor, is_allowed = cast.actors[name], name in route.allowed
    if is_allowed and (route.cookie or "{token}" in route.name or "/mailbox" in route.name):
        return  # The token gives what An has, and the mailbox holds every mail.
    shown = f"{response.headers} {response.text}".replace(response.url.path, "")
    sits_down = is_allowed and (
        route.name.split("/")[-1] in ("practice", "claim", "rematch") or " /try/" in route.name
    )
    if hands_seen - {None, actor.seat} and not sits_down:
        yield f"looked at the hands {hands_seen}"
    if NOTES in shown and actor.seat != "A":
        yield "showed An's notes"
    if any(secret in shown for secret in cast.secrets_kept_from(name)):
        yield "showed a token"
    if not (is_allowed and route.allowed in (MASTER, OPERATOR)):
        own = {actor.email, "moved@example.org" if name == "player" else None}
        yield from (f"showed {email}" for email in ADDRESSES if email in shown and email not in own)
