"""A game that was written to the release's docs/adding-a-game.md, and installed as that said."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from app.service.incoming.replies import receive
from app.service.starting.new_games import Guest

ROOT = Path(__file__).parents[2]
HUNCH = Path(__file__).parent / "hunch"


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    for folder in ("app", "migrations", "templates"):
        shutil.copytree(ROOT / folder, project / folder)
    shutil.copytree(HUNCH / "package", project / "app/games/hunch")
    shutil.copytree(HUNCH / "templates", project / "templates/hunch")
    listing = project / "app/games/__init__.py"
    listed, count = re.subn(
        r"(?m)^(ALL_RULES.*)\)$",
        r"from app.games.hunch import Hunch\n\1, Hunch())",
        listing.read_text(encoding="utf-8"),
    )
    assert count == 1
    listing.write_text(listed, encoding="utf-8")

    env = {name: value for name, value in os.environ.items() if not name.startswith("TURNPOST_")}
    played = subprocess.run(
        [sys.executable, "-m", "tests.released.play_hunch"],
        cwd=project,
        env=env | {"PYTHONPATH": os.pathsep.join([str(project), str(ROOT)])},
        capture_output=True,
        text=True,
    )
    assert played.returncode == 0, played.stderr
    return json.loads(played.stdout)


def card(seen):
    return seen["state"]["view"]["hands"]["A"]


def test_the_api_gives_its_view_and_moves(seen):
    state = seen["state"]
    assert (list(state["view"]["hands"]), state["legal_moves"]) == (["A"], ["play", "swap"])


def test_the_table_shows_its_own_board(seen):
    assert f"hunch, round 1, seen by A An has {card(seen)} in hand and acts" in seen["table"]
    assert "Bert has a secret" in seen["table"]


def test_a_spectator_sees_no_card(seen):
    assert "seen by a spectator An has a secret" in seen["public_table"]


def test_the_rules_page_has_its_rules_in_both_languages(seen):
    assert "Everyone plays 6 cards" in seen["rules"]["en"]
    assert "Buikgevoel" in seen["rules"]["nl"]


def test_the_turn_mail_shows_its_table(seen):
    for part in ("mail", "html_mail"):
        assert f"An holds the {card(seen)}" in seen[part]


@pytest.mark.parametrize(("way", "turns"), [("page", [1, 0]), ("link", [1, 1]), ("reply", [2, 1])])
def test_a_turn_is_played_by(seen, way, turns):
    assert [seat["turns"] for seat in seen[f"after_{way}"]["seats"]] == turns


def test_it_ends_with_a_result_that_is_mailed(seen):
    assert (seen["end"]["status"], "result" in seen["last_subject"]) == ("finished", True)


def test_its_record_verifies(seen):
    assert seen["verified"] == 0


def test_the_imports_of_its_tests_still_work():
    assert import_module("app.service.notices.replies").receive is receive
    assert import_module("app.service.starting.plans").Guest is Guest
