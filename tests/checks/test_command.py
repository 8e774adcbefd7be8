import os
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from app.checks.running import CHECKS
from app.cli import cli
from app.game_packages import LoadFailure
from tests.checks.flaws import Pig, variant
from tests.packages.installing import installed


def check_game(*arguments):
    return CliRunner().invoke(cli, ["check-game", *arguments])


def test_it_needs_no_settings_or_database(tmp_path):
    site, empty = tmp_path / "site", tmp_path / "empty"
    empty.mkdir()
    (info := site / "noughts-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: noughts\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[turnpost.games]\nnoughts = tests.kinds.games.noughts:Noughts\n"
    )
    environment = {
        "PYTHONPATH": os.pathsep.join([str(site), str(Path(__file__).parents[2])]),
        "TURNPOST_DATA_DIR": str(empty / "data"),
        "TURNPOST_BASE_URL": "no address",
    }
    done = subprocess.run(
        [sys.executable, "-m", "app.cli", "check-game", "noughts"],
        cwd=empty,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.splitlines()) == 1 + len(CHECKS) + 1
    assert list(empty.iterdir()) == []


def test_a_crash_names_its_line_and_moves():
    def apply(self, board, move, step):
        return Pig.apply(self, board, move, step) if move.verb == "roll" else 1 / 0

    with installed(variant(Pig, apply=apply)):
        result = check_game("pig")
    assert result.exit_code == 1
    cause, line, table, moves, rest = map(str.strip, result.stdout.splitlines()[3:])
    assert cause == "ZeroDivisionError: division by zero"
    assert line.startswith(f"In {__file__}, line {apply.__code__.co_firstlineno + 1}: return")
    assert table == 'With 2 seats, options {"target": 20}.'
    assert moves.startswith("Moves: A: roll")
    assert moves.endswith(": hold")
    assert rest == f"The other {len(CHECKS) - 2} checks need this one to pass first."


def test_every_version_is_checked():
    with installed(*(variant(Pig, version=number, resigning="loses") for number in (1, 2))):
        lines = check_game("pig").stdout.splitlines()
    assert {"pig, rules version 1", "pig, rules version 2"} < set(lines)


def test_an_unknown_name_lists_the_games():
    result = check_game("chess")
    assert result.exit_code == 1
    assert "there is no game “chess”. Installed are: evolution, dam" in result.stderr


def test_a_load_failure_shows_why(monkeypatch):
    failure = LoadFailure("chess", "turnpost-chess", "Chess lacks view")
    monkeypatch.setattr("app.games.LOAD_FAILURES", [failure])
    result = check_game("chess")
    assert result.exit_code == 1
    assert "Chess lacks view" in result.stderr
    assert "there is no game" not in result.stderr
