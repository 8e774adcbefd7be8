"""The release's routes, commands and settings are all still there."""

import json

import pytest
from typer.main import get_command

from app.cli import cli
from app.settings import Settings
from tests.released.openapi import lost_in_request, lost_in_response, operations
from tests.released.release import read

RELEASED = operations(json.loads(read("openapi.json.gz")))
COMMANDS = json.loads(read("commands.json"))
SETTINGS = {
    "TURNPOST_DATA_DIR": "elsewhere",
    "TURNPOST_DATABASE_URL": "postgresql://turnpost@db.example.org/turnpost",
    "TURNPOST_BASE_URL": "https://games.example.org",
    "TURNPOST_SMTP_URL": "smtp+starttls://mail.example.org:587",
    "TURNPOST_MAIL_FROM": "Club <club@example.org>",
    "TURNPOST_REPLY_ADDRESS": "play@example.org",
    "TURNPOST_IMAP_URL": "imaps://mail.example.org",
    "TURNPOST_WEBHOOK_HOSTS": "chat.example.org, ntfy.example.org:8443",
    "TURNPOST_METRICS_TOKEN": "a-token-for-the-metrics",
    "TURNPOST_GAME_MASTERS": "an@example.org, @club.example.org",
    "TURNPOST_SWEEP_SECONDS": "0.5",
    "TURNPOST_RATE_LIMITS": "off",
}


@pytest.fixture
def today(sqlite_stock):
    return operations(sqlite_stock.restored.api.get("/openapi.json").json())


def losses(compare, today):
    kept = RELEASED.keys() & today
    return [f"{name}: {loss}" for name in kept for loss in compare(RELEASED[name], today[name])]


def command(name):
    root = get_command(cli)
    return root.commands[name] if name else root


def test_every_route_is_there(today):
    assert RELEASED.keys() - today.keys() == set()


def test_every_request_is_still_taken(today):
    assert losses(lost_in_request, today) == []


def test_every_status_and_field_is_still_answered(today):
    assert losses(lost_in_response, today) == []


@pytest.mark.parametrize(
    ("compare", "then", "now"),
    [
        (lost_in_request, {"anyOf": [{"type": "string"}, {"type": "null"}]}, {"type": "string"}),
        (lost_in_request, {"enum": ["en", "nl"]}, {"enum": ["en"]}),
        (lost_in_request, {"type": "string"}, {"type": "string", "enum": ["en"]}),
        (lost_in_request, {"properties": {"a": {}}}, {"properties": {"a": {}}, "required": ["a"]}),
        (lost_in_request, {"properties": {"a": {}}}, {"properties": {"b": {}}}),
        (lost_in_request, {"maximum": 9}, {"maximum": 8}),
        (lost_in_response, {"items": {"properties": {"a": {}}}}, {"items": {"properties": {}}}),
        (lost_in_response, {"type": "integer"}, {"type": ["integer", "null"]}),
    ],
)
def test_the_comparison_finds_a_loss(compare, then, now):
    def operation(schema):
        body = {"content": {"application/json": {"schema": schema}}}
        return {"requestBody": body, "responses": {"200": body}}

    assert list(compare(operation(then), operation(now)))


def test_every_command_has_its_flags():
    for name, released in COMMANDS.items():
        flags = {flag for each in command(name).params for flag in each.opts + each.secondary_opts}
        assert set(released["flags"]) - flags == set(), name


def test_every_command_takes_its_arguments_and_needs_no_more():
    for name, released in COMMANDS.items():
        params = command(name).params
        arguments = [each for each in params if each.param_type_name == "argument"]
        assert len(arguments) >= len(released["arguments"]), name
        may_be_needed = []
        for then, now in zip(released["arguments"], arguments, strict=False):
            assert now.nargs == -1 or not then["many"], name
            may_be_needed += [now] if then["required"] else []
        assert all(each in may_be_needed for each in params if each.required), name


@pytest.mark.parametrize("name", SETTINGS)
def test_a_setting_is_still_read(name, monkeypatch):
    if name == "TURNPOST_IMAP_URL":
        monkeypatch.setenv("TURNPOST_REPLY_ADDRESS", SETTINGS["TURNPOST_REPLY_ADDRESS"])
    without = Settings()
    monkeypatch.setenv(name, SETTINGS[name])
    assert Settings() != without
