import os
from pathlib import Path

import pytest
from pydantic import ValidationError

from app.settings import Settings


@pytest.fixture(autouse=True)
def nothing_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("TURNPOST_")]:
        monkeypatch.delenv(name)


def test_with_nothing_set_everything_stays_on_this_computer():
    settings = Settings()
    assert (settings.database_url, settings.smtp_url) == (None, None)
    assert settings.base_url == "http://127.0.0.1:8000"
    assert settings.maildir == settings.data_dir / "mail"


def test_a_windows_env_file_is_read():
    lines = ["TURNPOST_GAME_MASTERS=*", "TURNPOST_SWEEP_SECONDS=9", "POSTGRES_PASSWORD=x"]
    Path(".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert (Settings().game_masters, Settings().sweep_seconds) == ("*", 9)


def test_the_environment_beats_the_file(monkeypatch):
    Path(".env").write_text("TURNPOST_GAME_MASTERS=*\nTURNPOST_SWEEP_SECONDS=9")
    monkeypatch.setenv("TURNPOST_SWEEP_SECONDS", "2")
    assert (Settings().game_masters, Settings().sweep_seconds) == ("*", 2)


def test_an_empty_setting_counts_as_not_set(monkeypatch):
    monkeypatch.setenv("TURNPOST_SMTP_URL", "")
    assert Settings().smtp_url is None


def test_a_tilde_in_the_data_folder_is_the_home_folder():
    assert Settings(data_dir="~/games").data_dir == Path.home() / "games"


def test_the_base_url_is_tidied():
    settings = Settings(base_url=" HTTPS://Games.Example.org/ ")
    assert (settings.base_url, settings.uses_https) == ("https://games.example.org", True)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_both_postgres_spellings_are_accepted(scheme):
    url = f"{scheme}://turnpost:hunter2@db/turnpost"
    assert Settings(database_url=url).database_url.get_secret_value() == url


@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_the_database_password_stays_hidden(scheme):
    assert "hunter2" not in repr(Settings(database_url=f"{scheme}://turnpost:hunter2@db/turnpost"))


bad_settings = pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("base_url", "games.example.org", "must look like https://"),
        ("base_url", "https://example.org/games", "must have no path"),
        ("database_url", "mysql://turnpost:hunter2@db/turnpost", "must look like postgresql://"),
        ("smtp_url", "imap://post:hunter2@example.org", "must look like smtp"),
        ("smtp_url", "smtps://post:hunter2/x@example.org", "percent-encoded"),
        ("smtp_url", "smtps://post:hunter2@example.org:99999", "must look like smtp"),
        ("base_url", "https://example.org:port", "must look like https://"),
        ("base_url", "https://games..example.org", "must look like https://"),
        ("base_url", "https://post:hunter2@example.org", "must look like https://"),
        ("database_url", "postgresql", "must look like postgresql://"),
        ("database_url", "postgresql://turnpost:hunter2/turnpost", "must look like postgresql://"),
        ("database_url", "postgresql://turnpost:x@hunter2@db/turnpost", "percent-encoded"),
        ("database_url", "sqlite://", "must look like postgresql://"),
        ("database_url", "sqlite:///:memory:", "must look like postgresql://"),
        ("mail_from", "Turnpost", "name@example.org"),
        ("mail_from", "Turnpost post@example.org", "name@example.org"),
        ("sweep_seconds", "0", "greater than 0"),
        ("rate_limits", "maybe", "'on' or 'off'"),
    ],
)


@bad_settings
def test_a_bad_setting_gets_advice(name, value, advice):
    with pytest.raises(ValidationError, match=advice) as raised:
        Settings(**{name: value})
    assert name in str(raised.value)


@bad_settings
def test_a_refusal_shows_no_password(name, value, advice):
    with pytest.raises(ValidationError, match=advice) as raised:
        Settings(**{name: value})
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql:///turnpost?host=/run/postgresql",
        "postgresql://me@server:a/b#c@[::1]:5432/turnpost?sslmode=require",
        "sqlite:///games.sqlite3",
    ],
)
def test_less_usual_database_addresses_are_accepted(url):
    assert Settings(database_url=url).database_url.get_secret_value() == url
