"""Two games that differ only in hidden cards give the same pages, JSON, mails and errors."""

import re
from itertools import groupby

import pytest

from app.engine.piles import commitment
from app.games import GAMES
from tests.games.contract.outlook import differences
from tests.games.contract.playouts import Case
from tests.games.contract.twins import twins
from tests.secrets.onlooker import all_but_b, logged


def received(world, setup, log):
    """Play a game into its last round, and keep all that others than B get on the way."""
    world.pass_until("2022-03-20T12:00Z")
    game = world.new_game(
        setup.rules.name, "ABCDE"[: setup.players], setup.secret, deadline="2022-03-21T12:00Z"
    )
    onlookers, got = all_but_b(game), {}

    def keep(moment, texts):
        for way, text in texts.items():
            text = re.sub(r"/play/[^/]+/turn(\?move=\w+)?", "LINK", text)
            text = text.replace(game.id, "ID").replace(commitment(setup.secret), "COMMITMENT")
            got[moment, way] = text.replace(commitment(setup.secret)[:8], "COMMITMENT")

    for turn, (seat, entries) in enumerate(groupby(log, key=lambda entry: entry.seat)):
        world.deliver()
        game.play(seat, *(entry.move for entry in entries))
        keep(turn, onlookers[0].pages())
    world.pass_time(hours=25)
    world.sweep()
    for onlooker in onlookers:
        keep(onlooker.email, onlooker.everything())
    return got


def telling(world, rules):
    """The ways by which others than B can tell two such games apart."""
    players = rules.player_counts[0]
    pair = twins(Case(rules, players), "A", players + 3)
    with pair.dealing():
        real = received(world, pair.setup, pair.log)
        twin = received(world, pair.twin_setup, pair.twin_log)
    return {way for _moment, way in differences(real, twin)}


@pytest.mark.parametrize("name", GAMES)
def test_a_player_the_game_master_and_a_spectator_get_the_same_from_both(small_world, caplog, name):
    assert telling(small_world, GAMES[name]) == set()
    assert logged(caplog) == ""


def test_a_game_that_lets_its_secrets_out_is_caught_on_every_way(small_world, monkeypatch):
    monkeypatch.setattr(
        "app.engine.match.Match.events_for",
        lambda match, _viewer: [
            event.seen_by(None, told.entry, cards_open=True)
            for told in match.history
            for event in told.events
        ],
    )
    monkeypatch.setattr("app.engine.rules.Viewpoint.sees_cards_of", lambda *_anyone: True)
    ways = {way.split()[0] for way in telling(small_world, next(iter(GAMES.values())))}
    assert ways == {"table", "state", "mail", "form", "log", "replay"}
