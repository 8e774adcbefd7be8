"""Sealed moves through real processes, and in a real browser."""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from threading import Barrier

from tests.journeys.pages import Visitor
from tests.world import address, links

ROOT = Path(__file__).parents[2]
CARDS = ["acorn", "badger", "comet", "dragon"]


def turnpost_with_bids(folder):
    program = folder / "turnpost"
    command = f"exec '{sys.executable}' -m tests.simultaneous.bids"
    program.write_text(f"#!/bin/sh\nPYTHONPATH='{ROOT}' {command} \"$@\"\n")
    program.chmod(0o700)
    return program


def test_four_bids_through_two_processes_resolve_once(world, database_url, smtp, serve, tmp_path):
    world.clock.now = datetime.now(UTC)
    game, together = world.new_game("bids"), Barrier(4, timeout=30)
    settings = {"database_url": database_url, "smtp_url": smtp.url}
    # Written once: a shell that starts while its script is rewritten finds it empty.
    program = turnpost_with_bids(tmp_path)
    servers = [serve(program=program, wait=False, **settings) for _ in "12"]
    for server in servers:
        server.wait_until_up()

    def send(seat, server, card, version):
        body = {"version": version, "moves": [f"bid {card}", "done"]}
        together.wait()
        return server.http.post(f"{game.path}/moves", json=body, headers=headers[seat]).status_code

    headers = {seat: world.auth(address(seat)) for seat in "ABCD"}
    for done in range(1, 5):
        versions, cards = [game.state(seat)["version"] for seat in "ABCD"], CARDS[done:] + CARDS
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(send, "ABCD", servers * 2, cards, versions)) == [200] * 4
        assert [seat["turns"] for seat in game.state()["seats"]] == [done] * 4
    assert sum(seat["score"] for seat in game.state()["seats"]) == 1 + 2 + 3 + 4
    assert len(game.log()) == 4 * 4 * 2


def test_a_bid_is_changed_on_a_phone(small_world, phone):
    game, an = small_world.new_game("bids", "AB"), Visitor(phone())
    with small_world.listening():
        an.open(links(small_world.deliver()[0])[0])
        for move in ("bid acorn;done", "undo", "undo", "bid dragon;done"):
            an.play(move)
        assert "You can undo it until your time is up" in an.text()
        assert an.fits_the_screen()
    assert [seat["score"] > 0 for seat in game.play("B", "auto")["seats"]] == [True, False]
