import re
import shutil
from pathlib import Path

import pytest

from app.settings import Settings
from tests.parts.ports import free_port

CHECKOUT = Path(__file__).parents[2]
MAIL_SERVER = "smtps://mail.example.org"


@pytest.fixture
def start(turnpost, monkeypatch):
    monkeypatch.setattr("uvicorn.run", lambda *_, **__: None)
    return lambda **settings: turnpost("serve", "--port", free_port(), **settings)


def warned_of(result):
    assert result.exit_code == 0
    return [re.search(r"TURNPOST_\w+", line)[0] for line in result.stderr.splitlines()]


def test_a_mistyped_name_stops_the_start_before_a_wrong_database_is_made(start):
    result = start(databse_url="postgresql://turnpost:hunter2@db/turnpost")
    assert result.exit_code == 1
    assert result.stderr == (
        "turnpost: TURNPOST_DATABSE_URL: there is no such setting. "
        "Did you mean TURNPOST_DATABASE_URL?\n"
    )
    assert not Path("data").exists()


def test_a_mistyped_name_in_the_file_stops_other_commands_too(turnpost):
    Path(".env").write_text("turnpost_game_master=*", encoding="utf-8-sig")
    assert "Did you mean TURNPOST_GAME_MASTERS?" in turnpost("sign-in").stderr


def test_a_name_that_is_like_no_setting_only_gets_a_warning(start):
    assert warned_of(start(port="tcp://turnpost:8000")) == ["TURNPOST_PORT"]


def test_a_real_mail_server_gets_a_warning_about_the_default_sender_and_links(start):
    assert warned_of(start(smtp_url=MAIL_SERVER)) == ["TURNPOST_MAIL_FROM", "TURNPOST_BASE_URL"]


@pytest.mark.parametrize("smtp_url", [None, "smtp://mailpit:1025"])
def test_a_trial_gets_no_warning(start, smtp_url):
    assert warned_of(start(smtp_url=smtp_url)) == []


def test_the_example_file_starts_without_a_warning(start):
    shutil.copy(CHECKOUT / ".env.example", ".env")
    result = start()
    assert warned_of(result) == []
    assert "https://games.example.org" in result.stdout


@pytest.mark.parametrize("file", [".env.example", "docs/hosting.md"])
def test_every_setting_is_listed_and_no_other(file):
    listed = set(re.findall(r"TURNPOST_([A-Z_]+)", (CHECKOUT / file).read_text("utf-8")))
    assert listed == {name.upper() for name in Settings.model_fields}
