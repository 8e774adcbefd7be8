"""The example's rules, and its replies."""

import ast
from pathlib import Path

import pytest

from app.computer.thinking import MoveRequest, think
from app.engine.entries import Played
from app.engine.match import Match
from app.engine.position import Setup
from app.service.incoming.replies import receive
from goofspiel import rules as rules_module
from tests.kinds.playing import shown
from tests.mail.replying import reply
from tests.world import plain_text

pytestmark = pytest.mark.usefixtures("goofspiel")


@pytest.fixture
def game(reply_world):
    return reply_world.new_game("goofspiel", "ABC", language="nl")


def bid(game, *cards):
    for seat, card in zip("ABC", cards, strict=False):
        state = game.play(seat, f"bid {card}")
    return state


def scores(state):
    return [seat["score"] for seat in state["seats"]]


def test_the_highest_bid_scores_the_prize(game):
    prize = game.state()["view"]["prize"]
    assert scores(bid(game, 3, 9, 3)) == [0, prize, 0]


def test_a_shared_highest_bid_scores_nothing(game):
    assert scores(bid(game, 9, 9, 3)) == [0, 0, 0]


def test_a_card_is_bid_once(game):
    bid(game, 3, 9, 3)
    assert "no 3. You hold 1, 2, 4" in game.send("A", "bid 3").json()["detail"]


def test_the_last_card_is_bid_by_itself(small_world):
    game = small_world.new_game("goofspiel", "AB", options={"cards": 3})
    bid(game, 1, 2)
    state = bid(game, 2, 3)
    last = state["view"]["rounds"][-1]
    assert (state["status"], last["bids"]) == ("finished", {"A": 3, "B": 1})
    assert scores(state) == [last["prize"], 6 - last["prize"]]


def test_the_deadline_ends_it_with_its_round(small_world):
    game = small_world.new_game("goofspiel", "AB", options={"cards": 3}, deadline="in 1 hour")
    bid(game, 1, 2)
    small_world.run(hours=2)
    state = bid(game, 2, 3)
    assert (state["status"], len(state["view"]["rounds"])) == ("finished", 2)


@pytest.mark.parametrize(
    "text", ["bied 7", "Bid 7.", "7", "ik bied de 7", "Hoi,\n\nIk bied een 7!\n\nGroetjes,\nAn"]
)
def test_a_reply_bids(game, text):
    receive(game.world.site, reply(game.world.mails_to("A")[0], text))
    assert game.log() == ["bid 7"]


@pytest.mark.parametrize("text", ["ik bied niet de 7", "7 of 8", "bied 14", "0475 12 34 56"])
def test_a_doubtful_reply_is_only_answered(game, text):
    receive(game.world.site, reply(game.world.mails_to("A")[0], text))
    [receipt] = game.world.mails_to("A")
    assert (game.log(), "bied 7" in plain_text(receipt)) == ([], True)


def test_easy_beats_the_cautious_turn(goofspiel):
    wins = 0
    for number in range(20):
        match = Match.start(Setup(goofspiel, 2, {}, bytes([number]) * 32))
        while not match.turns.over:
            [move] = think(MoveRequest.for_seat(match, "A", "easy"))
            cautious = goofspiel.cautious_move(match.position_for("B").view("B"))
            match = match.append(Played("A", move)).append(Played("B", str(cautious)))
        wins += match.sealed.score("A") > match.sealed.score("B")
    assert wins >= 18


def test_it_imports_only_the_kit():
    nodes = [
        node
        for path in Path(rules_module.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    ]
    names = [f"{n.module}.{a.name}" for n in nodes if type(n) is ast.ImportFrom for a in n.names]
    assert {name.split(".")[1] for name in names if name.startswith("app.")} == {"game_kit"}


def test_the_summary_names_the_prize(game):
    prize = game.state()["view"]["prize"]
    game.world.deliver()
    bid(game, 3, 9, 4)
    mail = plain_text(game.world.mails_to("A")[-1])
    assert f"won prijs {prize} met 9.\nCarla +0 bood 4 op prijs {prize}." in mail


def test_mail_and_help_ask_for_notation(game):
    [turn] = game.world.mails_to("A")
    receive(game.world.site, reply(turn, "help"))
    for mail in (turn, *game.world.mails_to("A")):
        assert "in de notatie van het spel" in plain_text(mail)
        assert "eigen woorden" not in plain_text(mail)


def test_only_the_last_bidder_is_warned(game):
    warning = "Jij biedt als laatste"
    assert warning not in shown(game, "C")
    bid(game, 3, 9)
    assert warning in shown(game, "C")
