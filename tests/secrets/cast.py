"""A world with someone in every role, which can be put back as it was after each request."""

import sqlite3
from contextlib import closing, nullcontext
from dataclasses import dataclass, field, replace

from app.mail import local_mailbox
from app.service import news
from app.service.accounts import calendars, new_address, sign_in
from app.service.leagues.imports import import_results
from app.service.leagues.masters import appoint
from app.service.leagues.sign_ups import ask_to_join
from app.service.matches import Matches
from app.service.notices import account_mails
from app.service.starting import try_out
from app.service.starting.creation import create_game
from app.service.starting.new_games import Guest, NewGame
from app.service.table import private_notes, take_backs
from app.service.table.looking import look
from app.service.visitors import Visitor
from app.spreadsheets import read_results
from app.store import api_tokens, credentials, people, seats
from app.store.api_tokens import ApiToken
from app.web.common import cookies
from tests.leagues.club import Club
from tests.world import MASTER, Table, address

NOTES = "What An keeps to herself"
RIVAL, COLLEAGUE = "rival@example.org", "colleague@example.org"


@dataclass
class Actor:
    email: str | None = None
    seat: str | None = None
    """The seat that is theirs to see."""
    session: str = ""
    token: str = ""
    links: dict = field(default_factory=dict)
    """The seat token that they bring to each game."""


class Cast:
    """An, Bert and the game master sit at A, B and C of each game.

    An is on turn, but for the game in which she has asked for her turn back. The other game master
    referees two more: one with a question open, and one that waits for its first.
    """

    def __init__(self, world):
        self.world, self.site = world, world.site
        site, self.client = world.site, world.client(follow_redirects=False)
        # No background work, also for a client that starts the application.
        world.app.router.lifespan_context = lambda _app: nullcontext()
        # A client in this process waits for an answer's end, so each stream ends after its start.
        world.app.state.watcher.close()
        guests = [Guest("An", address("A")), Guest("Bert", address("B")), Guest("Max", MASTER)]
        waiting = [*guests, Guest(is_open=True)]
        self.games = games = {
            "playing": world.new_game(players=guests, secret=b"p" * 32),
            "waiting": world.new_game(players=waiting, secret=b"w" * 32),
            "finished": world.new_game(players=guests, round_limit=1),
            "asked": world.new_game(players=guests, secret=b"a" * 32),
        }
        for email in (RIVAL, COLLEAGUE):
            sign_in.new_api_token(site, email, game_master=True)
        for name in ("quiz", "new_quiz"):
            made = create_game(site, world.person(RIVAL), NewGame(game="refereed", players=guests))
            games[name] = Table(world, made.game.id)
        games["quiz"].rule("ask", by=RIVAL, text="Capital of Peru?")
        games["asked"].play("A", "auto")
        take_backs.ask(site, games["asked"].id, games["asked"].visitor("A"), 9)
        for email in (address("A"), address("B"), MASTER):
            path, headers = games["finished"].path, world.auth(email)
            sent = {"version": world.api.get(path, headers=headers).json()["version"]}
            world.api.post(f"{path}/moves", json=sent | {"moves": ["auto"]}, headers=headers)
        elsewhere = self._seat_token(world.new_game(seats="DE"), "A")
        revoked = self._linked("A").links
        for name in ("playing", "waiting", "asked"):
            games[name].rule("revoke", "A")
        for name in ("quiz", "new_quiz"):
            games[name].rule("revoke", "A", by=RIVAL)
        an = world.person(address("A"))
        # Or the first visit would change the seat.
        for name in ("playing", "asked", "quiz", "new_quiz"):
            world.sql("UPDATE seats SET is_used = true WHERE game_id = :id", id=games[name].id)
        private_notes.save(site, look(site, games["playing"].id, Visitor(an)), NOTES, None)
        club = Club(world, ["An", "Bert", "Els"])
        club.do(appoint, COLLEAGUE)
        (imported,) = club.do(import_results, read_results("Forum: An 9, Bert 8")).games
        ask_to_join(site, world.person(COLLEAGUE), club.id, "Noor")
        with site.database.write() as tx:
            operator = people.operator(tx)
        self.actors = {
            "stranger": Actor(),
            "spectator": self._signed_in("spectator@example.org"),
            "seat link": self._linked("A"),
            "player": self._signed_in(address("A"), "A"),
            "other seat link": self._linked("B"),
            "other player": self._signed_in(address("B"), "B"),
            "outsider": replace(
                self._signed_in(address("D")), links={game.id: elsewhere for game in games.values()}
            ),
            "master": self._signed_in(MASTER, "C"),
            "master's seat link": self._linked("C"),
            "other master": self._signed_in(RIVAL),
            "operator": self._with_tokens(operator),
            "revoked": replace(self._signed_in("gone@example.org"), email=None, links=revoked),
        }
        sign_in.revoke_tokens(site, world.person("gone@example.org").id)
        new_address.ask(site, an, "moved@example.org", "en")
        world.deliver()
        news.latest(site)  # Or the first stream would number it.
        self.values = {
            **{name: game.id for name, game in games.items()},
            "game_id": games["playing"].id,
            "version": games["playing"].state("A")["version"],
            "game": "evolution",
            "group": "running",
            "league_id": club.id,
            "source_id": imported.source_id,
            "member_id": club.member("Els").id,
            "into": club.member("An").id,
            "person_id": world.person(COLLEAGUE).id,
            "key": local_mailbox.newest(site.settings)[0].key,
            "an": an.id,
            "try_out_token": try_out.start(site, "evolution"),
            "seat_token": self._seat_token(games["playing"], "A"),
            "revoked_token": revoked[games["playing"].id],
            "sign_in_token": _last_part(sign_in.new_link(site, an.id)),
            "address_token": _last_part(address_link(site, an)),
            "unsubscribe_token": _last_part(site.links.unsubscribe(an)),
            "calendar_token": _last_part(calendars.address(site, an)).removesuffix(".ics"),
        }

    def send(self, name, method, path, headers=None, **body):
        """With all that the actor holds. Who has no API token tries their seat's."""
        actor = self.actors[name]
        link = next((token for game, token in actor.links.items() if game in path), "")
        jar = {cookies.SESSION: actor.session, cookies.SEAT_PREFIX + (actor.seat or "A"): link}
        held = {"Cookie": "; ".join(f"{key}={value}" for key, value in jar.items() if value)}
        if actor.token or link:
            held["Authorization"] = f"Bearer {actor.token or link}"
        self.client.cookies.clear()
        return self.client.request(method, path, headers=held | (headers or {}), **body)

    def secrets_kept_from(self, name):
        """Tokens and the games' secrets, which no page shows."""
        held = [
            token
            for other, actor in self.actors.items()
            for token in (actor.session, actor.token, *actor.links.values())
            if token and (other != "revoked" or name == "revoked")
        ]
        return [*held, (b"p" * 32).hex(), (b"w" * 32).hex()]

    def _signed_in(self, email, seat=None):
        return self._with_tokens(self.world.person(email), seat)

    def _with_tokens(self, person, seat=None):
        with self.site.database.write() as tx:
            session = sign_in.issue_session(self.site, tx, person.id)
        return Actor(person.email, seat, session, self.new_token(person, "run"))

    def new_token(self, person, access):
        """One that counts as used already, so that its first request changes nothing by that."""
        secret, now = credentials.new_secret(), self.site.clock()
        with self.site.database.write() as tx:
            token = ApiToken(credentials.hash_of(secret), None, access, used_at=now)
            api_tokens.add(tx, person.id, token)
        return secret

    def _linked(self, seat):
        links = {game.id: self._seat_token(game, seat) for game in self.games.values()}
        return Actor(seat=seat, links=links)

    def _seat_token(self, game, seat):
        with self.site.database.read() as tx:
            return self.site.links.seat_token(seats.of_game(tx, game.id)[seat])


class Snapshot:
    """Of a world on SQLite."""

    def __init__(self, world):
        self._world = world
        [(_number, _name, self._file)] = world.sql("PRAGMA database_list")[:1]
        self._live, self._copy = sqlite3.connect(self._file), sqlite3.connect(":memory:")
        self._live.backup(self._copy)
        self._rows, self._version = _rows(self._copy), self._data_version()

    def restore(self):
        """Returns the rows that had come, gone or changed, each with its table's name."""
        if self._data_version() == self._version:
            return set()
        changed = _rows(self._live) ^ self._rows
        self._copy.backup(self._live)
        self._version = self._data_version()
        self._world.app.state.site = replace(self._world.site, matches=Matches())
        return changed

    def close(self):
        self._live.close()
        self._copy.close()

    def _data_version(self):
        return self._live.execute("PRAGMA data_version").fetchone()


def _rows(database):
    with closing(database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")) as found:
        tables = [name for (name,) in found]
    return {(name, *row) for name in tables for row in database.execute(f"SELECT * FROM {name}")}


def _last_part(link):
    return link.rpartition("/")[2]


def address_link(site, person):
    mail = account_mails.new_address
    return mail.word(site, mail.to(person.id, language="en"), person).values["link"]
