"""The shared tests take a game that is listed in a checkout, with its secrets in a census."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CENSUS = """
def concealed(table, viewer):
    return table._replace(hands=table.hands.get(viewer), discards=len(table.discards))
"""


def test_a_listed_game_is_tested(tmp_path):
    for folder in ("app", "migrations", "templates", "tests/games/contract"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "tests/released/hunch/package", tmp_path / "app/games/hunch")
    shutil.copytree(ROOT / "tests/released/hunch/templates", tmp_path / "templates/hunch")
    (tmp_path / "tests/games/hunch").mkdir()
    (tmp_path / "tests/games/hunch/census.py").write_text(CENSUS)
    listing = tmp_path / "app/games/__init__.py"
    added = r"from app.games.hunch import Hunch\n\1, Hunch())"
    source = listing.read_text(encoding="utf-8")
    listing.write_text(re.sub(r"(?m)^(ALL_RULES.*)\)$", added, source), encoding="utf-8")

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert python("tests.games.contract.playthroughs").stderr == ""
    tested = python("pytest", "tests/games/contract", "-k", "hunch and (hidden or golden)")
    assert " 3 passed" in tested.stdout, tested.stdout
