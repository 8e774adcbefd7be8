"""A throwaway PostgreSQL cluster, with a database for each test."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest

from app.settings import Settings
from app.store.database import Database
from app.store.migrate import migrate
from tests.parts.fast import needs_server
from tests.parts.ports import LOOPBACK, free_port
from tests.parts.programs import find_program

CONFIGURATION = """
listen_addresses = '{host}'
port = {port}
unix_socket_directories = ''
"""
HASTY = """
fsync = off
synchronous_commit = off
full_page_writes = off
"""


class Cluster:
    """Runs inside a `with`. Unless it is `durable`, it does not wait for the disk."""

    def __init__(self, durable=False):
        needs_server()
        # Debian keeps the server's programs off PATH.
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = find_program("initdb", also_in=debian).resolve().parent
        # Not pytest's own temporary folder, which another user cannot enter.
        self._folder = Path(tempfile.mkdtemp(prefix="turnpost-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        password, port = secrets.token_hex(16), free_port()
        self.url = f"postgresql://turnpost:{password}@{LOOPBACK}:{port}"
        (self._folder / "password").write_text(password)
        (self._folder / "password").chmod(0o644)
        self._run(
            "initdb",
            *("--pgdata=data", "--username=turnpost", "--pwfile=password", "--no-sync"),
            *("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"),
        )
        with (self._folder / "data" / "postgresql.conf").open("a") as file:
            file.write(CONFIGURATION.format(host=LOOPBACK, port=port) + ("" if durable else HASTY))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait")

    def crash(self):
        self._run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", "--wait")

    def processes(self):
        """The ids of the main process and of its children. Linux only."""
        main = (self._folder / "data" / "postmaster.pid").read_text().split()[0]
        found = [int(main)]
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):  # It has ended.
                if f"\nPPid:\t{main}\n" in status.read_text():
                    found.append(int(status.parent.name))
        return found

    def administer(self, *statements):
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as admin:
            admin.execute("SET default_transaction_read_only = off")
            for statement in statements:
                admin.execute(statement)

    @contextmanager
    def database(self, copy_of=None):
        """The URL of a new one: empty, or a copy of the one with that URL."""
        name = f"test_{secrets.token_hex(6)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        self.administer(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield f"{self.url}/{name}"
        finally:
            self.administer(f"DROP DATABASE {name} WITH (FORCE)")

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        done = subprocess.run(
            command, cwd=self._folder, user=self._user, capture_output=True, text=True
        )
        if done.returncode:
            log = self._folder / "log"
            details = log.read_text() if log.exists() else ""
            pytest.fail(f"{program} failed:\n{done.stderr}{details}", pytrace=False)


@pytest.fixture(scope="session")
def postgres_cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def _migrated_postgres(postgres_cluster):
    with postgres_cluster.database() as url:
        with Database(Settings(database_url=url)) as database:
            migrate(database)
        yield url


@pytest.fixture
def postgres_url(request, postgres_cluster):
    """An empty database. A `world` gets a migrated one, since copying is much quicker."""
    has_world = "world" in request.fixturenames
    migrated = request.getfixturevalue("_migrated_postgres") if has_world else None
    with postgres_cluster.database(migrated) as url:
        yield url
