import logging
import os
import signal
import socket
import sys
import time
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest

from app.cli.logs import RedactingFormatter
from tests.parts.ports import LOOPBACK, free_port, listens
from tests.parts.server import PATIENCE_SECONDS


def complaint(result):
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


@pytest.fixture
def refused(turnpost, monkeypatch):
    """The one line with which `serve` stops before it serves."""
    monkeypatch.setattr("uvicorn.run", lambda *_, **__: pytest.fail("the server started"))
    return lambda port=None, **settings: complaint(
        turnpost("serve", "--port", port or free_port(), **settings)
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("base_url", "games.example.org"),
        ("smtp_url", "mail://user:hunter2@127.0.0.1"),
        ("database_url", "mysql://user:hunter2@127.0.0.1/turnpost"),
        ("database_url", "postgresql://user:hunter2@127.0.0.1:port/turnpost"),
        ("database_url", "postgresql"),
        ("sweep_seconds", "often"),
        ("rate_limits", "maybe"),
    ],
)
def test_a_wrong_setting_is_named_but_not_its_password(refused, name, value):
    line = refused(**{name: value})
    assert f"TURNPOST_{name.upper()}" in line
    assert "hunter2" not in line


def test_a_database_that_refuses_us_is_named_but_not_the_password(refused, postgres_url):
    place = postgres_url.partition("@")[2]
    line = refused(database_url=f"postgresql://turnpost:hunter2@{place}")
    assert "TURNPOST_DATABASE_URL" in line
    assert "password authentication failed" in line
    assert "hunter2" not in line


def test_a_user_who_may_not_create_tables_is_told_what_to_grant(
    refused, turnpost, postgres_cluster, postgres_url
):
    postgres_cluster.administer("CREATE USER guest PASSWORD 'hunter2'")
    url = f"postgresql://guest:hunter2@{postgres_url.partition('@')[2]}"
    with psycopg.connect(postgres_url, autocommit=True) as owner:
        owner.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        owner.execute(refused(database_url=url).partition("run: ")[2])
    assert turnpost("token", "an@example.org", database_url=url).exit_code == 0


def test_another_programs_database_is_refused(refused, postgres_url):
    with psycopg.connect(postgres_url) as owner:
        owner.execute("CREATE TABLE people (name text)")
    assert "a database of its own" in refused(database_url=postgres_url)


def test_a_file_that_is_no_database_is_named(refused):
    Path("data").mkdir()
    Path("data/turnpost.sqlite3").write_text("Dear diary, " * 100)
    assert "turnpost.sqlite3): file is not a database" in refused()


def test_a_data_folder_that_is_a_file_is_named(refused):
    Path("taken").touch()
    assert "TURNPOST_DATA_DIR: cannot use taken" in refused(data_dir="taken")


def test_a_settings_file_that_is_not_utf_8_is_named(refused):
    Path(".env").write_text("TURNPOST_SWEEP_SECONDS=1", encoding="utf-16")
    assert ".env" in refused()


def test_a_busy_port_is_named(refused):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        assert f"port {port}: Address already in use" in refused(port)


def test_two_workers_start_and_stop_together(serve):
    Path("named.env").write_text("TURNPOST_BASE_URL=https://forum.example/spel")
    server = serve("--workers", "2", "--env-file", "named.env")
    assert "/spel/static/site.css" in server.http.get("/spel/").text
    assert server.console.count("Open this link to sign in") == 1
    assert server.stop() == 0
    assert not server.answers()
    assert "Traceback" not in server.console


def test_workers_end_when_their_parent_is_killed(serve):
    server = serve("--workers", "2")
    server.stop(signal.SIGKILL)
    give_up = time.monotonic() + PATIENCE_SECONDS
    while listens(server.port):
        if time.monotonic() > give_up:
            os.killpg(server.pid, signal.SIGKILL)
            pytest.fail("the workers are still serving")
        time.sleep(0.05)
    assert "Traceback" not in server.console


def test_ctrl_c_stops_the_server_quietly(serve):
    server = serve()
    started = server.console
    assert server.stop(signal.SIGINT) == 0
    assert server.console == started


def test_the_version_is_shown(turnpost):
    assert turnpost("--version").stdout == f"turnpost {version('turnpost')}\n"


def test_the_log_quotes_no_address_and_no_exceptions_text():
    hand = "carnivore"
    try:
        raise KeyError(hand)
    except KeyError:
        record = logging.makeLogRecord({"msg": "To <an@example.org>", "exc_info": sys.exc_info()})
    line = RedactingFormatter().format(record)
    assert line.startswith("To <[address]>\nTraceback") and line.endswith("builtins.KeyError")
    assert hand not in line
