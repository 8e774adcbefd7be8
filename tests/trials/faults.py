"""Play whole games through two servers while things fail or hang, and count what went wrong.

Run it as `python -m tests.trials.faults`. The exit status is 0 only if nothing did.
"""

import argparse
import random
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from app.store import games
from app.store.database import sqlite_file
from tests.parts.pgbouncer import pooling
from tests.parts.postgres import Cluster
from tests.parts.server import Server
from tests.trials import mishaps, stalls
from tests.trials.client import Client
from tests.trials.findings import findings
from tests.trials.listener import Listener
from tests.trials.players import SEATS, Players
from tests.world import MASTER, World, address

DATABASES = {"postgres": "Postgres", "pgbouncer": "Behind PgBouncer", "sqlite": "SQLite"}
STALLS = ("game", "server", "database", "clients")
TABLES_AT_ONCE = 4
RECOVERY_SECONDS = 120


def trial(folder, database, kills, rounds, chosen_stalls=(), seconds_each=1):
    """Returns the counts of what was done, and the cases of each thing that must not happen."""
    chance, stop = random.Random(kills), threading.Event()
    with ExitStack() as stack:
        cluster = None if database == "sqlite" else stack.enter_context(Cluster(durable=True))
        smtp = stack.enter_context(mishaps.UnreliableMailServer())
        url = served_url = cluster and f"{cluster.url}/postgres"
        if database == "pgbouncer":
            served_url = stack.enter_context(pooling(url, connections=20))
        settings = {"database_url": served_url, "smtp_url": smtp.url, "rate_limits": "off"}
        # Together, on a database that has no schema yet.
        servers = [
            stack.enter_context(Server(folder, sweep_seconds=0.25, **settings)) for _ in "12"
        ]
        _wait_until_up(servers)
        world = stack.enter_context(World(folder, smtp, database_url=url))
        tokens = {email: world.token(email) for email in (MASTER, *map(address, SEATS))}
        client = Client(servers, tokens, stop)
        players, listener = Players(client, 1 + 7 * seconds_each), Listener(client)

        def lasting(mishap):
            with mishap():
                time.sleep(seconds_each)

        def once_all_is_well(stall):
            _wait_until_up(servers)
            world.restart()  # Its connections may have ended in a crash.
            stall()

        failures = [partial(mishaps.killed, chance.choice(servers)) for _ in range(kills)]
        failures += _other_mishaps(cluster, smtp, servers) * rounds
        hangs = _stalls(client, world, cluster, url)
        plan = [partial(lasting, mishap) for mishap in failures]
        plan += [partial(once_all_is_well, hangs[name]) for name in chosen_stalls if name in hangs]
        with ThreadPoolExecutor(TABLES_AT_ONCE + 1) as pool:
            work = [pool.submit(players.play_on, seed) for seed in range(TABLES_AT_ONCE)]
            work.append(pool.submit(listener.listen_on))
            try:
                for done, step in enumerate(chance.sample(plan, len(plan))):
                    if sys.stderr.isatty():
                        print(f"\r{database}: {done + 1} of {len(plan)} ", end="", file=sys.stderr)
                    time.sleep(chance.uniform(0, seconds_each))
                    step()
                recovered = _moves_are_played(client.witness)
            finally:
                stop.set()
            for each in work:
                each.result()
        world.restart()
        if not (recovered and _until(lambda: _is_at_rest(world))):
            how = "mail, a deadline or the computer still waits" if recovered else "no moves"
            client.witness.wrong.append(("Failures to recover", how))
        listener.catch_up()
        return findings(world, client, players.league, listener)


def _wait_until_up(servers):
    for server in servers:
        server.wait_until_up()


def _other_mishaps(cluster, smtp, servers):
    of_database = [partial(mishaps.disk_full, servers)]
    if cluster:
        of_database = [
            partial(mishap, cluster)
            for mishap in (mishaps.postgres_crashed, mishaps.postgres_read_only)
        ]
    return of_database + [partial(smtp.failing, mishap) for mishap in mishaps.MAIL_MISHAPS]


def _stalls(client, world, cluster, url):
    """SQLite has one lock for all games, so there a locked game is a hung database."""
    everywhere = {"clients": partial(stalls.slow_clients, client, world)}
    if not cluster:
        file = sqlite_file(world.settings)
        return everywhere | {"database": partial(stalls.sqlite_locked, client, file)}
    return everywhere | {
        "game": partial(stalls.game_locked, client, world, url),
        "server": partial(stalls.server_frozen, client, world, url),
        "database": partial(stalls.postgres_frozen, client, cluster),
    }


def _moves_are_played(witness):
    before = len(witness.acknowledged)
    return _until(lambda: len(witness.acknowledged) > before + 10)


def _is_at_rest(world):
    """No mail or computer waits, and every deadline has passed and has been dealt with."""
    with world.site.database.read() as tx:
        due = games.due(tx, datetime.now(UTC), 1)
    [(deadline, computers)] = world.sql("SELECT max(deadline), count(computer_due_at) FROM games")
    has_passed = str(deadline)[:19] < str(datetime.now(getattr(deadline, "tzinfo", UTC)))[:19]
    waiting = world.sql("SELECT kind, attempts FROM outbox WHERE state = 'waiting'")
    # A game master's warning is held back for a quarter of an hour, in case the trouble passes.
    is_mailed = all(notice == ("mail_failed", 0) for notice in waiting)
    return has_passed and not due and not computers and is_mailed


def _until(condition):
    give_up = time.monotonic() + RECOVERY_SECONDS
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.2)
    return condition()


def table(results):
    """The results by database, as the manual has them. The rows that must be 0 are bold."""
    done, wrong = zip(*results.values(), strict=True)
    rows = [["What was counted", *(DATABASES[each] for each in results)]]
    rows += [[name, *(f"{each[name]:,}" for each in done)] for name in done[0]]
    rows += [[f"**{name}**", *(f"**{len(each[name]):,}**" for each in wrong)] for name in wrong[0]]
    heading, *lines = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([heading, "|---" * len(rows[0]) + "|", *lines])


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.trials.faults", description=__doc__)
    parser.add_argument("--database", choices=DATABASES, action="append", help="default: all")
    parser.add_argument("--kills", type=int, default=15, help="how often a server is killed")
    parser.add_argument("--rounds", type=int, default=1, help="how often each other failure comes")
    parser.add_argument("--stalls", choices=STALLS, nargs="*", default=STALLS, help="default: all")
    # As at Ctrl-C, the servers are ended. Some of them may be stopped just then.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    given, results = parser.parse_args(), {}
    for database in given.database or DATABASES:
        with tempfile.TemporaryDirectory() as folder:
            results[database] = trial(
                Path(folder), database, given.kills, given.rounds, given.stalls
            )
        for name, cases in results[database][1].items():
            for case in cases[:5]:
                print(f"\n{database}: {name}: {case}", file=sys.stderr)
    print(f"\n{table(results)}")
    return any(cases for _done, wrong in results.values() for cases in wrong.values())


if __name__ == "__main__":
    sys.exit(main())
