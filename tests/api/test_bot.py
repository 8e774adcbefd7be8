"""The example bot, against real servers."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.api.streams import listening_to, next_of
from tests.parts.pgbouncer import pooling
from tests.parts.server import PATIENCE_SECONDS
from tests.world import MASTER, World, address

BOT = Path(__file__).parents[2] / "examples" / "bot.py"


@contextmanager
def bot(url, token):
    environment = os.environ | {"TOKEN": token, "no_proxy": "*"}
    command = [sys.executable, "-u", BOT, url]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def pooled(postgres_url):
    with pooling(postgres_url) as url:
        yield url


def test_the_bot_has_under_sixty_lines():
    assert len(BOT.read_text().splitlines()) < 60


def test_bots_finish_both_games_through_two_servers_while_one_is_restarted(
    postgres_url, pooled, serve, tmp_path
):
    """Both are behind PgBouncer. Bert's bot has the one that is stopped, and later killed."""
    with World(tmp_path, None, database_url=postgres_url) as world, ExitStack() as stack:
        world.clock.now = datetime.now(UTC)
        steady, restarted = (serve(wait=False, database_url=pooled) for _ in range(2))
        for server in (steady, restarted):
            server.wait_until_up()
        events = stack.enter_context(listening_to(steady.url, world.auth(MASTER)))
        stack.enter_context(bot(restarted.url, world.token(address("B"))))
        games = [
            world.new_game(name, "BA", wait_for_all=True, round_limit=10)
            for name in ("evolution", "dam")
        ]
        for game in games:
            game.decide("A", "accept")
        while any(game.state()["to_move"] != "B" for game in games):  # An has seat B.
            next_of(events, "update")
        restarted.stop()
        stack.enter_context(bot(steady.url, world.token(address("A"))))
        while any(game.state()["to_move"] != "A" for game in games):  # His turns come meanwhile.
            next_of(events, "update")
        restarted.start()
        while games[1].state()["round"] < 4:
            next_of(events, "update")
        restarted.kill()
        restarted.start()
        while any(game.state()["status"] != "finished" for game in games):
            next_of(events, "end")
        assert world.sql("SELECT DISTINCT author FROM entries WHERE move IS NOT NULL") == [
            ("player",)
        ]
        steady.stop()
        list(events)  # This raises if the stream was cut off, and not ended in good order.
        for server in (steady, restarted):
            assert "Traceback" not in server.console
            assert "graceful shutdown exceeded" not in server.console


def test_the_bot_stops_at_a_wrong_token(small_world):
    with small_world.listening() as url, bot(url, "wrong") as process:
        assert process.wait(PATIENCE_SECONDS) == 1
        assert "That token is unknown" in process.stderr.read()
