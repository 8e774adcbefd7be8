"""What holds for each route of the API: a limit on its token, and safe retries."""

from contextlib import closing

import pytest

from tests.secrets.cast import Snapshot
from tests.secrets.routes import ANYONE, GAME_MASTERS, MASTER, ROUTES

WITH_TOKEN = [each for each in ROUTES if each.is_api and each.allowed and each.allowed != ANYONE]


@pytest.fixture
def snapshot(cast):
    with closing(Snapshot(cast.world)) as snapshot:
        yield snapshot


def someone_for(route):
    return min(route.allowed, key=lambda name: (name != "master", name != "player", name))


def access_for(route):
    if route.allowed in (MASTER, GAME_MASTERS):
        return "run"
    return "read" if route.method == "GET" else "play"


def test_a_token_does_only_what_it_was_made_for(cast):
    levels, faults = ["read", "play", "run"], []
    tokens = {
        (name, level): cast.new_token(cast.world.person(cast.actors[name].email), level)
        for name in {someone_for(route) for route in WITH_TOKEN}
        for level in levels
    }
    paths = cast.client.get("/openapi.json").json()["paths"]
    with closing(Snapshot(cast.world)) as snapshot:
        for route in WITH_TOKEN:
            name, needed = someone_for(route), access_for(route)
            operation = paths[route.name.split()[1]][route.method.lower()]
            assert operation["security"] == [{"HTTPBearer": [needed]}], route.name
            for level in levels:
                cast.actors[name].token = tokens[name, level]
                answer, changed = cast.send(name, **route.request(cast.values)), snapshot.restore()
                if levels.index(level) >= levels.index(needed):
                    is_right = answer.is_success
                else:
                    is_right = answer.status_code == 403 and "limited to" in answer.text
                    is_right &= not changed
                faults += [] if is_right else [f"{route.name} with {level}: {answer.status_code}"]
    assert not faults, "\n".join(faults)


def test_each_post_that_is_retried_later_changes_nothing_more(cast, snapshot):
    faults, began = [], cast.world.clock.now
    for route in (each for each in WITH_TOKEN if each.method == "POST"):
        request = route.request(cast.values) | {"headers": {"Idempotency-Key": "one"}}
        first = cast.send(someone_for(route), **request)
        cast.world.pass_time(minutes=5)
        with closing(Snapshot(cast.world)) as between:
            again, changed = cast.send(someone_for(route), **request), between.restore()
        if changed or not first.is_success or again.status_code != first.status_code:
            faults.append(f"{route.name}: {first.status_code} {again.status_code} {changed}")
        snapshot.restore()
        cast.world.clock.now = began
    assert not faults, "\n".join(faults)


def test_each_post_documents_the_key(small_world):
    paths = small_world.api.get("/openapi.json").json()["paths"]
    for path, methods in paths.items():
        if "post" in methods:
            assert "Idempotency-Key" in [each["name"] for each in methods["post"]["parameters"]], (
                path
            )
