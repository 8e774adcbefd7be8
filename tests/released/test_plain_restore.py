"""The release's backup, restored as a script for the release would: without any flag."""

from datetime import datetime

from app.service import site
from tests.released.release import ANSWERS, Upgraded, read, run
from tests.web.forms import text


def test_links_and_tokens_work_and_players_are_told(tmp_path, smtp, monkeypatch):
    monkeypatch.setattr(site, "wall_clock", lambda: datetime.fromisoformat(ANSWERS["now"]))
    result = run("restore", "-", folder=tmp_path, input=read("backup.jsonl.gz"))
    assert "last activity was on 2022-03-21 at 10:15 UTC" in result.stderr
    with Upgraded(tmp_path, smtp, None) as world:
        for title, mailed in ANSWERS["mailed"].items():
            assert "It is your turn" in text(world.client().get(mailed["seat_link"]))
            game, seat = world.game(title), mailed["seat"]
            assert game.state(seat)["to_move"] == seat
            waiting = "SELECT kind FROM outbox WHERE state = 'waiting' AND channel = 'mail'"
            told = world.sql(f"{waiting} AND game_id = :id AND seat = :seat", id=game.id, seat=seat)
            assert told == [("restored",)]
