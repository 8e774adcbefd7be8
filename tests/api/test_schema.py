"""Schemathesis tries the API against its own schema. For longer: `EXAMPLES=100 pytest FILE`."""

import os

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import CHECKS as ALL_CHECKS
from schemathesis.checks import load_all_checks
from schemathesis.specs.openapi import checks

from tests.secrets.cast import Cast
from tests.world import World

EXAMPLES = int(os.environ.get("EXAMPLES", 0))
load_all_checks()
# No schema can say which moves are legal, or which texts are a deadline or an address.
CHECKS = [each for each in ALL_CHECKS.get_all() if each is not checks.positive_data_acceptance]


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
    actor = cast.actors["player" if operation.path.endswith("/moves") else "master"]
    headers = {"Authorization": f"Bearer {actor.token}"}
    cases = st.one_of(
        [operation.as_strategy(generation_mode=mode, headers=headers) for mode in GenerationMode]
    )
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
            ids = ("league_id", "member_id", "person_id", "source_id")
            real = {name: cast.values[name] for name in ids} | {"game_id": cast.values[game]}
            for name in real.keys() & case.path_parameters.keys():
                case.path_parameters[name] = real[name]
        statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    attempt()
    return min(statuses) < 300
