"""Schemathesis tries the API against its own schema. For longer: `EXAMPLES=100 pytest FILE`."""

import os

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.secrets.cast import Cast
from tests.world import World

EXAMPLES = int(os.environ.get("EXAMPLES", 0))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def pytest_generate_tests(metafunc):
    metafunc.parametrize("database", ["sqlite", "postgres"] if EXAMPLES else ["postgres"])


def test_no_answer_is_a_failure_or_outside_the_schema(database, request, tmp_path):
    url = request.getfixturevalue("postgres_url") if database == "postgres" else None
    with World(tmp_path, None, database_url=url, rate_limits="off") as world:
        cast = Cast(world)
        schema = schemathesis.openapi.from_asgi("/openapi.json", world.app)
        operations = [found.ok() for found in schema.get_all_operations()]
        served = {each.label for each in operations if _succeeds_at_times(cast, each)}
    assert len(served) > len(operations) / 3, served  # Or only refusals were tried.


def _succeeds_at_times(cast, operation):
    statuses = set()
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
    real_ids = st.sampled_from(["playing", "finished", "playing", "waiting", None])

    @seed(1)
    @settings(
        max_examples=EXAMPLES or 6,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, real_ids)
    def attempt(case, game):
        if game:
            real = {"game_id": cast.values[game], "league_id": cast.values["league_id"]}
            for name in real.keys() & case.path_parameters.keys():
                case.path_parameters[name] = real[name]
        actor = cast.actors["player" if operation.path.endswith("/moves") else "master"]
        headers = {"Authorization": f"Bearer {actor.token}"}
        statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    attempt()
    return min(statuses) < 300
