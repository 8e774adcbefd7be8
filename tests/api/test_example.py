"""The examples in docs/api.md."""

import json
import os
import re
import subprocess
from pathlib import Path

from tests.api.test_bot import BOT
from tests.parts.server import TURNPOST

PAGE = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.+?)```", PAGE, re.DOTALL)


def test_the_page_starts_with_the_bot():
    assert blocks("python")[0] == BOT.read_text(encoding="utf-8")


def test_the_example_plays_a_whole_game_whose_record_verifies(serve, tmp_path):
    server = serve()
    (tmp_path / "example.py").write_text(blocks("python")[-1], encoding="utf-8")
    commands, addresses = re.subn(r"http://\S+", server.url, blocks("sh")[-1])
    assert addresses == 1
    path = os.pathsep.join([str(TURNPOST.parent), os.environ["PATH"]])
    shell = subprocess.run(
        ["sh", "-ec", commands],
        cwd=tmp_path,
        env=server.environment | {"PATH": path, "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert shell.returncode == 0, shell.stderr
    record = json.loads((tmp_path / "record.json").read_text())
    assert f"result hold for {record['commitment']}" in shell.stdout
    assert {entry["seat"] for entry in record["entries"] if "move" in entry} == {"A", "B"}
