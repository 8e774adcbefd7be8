"""The steps of docs/adding-a-game.md, taken in a copy of the project with the game in `example`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.parts.fast import needs_server

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.+?)```", PAGE, re.DOTALL)[1]


def list_the_game(listing):
    """Add the page's import and its rules to those that are listed."""
    imported, listed = filter(None, block("python").splitlines())
    newest = re.search(r"(\w+\(\))\)$", listed)[1]
    source = listing.read_text(encoding="utf-8")
    source = re.sub(r"(?m)^(ALL_RULES.*)\)$", rf"{imported}\n\1, {newest})", source)
    listing.write_text(source, encoding="utf-8")


def test_the_pages_steps_add_a_game(tmp_path):
    needs_server()  # The example's own tests start a mail server, in the process below.
    for folder in ("app", "migrations", "templates", "tests", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*pytest*"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    list_the_game(tmp_path / "app/games/__init__.py")

    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    steps = subprocess.run(
        ["sh", "-ec", "".join(re.findall(r"```sh\n(.+?)```", PAGE, re.DOTALL))],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "PYTEST_ADDOPTS": "-rp"},
        capture_output=True,
        text=True,
    )
    assert steps.returncode == 0, steps.stdout + steps.stderr
    shared = {path.name for path in (ROOT / "tests/games/contract").glob("test_*.py")}
    assert set(re.findall(r"PASSED \S+/(\w+\.py)", steps.stdout)) == shared | {"test_hunch.py"}
