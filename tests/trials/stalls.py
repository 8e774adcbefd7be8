"""Things that hang instead of failing. Each stall checks what must go on meanwhile. Linux only."""

import math
import os
import re
import resource
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle, product
from urllib.parse import urlsplit

import httpx2
import psycopg

from app import open_files
from app.service.accounts import sign_in
from app.service.site import wall_clock
from tests.parts.raw_http import connect, head, read_to_end
from tests.trials.client import ANSWER_SECONDS
from tests.trials.players import Game
from tests.world import MASTER, address

# Longer than anyone may wait, so that whoever waits for the stall itself is counted.
STALL_SECONDS = ANSWER_SECONDS + 2
HELD_UP_SECONDS = 2
# More than a server has threads for.
CROWD = 16
SILENT_CLIENTS, OPEN_FILES = 1030, 1024
ABOUT_PLAY = re.compile(r"INFO.* (Game|Notice) ")
STYLE_SHEET = "/static/site.css"


def game_locked(client, world, url):
    """A game's deadline passes while its row is held, and crowds write to it by API and by page."""
    others, game = Bystanders(client, world), Game.create(client, "evolution", seconds=3)
    state = game.state("A")
    body = {"version": state["version"], "moves": state["legal_moves"][:1]}

    def send(server):
        answer = client.try_once(server, address("A"), "POST", f"{game.path}/moves", body)
        if answer is None or answer.status_code != 503 or "Retry-After" not in answer.headers:
            client.witness.surprise(f"{answer} for a locked game")

    session = _session(world, client.servers[0], address("A"))
    move = "moves", {"version": state["version"], "move": "auto"}
    other_forms = [("talk", {"text": "Anyone?"}), ("away", {}), ("resign", {}), ("new-link", {})]
    forms = [move] * CROWD + other_forms * (CROWD // len(other_forms))

    def submit(server, form):
        path, status = f"/games/{game.id}/{form[0]}", None
        with suppress(httpx2.TransportError):
            answer = server.http.post(path, data=form[1], headers=session, timeout=ANSWER_SECONDS)
            status = answer.status_code
        if status != 503:
            client.witness.surprise(f"{status or 'no answer'} for {path} in a locked game")

    with ThreadPoolExecutor(2 * (CROWD + len(forms))) as pool, psycopg.connect(url) as holder:
        holder.execute("SELECT id FROM games WHERE id = %s FOR UPDATE", [game.id])
        sending = [pool.submit(send, server) for server in client.servers * CROWD]
        sending += [pool.submit(submit, *each) for each in product(client.servers, forms)]
        others.go_on(client.servers, "a locked game")
    for each in sending:
        each.result()


def server_frozen(client, world, url):
    """One server stops while it has a game's lock. The other gets a conflicting move."""
    frozen, other = client.servers
    others, game = Bystanders(client, world), Game.create(client, "evolution")
    state, is_caught = game.state("A"), threading.Event()

    def keep_moving():
        """Returns whether the move that was caught halfway was acknowledged."""
        for move in cycle(["eat", "undo"]):
            is_played = game.send(state, move, frozen)
            if is_caught.is_set() or not is_played:
                return is_played
            state["version"] += 1
        return None

    with ThreadPoolExecutor(2) as pool:
        sending = [pool.submit(keep_moving)]
        with _frozen_in_mid_move(client, frozen, url, game):
            is_caught.set()
            sending.append(pool.submit(_finish_turn, game, dict(state), other))
            others.go_on([other], "a frozen server")
            if not sending[1].done():
                client.witness.wrong.append(("Games that a frozen server kept locked", game.id))
        game.judge([each.result() for each in sending])


def postgres_frozen(client, cluster):
    _database_hangs(client, _stopped(cluster.processes), health=503)


def sqlite_locked(client, file):
    """Another process holds the one write lock, as a frozen server would."""

    @contextmanager
    def locked():
        with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield

    # It can still be read, and only a minute without a heartbeat is unwell.
    _database_hangs(client, locked(), health=200)


def slow_clients(client, world):
    """More silent connections than the server may have files, and requests that never end."""
    server, others = client.servers[0], Bystanders(client, world)
    after_the_burst = head("GET", "/healthz")
    unfinished = {
        head()[:-2]: b"408",
        head("POST", "/sign-in", "Content-Length: 250000") + b"x" * 200_000: b"408",
        head("POST", "/leagues/x/import", "Content-Length: 4000000") + b"x" * 50_000: b"401",
    }
    statuses = unfinished | {after_the_burst: b"200"}

    def wait_for_answer(request):
        began, answer = time.monotonic(), b""
        with suppress(OSError), connect(server.port, request) as slow:
            answer = slow.recv(12)
        if not answer.endswith(statuses[request]):
            client.witness.surprise(f"{answer} for {request[:30]}")
        if time.monotonic() - began > ANSWER_SECONDS:
            client.witness.wrong.append(("Requests without an answer in ten seconds", request[:30]))

    open_files.allow(SILENT_CLIENTS)
    logged, limits = len(server.console), resource.prlimit(server.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (OPEN_FILES, limits[1]))
    silent = [connect(server.port, seconds=ANSWER_SECONDS) for _ in range(SILENT_CLIENTS)]
    wait_for_answer(after_the_burst)  # It queues behind them until all are accepted.
    with ThreadPoolExecutor(CROWD * len(unfinished)) as pool:
        waiting = pool.map(wait_for_answer, [*unfinished] * CROWD)
        others.go_on(client.servers, "slow clients", fresh=True)
        list(waiting)
    try:
        list(map(read_to_end, silent))
    except TimeoutError:
        client.witness.surprise("a silent connection was kept open")
    for each in silent:
        each.close()
    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, limits)
    lines = server.console[logged:].splitlines()
    unusual = [line for line in lines if not ABOUT_PLAY.search(line)]
    if len(unusual) > 10:
        client.witness.surprise(f"slow clients flooded the log: {unusual[0]}")


class Bystanders:
    """A game, a clock, the health check and a style sheet, none of which a stall may hold up."""

    def __init__(self, client, world):
        self._client, self._world = client, world
        self._game = Game.create(client, "evolution")

    def go_on(self, servers, stall, fresh=False):
        """Use them for as long as a stall lasts. With `fresh`, also on new connections."""
        checks = [
            (self._is_served, "/healthz"),
            (self._is_served, STYLE_SHEET),
            (self._takes_move, self._game.path),
            *[(self._takes_connection, "/healthz")] * fresh,
        ]
        until = time.monotonic() + STALL_SECONDS
        # Only now, so that its deadline passes during the stall.
        clock = self._time_creation(stall, servers[0])
        for (works, path), server in cycle(product(checks, servers)):
            if time.monotonic() > until:
                break
            self._time(stall, works, server, path)
            time.sleep(0.05)
        [(deadline, entered)] = self._world.sql(
            "SELECT deadline, (SELECT at FROM entries WHERE game_id = id AND event = 'deadline')"
            " FROM games WHERE id = :id",
            id=clock.id,
        )
        if entered is None or (_moment(entered) - _moment(deadline)).seconds >= HELD_UP_SECONDS:
            self._held_up(f"by {stall}: the deadline of {deadline} was entered at {entered}")

    def _time_creation(self, stall, server):
        began = time.monotonic()
        game = Game.create(self._client, "dam", seconds=STALL_SECONDS / 2, server=server)
        if (took := time.monotonic() - began) > 2 * HELD_UP_SECONDS:  # It may be sent twice.
            self._held_up(f"by {stall}: a new game took {took:.1f} s")
        return game

    def _time(self, stall, works, server, path):
        self._client.witness.counted.append("Checks of other games and `/healthz` during a stall")
        began = time.monotonic()
        has_worked = works(server, path)
        if (took := time.monotonic() - began) > HELD_UP_SECONDS or not has_worked:
            self._held_up(
                f"by {stall}: {path} {'took' if has_worked else 'failed in'} {took:.1f} s"
            )

    def _held_up(self, how):
        self._client.witness.wrong.append(("Other games, clocks or `/healthz` held up", how))

    def _is_served(self, server, path):
        answer = self._ask(server, None, "GET", path)
        return answer is not None and answer.is_success

    def _takes_connection(self, server, path):
        request = head("GET", path, "Connection: close")
        with suppress(OSError):
            return read_to_end(connect(server.port, request)).startswith(b"HTTP/1.1 200")
        return False

    def _takes_move(self, server, path):
        state = self._ask(server, address("A"), "GET", path)
        if state is None or not state.is_success:
            return False
        body = {"version": state.json()["version"], "moves": ["eat", "undo"]}
        answer = self._ask(server, address("A"), "POST", f"{path}/moves", body)
        return answer is not None and answer.is_success

    def _ask(self, *request):
        """Twice if need be: a server may close an idle connection just as it is used."""
        answer = self._client.try_once(*request)
        return self._client.try_once(*request) if answer is None else answer


def _database_hangs(client, hanging, health):
    """Crowds ask for something new, and each must get an answer while the database has none."""

    def create(server):
        answer = client.try_once(server, MASTER, "POST", "/api/v1/leagues", {"name": "Never"})
        if answer is None or answer.status_code != 503:
            client.witness.surprise(f"{answer} from a server without a database")

    def get(server, path, status):
        answer = client.try_once(server, None, "GET", path)
        if answer is None:  # A server may close an idle connection just as it is used.
            answer = client.try_once(server, None, "GET", path)
        if answer is None or answer.status_code != status:
            client.witness.surprise(f"{answer} for {path} while the database hangs")

    with ThreadPoolExecutor(2 * CROWD + 4) as pool, hanging:
        asking = [pool.submit(create, server) for server in client.servers * CROWD]
        for server in client.servers:
            asking.append(pool.submit(get, server, "/healthz", health))
            asking.append(pool.submit(get, server, STYLE_SHEET, 200))
        time.sleep(STALL_SECONDS)
    for each in asking:
        each.result()


def _session(world, server, email):
    """The header of a browser in which this person has signed in."""
    link = sign_in.new_link(replace(world.site, clock=wall_clock), world.person(email).id)
    with httpx2.Client(base_url=server.url, trust_env=False, timeout=ANSWER_SECONDS) as browser:
        browser.get(urlsplit(link).path)
        browser.post("/signing-in")
        return {"Cookie": f"session={browser.cookies['session']}"}


def _finish_turn(game, state, server):
    """To this server alone: a retry on the frozen one would wait for it."""
    body = {"version": state["version"], "moves": ["auto"]}
    while not game.client.stop.is_set():
        answer = game.client.try_once(server, address("A"), "POST", f"{game.path}/moves", body)
        if answer is not None and answer.status_code != 503:
            break
        time.sleep(0.2)
    return game.send(state, "auto", server)


@contextmanager
def _frozen_in_mid_move(client, server, url, game):
    """Stop the server again and again, until that happens while it has the game's lock."""
    give_up = time.monotonic() + 6 * ANSWER_SECONDS
    with psycopg.connect(url, autocommit=True) as observer:

        def is_locked():
            query = "SELECT id FROM games WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED"
            return not observer.execute(query, [game.id]).fetchone()

        while time.monotonic() < give_up:
            with _stopped(lambda: [server.pid]):
                # Twice, since a commit may have been on its way.
                if is_locked() and (time.sleep(0.5) or is_locked()):
                    client.frozen_until[server] = math.inf
                    yield
                    client.frozen_until[server] = time.monotonic()
                    return
            time.sleep(0.02)
    client.witness.surprise("the server could not be stopped in mid-move")
    yield


@contextmanager
def _stopped(processes):
    """Stop all that `processes` lists, also those that start meanwhile."""
    stopped = []
    try:
        while new := [pid for pid in processes() if pid not in stopped]:
            stopped += new
            _signal(new, signal.SIGSTOP)
        yield
    finally:
        _signal(stopped, signal.SIGCONT)


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def _moment(stored):
    """SQLite gives text."""
    return datetime.fromisoformat(stored).replace(tzinfo=UTC) if isinstance(stored, str) else stored
