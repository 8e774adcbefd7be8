"""Reading what has happened in a game."""

import random

import pytest

from app.checks.cases import Case
from app.engine.entries import LogEvent, Played
from app.engine.match import Match
from app.games import GAMES
from tests.api.calls import Caller
from tests.simultaneous.bids import Bids
from tests.world import MASTER, address


def events_of(game, email, **query):
    return Caller(game.world, email).all_of(f"/games/{game.id}/events", "events", **query)


def test_a_player_reads_what_the_others_played(small_world):
    game = small_world.new_game("dam", "AB")
    mover = game.state()["to_move"]
    other = "AB".replace(mover, "")
    before = game.state(other)["version"]
    game.play(mover, "draw", "end")
    own, theirs = (events_of(game, address(seat), after=before) for seat in (mover, other))
    assert [(each["entry"], each["seat"]) for each in theirs] == [
        (1, mover),
        (2, mover),
        (2, other),
    ]
    assert own[0]["facts"].keys() > theirs[0]["facts"].keys()
    assert theirs[-1]["text"].startswith("Round 1: ")


def test_the_text_is_in_the_language_asked_for(small_world):
    game, an = small_world.new_game(), Caller(small_world, address("A"))
    answer = an.send("GET", f"/games/{game.id}/events", headers={"Accept-Language": "nl-BE"})
    assert "Ronde 1: de beurt van An." in [each["text"] for each in answer.json()["events"]]


@pytest.mark.parametrize("limit", [1, 2, 7])
def test_pages_add_up_to_the_whole(small_world, limit):
    game = small_world.new_game()
    game.pass_turns(5)
    assert events_of(game, MASTER, limit=limit) == events_of(game, MASTER, limit=500)


def test_a_game_that_waits_shows_nothing_of_the_deal(small_world):
    game = small_world.new_game("dam", "AB", wait_for_all=True)
    game.decide("B", "decline")
    assert [each["kind"] for each in events_of(game, address("A"))] == ["declined"]


def test_a_ruling_does_not_count_a_rivals_hidden_moves(small_world):
    idle, busy = small_world.new_game(), small_world.new_game()
    busy.play("A", "eat", "undo", "eat")
    for game in (idle, busy):
        game.rule("nudge", "A")
    assert events_of(busy, address("B")) == events_of(idle, address("B"))


def test_moves_from_before_a_ruling_come_after_it_once_they_are_final(small_world):
    game = small_world.new_game()
    game.play("A", "species " + game.state("A")["view"]["players"][0]["hand"][0], "eat")
    game.rule("nudge", "A")
    early = events_of(game, address("B"))
    game.play("A", "auto")
    later = events_of(game, address("B"), after=early[-1]["entry"])
    assert early + later == events_of(game, address("B"))
    assert later[0]["seat"] == "A"


@pytest.mark.parametrize("rules", [GAMES["evolution"], GAMES["dam"], Bids()], ids=lambda r: r.name)
def test_whoever_goes_on_from_their_version_misses_no_final_event(rules):
    """Random moves, undos and log events, as a spectator and as each seat."""
    chance = random.Random(1)
    match = Match.start(Case(rules, 3).setup(chance))
    for _ in range(150):
        if match.turns.over:
            break
        seat = chance.choice(match.turns.awaited)
        moves = [*map(str, match.position_for(seat).legal_moves(seat))]
        moves += ["undo"] * bool(match.draft_of(seat).moves)
        entry = LogEvent("nudged") if chance.random() < 0.25 else Played(seat, chance.choice(moves))
        before, match = match, match.append(entry)
        for viewer in (None, *match.turns.seats):
            known, now = before.version_for(viewer), match.events_by_version(viewer)
            assert all(number <= match.version_for(viewer) for number, _event in now)
            assert sorted(event.entry for _number, event in now) == [
                event.entry for event in match.events_for(viewer)
            ]
            earlier = [(number, e.kind, e.entry) for number, e in before.events_by_version(viewer)]
            old = [(number, e.kind, e.entry) for number, e in now if number <= known]
            if before.draft_of(viewer).moves:  # One's own draft can go.
                assert set(old) <= set(earlier)
            else:
                assert old == earlier


def test_the_version_that_was_sent_leads_to_a_turn_that_a_plan_played(small_world):
    game = small_world.new_game()
    game.plan("B", "auto")
    sent = game.state("A")["version"]
    game.play("A", "auto")
    assert "B" in {each["seat"] for each in events_of(game, address("A"), after=sent)}
