"""A throwaway PostgreSQL cluster, with an empty database for each test."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.parts.ports import LOOPBACK, free_port
from tests.parts.programs import find_program

CONFIGURATION = """
listen_addresses = '{host}'
port = {port}
unix_socket_directories = ''
fsync = off
synchronous_commit = off
full_page_writes = off
"""


@pytest.fixture(scope="session")
def postgres_cluster():
    """The cluster's URL, without a database name."""
    # Debian keeps the server's programs off PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = find_program("initdb", also_in=debian).resolve().parent
    password = secrets.token_hex(16)
    # Not pytest's own temporary folder, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="turnpost-postgres-") as name:
        folder = Path(name)
        run = _runner(programs, folder)
        (folder / "password").write_text(password)
        (folder / "password").chmod(0o644)
        run(
            "initdb",
            *("--pgdata=data", "--username=turnpost", "--pwfile=password", "--no-sync"),
            *("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"),
        )
        port = free_port()
        with (folder / "data" / "postgresql.conf").open("a") as file:
            file.write(CONFIGURATION.format(host=LOOPBACK, port=port))
        run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait")
        yield f"postgresql://turnpost:{password}@{LOOPBACK}:{port}"
        run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", "--wait")


@pytest.fixture
def postgres_url(postgres_cluster):
    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(f"{postgres_cluster}/postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield f"{postgres_cluster}/{name}"
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _runner(programs, folder):
    # PostgreSQL refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)

    def run(program, *arguments):
        done = subprocess.run(
            [programs / program, *arguments], cwd=folder, user=user, capture_output=True, text=True
        )
        if done.returncode:
            log = folder / "log"
            details = log.read_text() if log.exists() else ""
            pytest.fail(f"{program} failed:\n{done.stderr}{details}", pytrace=False)

    return run
