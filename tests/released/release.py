"""What the release stored and answered, and today's Turnpost on that data."""

import gzip
import json
from datetime import datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from app.cli import cli
from tests.world import MASTER, Clock, World

DATA = Path(__file__).parent / "data"
SETTINGS = {"base_url": "https://games.example.org", "reply_address": "play@example.org"}
CHAT_HOST = "chat.example.org"

on_sqlite_alone = pytest.mark.parametrize("database_url", [None], ids=["sqlite"])


def read(name):
    raw = (DATA / name).read_bytes()
    return (gzip.decompress(raw) if name.endswith(".gz") else raw).decode()


ANSWERS = json.loads(read("answers.json.gz"))


def run(*arguments, folder=None, database_url=None, input=None):
    settings = SETTINGS | {"data_dir": folder and folder / "data", "database_url": database_url}
    env = {f"TURNPOST_{name.upper()}": str(value) for name, value in settings.items() if value}
    return CliRunner().invoke(cli, list(map(str, arguments)), env=env, input=input)


def changes(then, now, at=""):
    """Where `now` lacks a field of `then`, or has another value. It may have more fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        # These are no fields: an entry more is another answer.
        if at.endswith(".computer") and then != now:
            return [f"{at} was {then!r}, and is {now!r}"]
        lost = [f"{at}.{key} is gone" for key in then if key not in now]
        pairs = [(then[key], now[key], f"{at}.{key}") for key in then if key in now]
        return lost + [change for pair in pairs for change in changes(*pair)]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return [change for index, pair in pairs for change in changes(*pair, f"{at}[{index}]")]
    is_same = then == now and isinstance(then, bool) == isinstance(now, bool)
    return [] if is_same else [f"{at} was {then!r}, and is {now!r}"]


class Upgraded(World):
    """Starts at the moment of the backup, and knows people by the tokens that they had then."""

    def __init__(self, folder, smtp, database_url, **settings):
        clock = Clock()
        clock.now = datetime.fromisoformat(ANSWERS["now"])
        self._place = {"folder": folder, "database_url": database_url}
        super().__init__(folder, smtp, clock, database_url=database_url, **SETTINGS | settings)

    def token(self, email):
        return ANSWERS["tokens"][email]

    def game(self, title):
        return Game(self, title)

    def command(self, *arguments, input=None):
        return run(*arguments, input=input, **self._place)

    def sweep_at(self, moment, seconds=0):
        """At that moment, or so many seconds from it."""
        self.pass_time(
            seconds=(datetime.fromisoformat(moment) - self.clock.now).total_seconds() + seconds
        )
        self.sweep()


class Game:
    """Like `Table`, for a game in which anyone may have any seat."""

    def __init__(self, world, title):
        self.world, released = world, ANSWERS["games"][title]
        self.id, self.players = released["id"], released["players"]
        self.path, self.page = f"/api/v1/games/{self.id}", f"/games/{self.id}"

    def get(self, email=MASTER):
        return self.world.api.get(self.path, headers=self.world.auth(email))

    def state(self, seat=None):
        response = self.get(self.players[seat] if seat else MASTER)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, seat, path, body=None):
        headers = self.world.auth(self.players[seat])
        response = self.world.api.post(f"{self.path}/{path}", json=body, headers=headers)
        assert response.status_code == 200, response.text
        return response.json()

    def play(self, seat, *moves, version=None):
        version = self.state(seat)["version"] if version is None else version
        return self.post(seat, "moves", {"version": version, "moves": moves})

    def finish(self):
        state = self.state()
        for _ in range(100):
            if not (seat := state["to_move"]):
                break
            if seat in state["computer"]:
                self.world.let_computer_play()
                state = self.state()
            else:
                state = self.play(seat, "auto")
        return state
