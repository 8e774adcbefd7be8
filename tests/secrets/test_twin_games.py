"""Two games that differ only in hidden cards give the same pages, JSON, mails, posts and errors."""

import logging
import re
from itertools import groupby

import pytest

from app.checks.cases import Case
from app.checks.outlook import differences
from app.checks.secrecy import first_turns, twins_for
from app.engine.piles import commitment
from app.games import GAMES
from app.service.notices import posts
from tests.channels.posting import connect, posted
from tests.games.contract.subjects import subject
from tests.parts.chat import trusted_chat
from tests.secrets.onlooker import all_but_b
from tests.world import SELF_RUNNING, World


@pytest.fixture
def chat(tmp_path, monkeypatch):
    with trusted_chat(tmp_path, monkeypatch) as server:
        yield server


@pytest.fixture
def small_world(smtp, tmp_path, chat):
    with World(tmp_path, smtp, webhook_hosts=chat.host) as world:
        yield world


def received(world, chat, setup, log):
    """Play a game into its last round, and keep all that others than B get on the way."""
    world.pass_until("2022-03-20T12:00Z")
    game = world.new_game(
        setup.rules.name,
        "ABCDE"[: setup.players],
        setup.secret,
        welcomes=True,
        deadline="2022-03-21T12:00Z",
    )
    onlookers, got = all_but_b(game), {}
    connect(game, chat.url("Discord"))
    onlookers[0].client.post("/profile/ntfy", data={"topic": chat.url("ntfy")})

    def posts():
        found = posted(world, chat)
        assert "/play/" not in str(found)
        # Only the posts to one address have an order.
        own = sorted((post for post in found if game.id in str(post)), key=sorted)
        return {
            f"{'ntfy' if 'topic' in post else 'chat'} {number}": str(post)
            for number, post in enumerate(own)
        }

    def keep(moment, texts):
        for way, text in texts.items():
            text = re.sub(r"/play/[^/]+/turn(\?move=\w+)?", "LINK", text)
            text = text.replace(game.id, "ID").replace(commitment(setup.secret), "COMMITMENT")
            got[moment, way] = text.replace(commitment(setup.secret)[:8], "COMMITMENT")

    for turn, (seat, entries) in enumerate(groupby(log, key=lambda entry: entry.seat)):
        world.deliver()
        game.play(seat, *(entry.move for entry in entries))
        keep(turn, onlookers[0].pages() | posts())
    world.pass_time(hours=25)
    world.sweep()
    keep("last round", posts())
    assert {"chat", "ntfy"} <= {way.split()[0] for _moment, way in got}
    for onlooker in onlookers:
        keep(onlooker.email, onlooker.everything())
    return got


def telling(world, chat, rules):
    """The ways by which others than B can tell two such games apart."""
    players = rules.player_counts[0]
    game = subject(rules)
    start = first_turns(game.playout(Case(rules, players)), players + 3)
    pair = twins_for(game, game.concealed, start, "A")
    with pair.dealing():
        real = received(world, chat, start[0].setup, start[-1].log)
        twin = received(world, chat, pair.twin_setup, pair.twin[-1].log)
    return {way for _moment, way in differences(real, twin)}


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_a_player_the_game_master_and_a_spectator_get_the_same_from_both(
    small_world, chat, caplog, name
):
    assert telling(small_world, chat, GAMES[name]) == set()
    assert [each for each in caplog.records if each.levelno >= logging.WARNING] == []


def test_a_game_that_lets_its_secrets_out_is_caught_on_every_way(small_world, chat, monkeypatch):
    monkeypatch.setattr(
        "app.engine.match.Match.events_for",
        lambda match, viewer, first=0, last=None, **_closed: [
            event.seen_by(None, told.entry, cards_open=True)
            for told in match.told_between(viewer, first, match.length if last is None else last)
            for event in told.events
        ],
    )
    monkeypatch.setattr("app.engine.rules.Viewpoint.sees_cards_of", lambda *_anyone: True)
    monkeypatch.setattr(
        "app.engine.match.Match.events_by_version",
        lambda match, viewer: [(event.entry, event) for event in match.events_for(viewer)],
    )
    # A summary and a post name no card in a hand, so they are made to.
    rules = next(iter(GAMES.values()))
    monkeypatch.setattr(rules, "summarise_turn", lambda turn, _reader: [str(turn.events)])
    for post in (posts.your_turn, posts.game_turn):
        monkeypatch.setattr(post, "word", lambda _notice, seen: [str(seen.seat_view.view)[:1500]])
    ways = {way.split()[0] for way in telling(small_world, chat, rules)}
    assert ways == {
        "table",
        "state",
        "API",
        "mail",
        "form",
        "log",
        "replay",
        "recap",
        "plan",
        "posts",
        "chat",
        "ntfy",
    }
