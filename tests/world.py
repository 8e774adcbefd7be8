"""A whole Turnpost in this process, with a clock that the test moves and no background work."""

import re
import socket
import tempfile
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

import uvicorn
from fastapi.testclient import TestClient
from sqlalchemy import text, update

from app.computer.thinking import think
from app.games import GAMES
from app.mail.courier import deliver
from app.server import create_app
from app.service.accounts import sign_in
from app.service.rulings import RULINGS
from app.service.rulings.ruling import rule
from app.service.site import open_site
from app.service.starting.creation import create_game
from app.service.starting.new_games import Guest, NewGame
from app.service.table.computer_turns import lease_turn, play_turn
from app.service.upkeep.sweep import beat, sweep
from app.service.visitors import Visitor
from app.settings import Settings
from app.store.credentials import TokenKind
from app.store.database import Database
from app.store.migrate import migrate
from app.store.tables import installation
from tests.parts.ports import LOOPBACK, free_port

START = datetime(2022, 3, 20, 12, 0, tzinfo=UTC)
NAMES = {"A": "An", "B": "Bert", "C": "Carla", "D": "Dirk", "E": "Els"}
MASTER = "master@example.org"
SELF_RUNNING = {name: rules for name, rules in GAMES.items() if not rules.is_refereed}
"""The games that need no game master to go on."""


def address(seat):
    return f"{NAMES[seat].lower()}@example.org"


def plain_text(mail):
    return mail.get_body(("plain",)).get_content()


def html(mail):
    return mail.get_body(("html",)).get_content()


def links(mail):
    """The mail's links, the main one first, without the one to unsubscribe."""
    found = re.findall(r"https?://\S+", plain_text(mail))
    return [link for link in found if "/unsubscribe/" not in link]


def move_links(mail):
    return [link for link in links(mail) if "?move=" in link]


@cache
def _migrated_sqlite():
    """Migrating anew would be most of the time that a small test takes."""
    with tempfile.TemporaryDirectory() as folder:
        with Database(Settings(data_dir=folder, database_url=None)) as database:
            migrate(database)
        return Path(folder, "turnpost.sqlite3").read_bytes()


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now


class World:
    def __init__(self, folder, smtp, clock=None, **settings):
        self.smtp = smtp
        self.clock = clock or Clock()
        self.port = free_port()
        defaults = {
            "data_dir": folder / "data",
            "smtp_url": smtp and smtp.url,
            "mail_connections": 1,  # So that mails come in the queue's order.
            "streams": 0,  # So that a page stays as it is until the test lets it poll.
            "base_url": f"http://{LOOPBACK}:{self.port}",
        }
        self.settings = Settings(**defaults | settings)
        self._tokens = {}
        if not (self.settings.database_url or self.settings.data_dir.exists()):
            self.settings.data_dir.mkdir(0o700, parents=True)
            (self.settings.data_dir / "turnpost.sqlite3").write_bytes(_migrated_sqlite())
        self._start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.site.database.close()

    def _start(self):
        self.site = open_site(self.settings, self.clock)
        self.app = create_app(self.site)
        self.api = self.client()

    def restart(self):
        self.site.database.close()
        self._start()

    def client(self, **options):
        """A visitor with cookies of their own."""
        return TestClient(self.app, base_url=self.settings.base_url, **options)

    def signed_in(self, email=None):
        """A client with a session: that person's, or the operator's."""
        client = self.client()
        if email:
            client.get(sign_in.new_link(self.site, self.person(email).id))
        else:
            client.get(sign_in.operator_link(self.site))
        assert client.post("/signing-in").status_code == 200
        return client

    @contextmanager
    def listening(self):
        """Serve on the base URL, for a browser."""
        server = uvicorn.Server(uvicorn.Config(self.app, lifespan="off", log_level="error"))
        with socket.create_server((LOOPBACK, self.port)) as listener:
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield self.settings.base_url
            finally:
                server.should_exit = server.force_exit = True
                thread.join()

    def token(self, email):
        if email not in self._tokens:
            self._tokens[email] = sign_in.new_api_token(
                self.site, email, game_master=email == MASTER
            )
        return self._tokens[email]

    def auth(self, email):
        return {"Authorization": f"Bearer {self.token(email)}"}

    def person(self, email):
        return sign_in.holder(self.site, TokenKind.API, self.token(email))

    def new_game(self, game="evolution", seats="ABCD", secret=bytes(32), welcomes=False, **asked):
        """Unless `welcomes` is set, the welcome mails count as sent, and only turn mails come."""
        asked.setdefault("players", [Guest(NAMES[seat], address(seat)) for seat in seats])
        if limit := asked.pop("turn_limit", None):
            asked["turn_limit_seconds"] = limit.total_seconds()
        new = NewGame(game=game, typed_deadline=asked.pop("deadline", ""), **asked)
        game_id = create_game(self.site, self.person(MASTER), new, secret=secret).game.id
        if not welcomes:
            sent = "UPDATE outbox SET state = 'sent', due_at = NULL, settled_at = created_at"
            self.sql(f"{sent} WHERE kind = 'welcome' AND game_id = :id", id=game_id)
        return Table(self, game_id)

    def pass_time(self, **length):
        """Time passes, and nothing has looked at the clock yet."""
        now = self.clock.now + timedelta(**length)
        # The service was up all the while.
        with self.site.database.write() as tx:
            tx.execute(update(installation).values(beat_at=now))
        self.clock.now = now

    def wait(self, **length):
        """The mail goes out, which starts the clocks, and then time passes."""
        self.deliver()
        self.pass_time(**length)

    def be_down(self, **length):
        self.pass_time(seconds=0)
        self.clock.now += timedelta(**length)
        self.restart()

    def pass_until(self, moment):
        self.pass_time(seconds=(datetime.fromisoformat(moment) - self.clock.now).total_seconds())

    def sweep(self):
        beat(self.site)
        sweep(self.site)

    def let_computer_play(self, thinker=think):
        """Play turn after turn in this thread, until no game awaits the computer."""
        while leased := lease_turn(self.site):
            play_turn(self.site, leased[0], thinker)

    def deliver(self):
        """Empty the outbox, and return the mails that this brought."""
        before = len(self.smtp.messages) if self.smtp else 0
        deliver(self.site)
        return self.smtp.messages[before:] if self.smtp else None

    def run(self, **length):
        """Time passes with the mail going out, the scheduler ticking and the computer playing."""
        self.wait(**length)
        self.sweep()
        self.let_computer_play()

    def mails_to(self, seat):
        """Empty the outbox, and return what that brought to one seat."""
        return [mail for mail in self.deliver() if address(seat) in mail["To"]]

    def sql(self, statement, **values):
        with self.site.database.write(is_patient=True) as tx:
            result = tx.execute(text(statement), values)
            return result.all() if result.returns_rows else None


class Table:
    """One game, as its players reach it through the API."""

    def __init__(self, world, game_id):
        self.world = world
        self.id = game_id
        self.path = f"/api/v1/games/{game_id}"

    def state(self, seat=None):
        """As that seat sees it, or else the game master."""
        headers = self.world.auth(address(seat) if seat else MASTER)
        response = self.world.api.get(self.path, headers=headers)
        assert response.status_code == 200, response.text
        return response.json()

    def send(self, seat, *moves, version=None):
        body = {
            "version": self.state(seat)["version"] if version is None else version,
            "moves": moves,
        }
        return self.world.api.post(
            f"{self.path}/moves", json=body, headers=self.world.auth(address(seat))
        )

    def play(self, seat, *moves):
        response = self.send(seat, *moves)
        assert response.status_code == 200, response.text
        return response.json()

    def rule(self, kind, seat="", *, by=MASTER, request="", reason="Asked on the forum", **answers):
        if isinstance(answers.get("when"), datetime):
            answers["when"] = answers["when"].isoformat()
        asked = RULINGS[kind](seat=seat, reason=reason, **answers)
        rule(self.world.site, self.world.person(by), self.id, asked, request)

    def decide(self, seat, decision):
        path = f"{self.path}/seat/{decision}"
        return self.world.api.post(path, headers=self.world.auth(address(seat)))

    def plan(self, seat, *moves, **more):
        body, headers = {"moves": moves, **more}, self.world.auth(address(seat))
        return self.world.api.put(f"{self.path}/plan", json=body, headers=headers)

    def plan_of(self, seat):
        headers = self.world.auth(address(seat))
        return self.world.api.get(f"{self.path}/plan", headers=headers).json()

    def visitor(self, seat):
        return Visitor(self.world.person(address(seat)))

    def pass_turns(self, count):
        for _ in range(count):
            self.play(self.state()["to_move"], "auto")

    def finish(self):
        while seat := self.state()["to_move"]:
            self.play(seat, "auto")
        return self.state()

    def log(self):
        """Each entry as its move, or else its event."""
        rows = self.world.sql(
            "SELECT move, event FROM entries WHERE game_id = :id ORDER BY number", id=self.id
        )
        return [move or event for move, event in rows]
