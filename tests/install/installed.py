"""Turnpost as it is installed, outside the checkout. `make test-install` runs this.

To try a copy that pipx or uv has installed instead, set INSTALLED to the path of its command.
"""

import mailbox
import os
import shutil
import subprocess
import sys
import time
from email import message_from_bytes, policy
from pathlib import Path

import lxml.html
import pytest

from app.games import GAMES
from tests.parts.programs import find_program
from tests.parts.server import PATIENCE_SECONDS
from tests.world import MASTER, NAMES, address, links, plain_text

CHECKOUT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
UV = [sys.executable, "-m", "uv", "--quiet"]
SEATS = "AB"
MOST_TURNS = 200


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, **options).strip()


def wheel(folder):
    output_of(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    [built] = folder.glob("turnpost-*.whl")
    return built


def git_url(_folder):
    commit = output_of(find_program("git"), "rev-parse", "HEAD", cwd=CHECKOUT)
    return f"git+{CHECKOUT.as_uri()}@{commit}"


@pytest.fixture(params=[None] if "INSTALLED" in os.environ else [wheel, git_url])
def program(request, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    if request.param is None:
        return os.environ["INSTALLED"]
    venv, pins = tmp_path / "venv", CHECKOUT / "constraints.txt"
    output_of(sys.executable, "-m", "venv", "--without-pip", venv)
    source = request.param(tmp_path)
    output_of(*UV, "pip", "install", "--python", venv, "-c", pins, source)
    return venv / "bin" / "turnpost"


class Post:
    """The Maildir of a server that has no mail server."""

    def __init__(self, folder):
        self._folder, self._read = folder, set()

    def next_for(self, seat, saying):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            box = mailbox.Maildir(self._folder, create=False) if self._is_there() else {}
            for key in set(box.keys()) - self._read:
                mail = message_from_bytes(box.get_bytes(key), policy=policy.default)
                if address(seat) in mail["To"] and saying in mail["Subject"]:
                    self._read.add(key)
                    return mail
            time.sleep(0.02)
        return pytest.fail(f"{seat} got no mail about “{saying}”")

    def _is_there(self):
        return all((self._folder / part).is_dir() for part in ("new", "cur"))


def whole(answer):
    return lxml.html.fromstring(answer.raise_for_status().text)


def load_parts(http, page):
    parts = page.xpath("//link[@rel='stylesheet']/@href | //script/@src | //img/@src")
    assert parts
    for part in parts:
        assert part.startswith("/")
        assert http.get(part).raise_for_status().content


def play_turn(browser, link):
    browser.cookies.clear()
    page = whole(browser.get(link, follow_redirects=True))
    assert page.get("lang").startswith("nl")
    # The last button is the one that ends the turn.
    while buttons := page.xpath("(//button[@name='move' and @value!='undo'])[last()]"):
        [form] = buttons[0].iterancestors("form")
        fields = dict(form.form_values()) | {"move": buttons[0].get("value")}
        page = whole(browser.post(form.action, data=fields, follow_redirects=True))
        if fields["move"].startswith("bid"):  # The next round has a mail of its own.
            break
    return page


def test_an_installed_turnpost_plays_a_whole_game_in_dutch(program, serve, tmp_path):
    server = serve(program=program)
    http = server.http
    for path in ("/", "/docs", *(f"/rules/{game}" for game in GAMES)):
        load_parts(http, whole(http.get(path)))
    for game in GAMES:
        dutch = whole(http.get(f"/rules/{game}", headers={"Accept-Language": "nl"}))
        assert "beurt" in dutch.text_content()
    assert "/api/v1/games" in http.get("/openapi.json").json()["paths"]
    play_whole_game(program, server, tmp_path, "evolution")


@pytest.mark.parametrize("program", [wheel], indirect=True)
def test_the_example_plays_beside_the_wheel(program, serve, tmp_path):
    source = shutil.copytree(CHECKOUT / "examples" / "goofspiel", tmp_path / "source")
    output_of(*PIP, "--python", program.with_name("python"), "install", source)
    shutil.rmtree(source)
    output_of(program, "check-game", "goofspiel")
    table = play_whole_game(program, serve(program=program), tmp_path, "goofspiel")
    assert "Alles wat geboden is" in table.text_content()


def play_whole_game(program, server, tmp_path, game):
    """Play by the links in the mails, verify the game, and return the last page."""
    http, post = server.http, Post(tmp_path / "data" / "mail")

    def turnpost(*arguments):
        return output_of(program, *arguments, env=server.environment)

    master = {"Authorization": f"Bearer {turnpost('token', MASTER, '--game-master')}"}
    players = [{"name": NAMES[seat], "email": address(seat), "language": "nl"} for seat in SEATS]
    created = http.post("/api/v1/games", json={"game": game, "players": players}, headers=master)
    path = f"/api/v1/games/{created.raise_for_status().json()['id']}"
    for _turn in range(MOST_TURNS):
        if not (seat := http.get(path, headers=master).json()["to_move"]):
            break
        table = play_turn(http, links(post.next_for(seat, "beurt"))[0])
    load_parts(http, table)

    assert http.get(path, headers=master).json()["status"] == "finished"
    for seat in SEATS:
        assert NAMES[seat] in plain_text(post.next_for(seat, "uitslag"))
    assert turnpost("verify", "--all") == "1 of 1 stored games hold"
    server.stop()
    assert "Traceback" not in server.console
    return table
