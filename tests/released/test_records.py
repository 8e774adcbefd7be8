"""Records that were downloaded from the release."""

import json

import pytest

from tests.released.release import DATA, changes, read, run

pytestmark = pytest.mark.parametrize("game", ["evolution", "dam"])


def test_a_record_replays_to_the_same_state(game):
    replayed = run("replay", "--json", DATA / f"{game}.json")
    assert replayed.exit_code == 0, replayed.output
    assert changes(json.loads(read(f"{game}.replay.json")), json.loads(replayed.stdout)) == []


def test_a_record_verifies(game):
    verified = run("verify", DATA / f"{game}.json")
    assert verified.exit_code == 0, verified.output
