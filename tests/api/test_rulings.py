"""Rulings through the API, which follows the same declarations as the desk."""

import pytest

from app.service.rulings import RULINGS
from app.service.table import own_seat
from app.service.visitors import Visitor
from tests.web.at_desk import Master
from tests.world import MASTER, address

ANSWERS = {
    "when": "in 3 days",
    "moves": "auto",
    "round": 1,
    "time_seconds": 60,
    "name": "Noor",
    "text": "Capital of Peru?",
    "dice": "2d6",
    "items": ["red", "blue"],
    "email": "noor@example.org",
}
ASKS = {
    "ask": ["text"],
    "reword": ["text"],
    "roll": ["dice"],
    "shuffle": ["items"],
    "pause": ["when"],
    "deadline": ["when"],
    "away": ["when"],
    "more-time": ["time_seconds"],
    "move": ["moves", "round"],
    "address": ["email"],
    "person": ["name", "email"],
}


def rule(game, kind, key=None, by=MASTER, **sent):
    headers = game.world.auth(by) | ({"Idempotency-Key": key} if key else {})
    body = {"kind": kind, "reason": "As agreed", **sent}
    return game.world.api.post(f"{game.path}/rulings", json=body, headers=headers)


@pytest.fixture
def game(small_world):
    return small_world.new_game(seats="AB")


def test_a_ruling_answers_with_the_state(game):
    assert rule(game, "pause", when="in 3 days").json()["status"] == "paused"


def test_a_key_rules_once(game):
    statuses = [rule(game, "nudge", key="one", seat="a").status_code for _ in range(2)]
    assert (statuses, game.log()) == ([200, 200], ["nudged"])


def test_a_used_key_does_not_swallow_another_ruling(game):
    rule(game, "nudge", key="one", seat="A")
    assert rule(game, "cancel", key="one").json()["status"] == "cancelled"


def allow_moves(game):
    own_seat.let_master_move(
        game.world.site, game.id, Visitor(game.world.person(address("A"))), True
    )


def test_moves_for_an_earlier_round_are_not_played(game):
    allow_moves(game)
    game.pass_turns(2)
    log = game.log()
    assert (rule(game, "move", seat="A", round=1, moves="auto").status_code, game.log()) == (
        409,
        log,
    )


def test_a_refused_move_is_refused_again_on_a_retry(game):
    allow_moves(game)
    answers = [rule(game, "move", key="k", seat="A", round=1, moves="auto, end") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [422, 422]
    assert all("Moves played: 1." in answer.json()["detail"] for answer in answers)
    assert game.log().count("move_refused") == 1


def test_a_player_cannot_rule(game):
    assert (rule(game, "cancel", by=address("A")).status_code, game.log()) == (403, [])


@pytest.mark.parametrize(
    ("kind", "sent", "field"),
    [
        ("pause", {}, "when"),
        ("pause", {"when": "ooit"}, "when"),
        ("cancel", {"reason": " "}, "reason"),
        ("cancel", {"seat": "A"}, "seat"),
        ("computer", {"seat": "A", "level": "mad"}, "level"),
        ("nudge", {"seat": ""}, "seat"),
        ("move", {"seat": "A", "moves": "auto"}, "round"),
        ("forfeit", {}, "kind"),
    ],
)
def test_a_mistake_names_its_field(game, kind, sent, field):
    assert list(rule(game, kind, **sent).json()["fields"]) == [field]


@pytest.mark.parametrize("state", ["waiting", "playing", "paused", "last round", "away"])
def test_exactly_what_the_desk_offers_is_accepted(small_world, state):
    offered, accepted = set(), set()
    for kind, ruling in RULINGS.items():
        game = small_world.new_game(seats="AB", wait_for_all=state == "waiting")
        if state == "paused":
            game.rule("pause", when="in 2 days")
        if state == "last round":
            game.rule("last-round")
        if state == "away":
            small_world.api.post(f"{game.path}/seat/away", headers=small_world.auth(address("A")))
        offered = offered or {offer.partition("?seat=A")[0] for offer in Master(game).offers()}
        sent = {name: ANSWERS[name] for name in ASKS.get(kind, ())}
        answer = rule(game, kind, **sent, **({"seat": "A"} if ruling.is_on_seat else {}))
        assert answer.status_code in (200, 409), answer.text
        accepted |= {kind} if answer.is_success else set()
    assert accepted == offered & RULINGS.keys()
