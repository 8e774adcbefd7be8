"""Plans, and passing by itself."""

import re
from urllib.parse import unquote

import pytest

from app.games import GAMES
from app.records.format import Record
from app.service.accounts import personal_data
from app.service.incoming.replies import receive
from app.service.table import own_seat
from tests.mail.replying import reply
from tests.secrets.onlooker import Onlooker
from tests.web.at_desk import Master
from tests.web.forms import Page, text
from tests.web.seated import by_link
from tests.world import MASTER, address, links, plain_text

DRAW = re.compile(r"\bdraw\b")  # As a word, since a random id may hold the letters.
A_STARTS = next(
    secret
    for secret in (bytes([n]) * 32 for n in range(99))
    if Record(format=1, game="dam", rules=1, players=list("ABC"), secret=secret.hex(), entries=[])
    .replay()
    .turns.to_move
    == "A"
)


@pytest.fixture
def game(reply_world):
    return reply_world.new_game("dam", "ABC", A_STARTS, welcomes=True)


def test_a_plan_is_played_when_the_turn_comes(world):
    game = world.new_game("dam", "ABC", A_STARTS)
    assert game.plan("B", "Trek", "draw").json()["moves"] == ["draw", "draw"]
    game.plan("C", "end")
    assert game.play("A", "end")["to_move"] == "A"
    assert (game.log(), game.plan_of("B")["moves"]) == (["end", "draw", "draw", "end"], [])
    [receipt] = world.mails_to("B")
    assert receipt["Subject"] == "Your plan was played: Dam, round 1"
    assert "- Bert draws a" in plain_text(receipt)
    assert game.play("A", "end")["to_move"] == "B"


def test_nobody_else_can_tell_that_there_is_a_plan(game):
    onlookers = [Onlooker(game, email) for email in (address("A"), address("C"), MASTER, None)]

    def seen():
        desk = onlookers[2].client.get(f"/games/{game.id}/desk").text
        return desk, [each.everything() for each in onlookers]

    before = game.state("B") and seen() and seen()
    assert game.plan("B", "draw", "take").status_code == 200
    own_seat.let_pass(game.world.site, game.id, game.visitor("B"), True)
    assert seen() == before
    assert not DRAW.search(str(personal_data.download(game.world.site, game.visitor("B").person)))


@pytest.mark.parametrize(
    ("first", "planned", "why"),
    [
        ("take", ["draw", "take"], "the discard pile is empty"),
        ("swap C", ["draw", "swap C"], "Seat C has another swap card"),
        ("swap B", ["swap C", "draw"], "You have another swap card"),
    ],
)
def test_a_plan_that_names_what_has_gone_is_not_played_at_all(game, first, planned, why):
    game.plan("B", *planned)
    game.play("A", first, "end")
    assert (game.log(), game.state()["to_move"]) == ([first, "end"], "B")
    [mail] = game.world.mails_to("B")
    assert mail["Subject"].startswith("Your turn")
    for said in (plain_text(mail), text(by_link(game, "B").get(f"/games/{game.id}"))):
        assert "Your plan was not played" in said
        assert why in said
    assert "plan was" not in text(by_link(game, "C").get(f"/games/{game.id}"))


def test_a_plan_for_a_species_that_has_changed_is_not_played(small_world):
    deck = dict.fromkeys(GAMES["evolution"].options[0].read(None), 0) | {"carnivore": 20, "fat": 20}
    game = small_world.new_game(seats="AB", options={"deck": deck})
    game.play("A", "auto")
    game.play("B", "auto")
    assert game.plan("B", "trait B1 carnivore", "eat", "attack B1 A1").status_code == 200
    card = game.state("A")["view"]["players"][0]["hand"][0]
    game.play("A", f"grow A1 {card}", "auto")
    assert "A1 has another population" in game.plan_of("B")["outcome"]


def test_a_plan_may_use_the_species_that_its_turn_brings(small_world):
    game = small_world.new_game(seats="AB")
    game.plan("B", "eat", "feed B1", "end")
    assert game.play("A", "auto")["round"] == 2


def test_a_plan_cannot_use_a_card_that_is_still_unseen(small_world):
    game = small_world.new_game(seats="AB")
    twin = small_world.new_game(seats="AB")
    twin.play("A", "auto")
    card = twin.state("B")["view"]["players"][1]["hand"][0]
    refused = game.plan("B", f"trait B1 {card}")
    assert (refused.status_code, "Move 1 cannot be planned" in refused.text) == (422, True)


def test_half_a_plan_is_played_and_the_turn_mail_asks_for_the_rest(game):
    game.plan("B", "draw")
    assert game.play("A", "end")["to_move"] == "B"
    assert "Your turn is not over yet" in plain_text(game.world.mails_to("B")[-1])
    assert game.log() == ["end", "draw"]


@pytest.mark.parametrize("how", ["played", "timed out"])
def test_a_late_plan_is_not_kept_for_the_turn_after(game, how):
    bert, version = by_link(game, "B"), game.state("B")["version"]
    form = Page(bert.get(f"/games/{game.id}/plan"), "/plan")
    game.play("A", "end")
    if how == "played":
        game.play("B", "end")
    else:
        game.world.run(hours=48)
        assert game.plan("B", "draw").status_code == 409
    assert game.plan("B", "draw", version=version).status_code == 409
    assert "plan was not kept" in text(bert.post(form.action, data=form.fields | {"moves": "draw"}))
    assert game.plan_of("B")["moves"] == []
    assert game.plan("B", "draw", version=game.state("B")["version"]).status_code == 200


def test_a_plan_goes_with_a_rewind(game):
    game.play("A", "end")
    version = game.state("C")["version"]
    game.plan("C", "end")
    game.rule("rewind")
    assert "Your plan has been dropped" in plain_text(game.world.mails_to("C")[-1])
    assert game.plan("C", "end", version=version).status_code == 409
    assert game.plan_of("C")["moves"] == []


def test_a_plan_goes_with_a_replaced_player(game):
    game.plan("B", "end")
    game.rule("person", "B", name="Els", email=address("E"))
    assert game.play("A", "end")["to_move"] == "B"


def test_a_plan_goes_before_the_stand_in(game):
    game.plan("B", "end")
    game.decide("B", "away")
    assert game.play("A", "end")["computer"] == {"B": "easy"}
    assert game.log() == ["away", "end", "end"]


def test_a_planner_that_fails_does_not_cost_the_previous_move(game, monkeypatch, caplog):
    game.plan("B", "take")
    monkeypatch.setattr(GAMES["dam"].planner, "named_by", lambda *board: {}[board])
    assert game.play("A", "end")["to_move"] == "B"
    assert ("KeyError" in caplog.text, "Table(" in caplog.text) == (True, False)


def tapped(client, page, *moves):
    for move in moves:
        form = Page(page, "/plan")
        assert move in form.moves
        page = client.post(form.action, data=form.fields | {"move": move})
    return page


def test_a_plan_is_tried_on_the_board_and_kept_by_a_button(game):
    bert = by_link(game, "B")
    page = tapped(bert, bert.get(f"/games/{game.id}/plan"), "take", "undo", "draw", "draw")
    assert (game.plan_of("B")["moves"], DRAW.search(unquote(str(page.url)))) == ([], None)
    form = Page(page, "/plan")
    assert "Your plan: draw an animal (2×)." in text(bert.post(form.action, data=form.fields))


def test_a_plan_is_not_kept_if_its_board_was_out_of_date(game):
    carla = by_link(game, "C")
    form = Page(tapped(carla, carla.get(f"/games/{game.id}/plan"), "swap B", "draw"), "/plan")
    game.play("A", "swap B", "end")
    page = carla.post(form.action, data=form.fields)
    assert ("The table has changed" in text(page), game.plan_of("C")["moves"]) == (True, [])
    assert Page(page, "/plan").fields["moves"] == "swap B;draw"


def test_a_plan_that_is_kept_just_as_its_turn_comes_is_played(game):
    bert = by_link(game, "B")
    form = Page(tapped(bert, bert.get(f"/games/{game.id}/plan"), "draw", "draw"), "/plan")
    game.play("A", "end")
    for _ in range(2):
        bert.post(form.action, data=form.fields)
    assert (game.log(), game.plan_of("B")["moves"]) == (["end", "draw", "draw"], [])


def early_reply(game, words):
    [welcome] = game.world.mails_to("B")
    receive(game.world.site, reply(welcome, words))
    return game.world.mails_to("B")[0]


@pytest.mark.parametrize("words", ["Ik trek twee kaarten", "draw, draw"])
def test_an_early_reply_is_offered_as_a_plan(game, words):
    offer = early_reply(game, words)
    assert "Shall this be your plan" in plain_text(offer)
    assert "Not kept yet: draw an animal (2×)" in text(game.world.client().get(links(offer)[0]))
    assert game.plan_of("B")["moves"] == []
    receive(game.world.site, reply(offer, "ja"))
    assert game.plan_of("B")["moves"] == ["draw", "draw"]


def test_a_yes_after_the_turn_has_timed_out_keeps_no_plan(game):
    offer = early_reply(game, "draw, draw")
    game.play("A", "end")
    game.world.run(hours=48)
    receive(game.world.site, reply(offer, "ja"))
    assert "plan was not kept" in "".join(map(plain_text, game.world.mails_to("B")))
    assert game.plan_of("B")["moves"] == []


def test_a_yes_keeps_what_the_offer_named(game):
    offer = early_reply(game, "swap C, draw")
    game.play("A", "swap C", "end")
    receive(game.world.site, reply(offer, "ja"))
    assert "another swap card" in game.plan_of("B")["outcome"]


def test_an_early_reply_that_cannot_be_a_plan_says_why(game):
    assert "cannot be your plan" in plain_text(early_reply(game, "take, take"))


def test_a_turn_with_nothing_to_do_is_passed_for_who_asks(game, monkeypatch):
    by_link(game, "B").post(f"/games/{game.id}/passing", data={"passes": "yes"})
    assert game.play("A", "end")["to_move"] == "B"
    game.pass_turns(2)
    monkeypatch.setattr(GAMES["dam"], "idle_move", lambda _view: "end")
    assert game.play("A", "end")["to_move"] == "C"
    assert game.world.mails_to("B")[-1]["Subject"] == "Passed for you: Dam, round 2"
    game.rule("rewind")
    assert game.state()["to_move"] == "B"


@pytest.mark.parametrize(
    ("words", "stands"), [("Schrap mijn plan", False), ("cancel my plan!", False), ("hmm", True)]
)
def test_a_reply_drops_the_plan_or_says_that_it_stands(game, words, stands):
    game.plan("B", "end")
    said = plain_text(early_reply(game, words))
    assert (bool(game.plan_of("B")["moves"]), "still stands" in said) == (stands, stands)


@pytest.mark.parametrize(
    ("then", "stands"),
    [
        ("nee", False),
        ("Liever niet", False),
        ("Nee, toch niet", False),
        ("Nee, laat maar", False),
        ("Nee, doe maar niet", False),
        ("No, cancel that", False),
        ("Nee, natuurlijk niet", False),
        ("No, I changed my mind", False),
        ("Ok. Drop my plan", False),
        ("No problem", True),
        ("No rush, see you on Sunday", True),
        ("No, don't drop my plan", True),
        ("Nee, laat maar staan", True),
    ],
)
def test_a_no_after_the_yes_drops_the_plan(game, then, stands):
    offer = early_reply(game, "draw, draw")
    for words in ("ja", then):
        receive(game.world.site, reply(offer, words))
    assert bool(game.plan_of("B")["moves"]) == stands


def test_two_requests_in_one_reply_are_both_met(game):
    game.plan("B", "end")
    game.decide("B", "away")
    early_reply(game, "Drop my plan. I am back.")
    assert (game.plan_of("B")["moves"], game.state()["computer"]) == ([], {})


def test_a_yes_counts_beside_dropping_the_plan(game):
    game.plan("B", "end")
    offer = early_reply(game, "I am on holiday until 2 April")
    receive(game.world.site, reply(offer, "Yes. Drop my plan."))
    assert (game.plan_of("B")["moves"], list(game.state()["computer"])) == ([], ["B"])


def test_a_yes_to_a_plan_beside_dropping_one_is_not_passed_over(game):
    game.plan("B", "end")
    receive(game.world.site, reply(early_reply(game, "draw, draw"), "Yes. Drop my plan."))
    assert "Your “yes” did not count" in plain_text(game.world.mails_to("B")[0])
    assert game.plan_of("B")["moves"] == []


def test_the_desk_shows_a_failed_receipt_for_a_whole_turn(game):
    receive(game.world.site, reply(game.world.mails_to("A")[-1], "end"))
    game.world.sql("UPDATE outbox SET state = 'failed', problem = 'Full' WHERE kind = 'receipt'")
    assert "Full" in text(Master(game).desk())


def test_the_desk_does_not_show_mail_about_a_plan(game):
    [welcome], master = game.world.mails_to("B"), Master(game)
    game.state("B")
    before = master.desk().text
    for words in ("draw, draw", "ja"):
        game.world.wait(hours=1)
        receive(game.world.site, reply(welcome, words))
        [welcome] = game.world.mails_to("B")
    assert (game.plan_of("B")["moves"], master.desk().text) == (["draw", "draw"], before)


def test_the_table_warns_of_a_plan_that_no_longer_fits(game):
    game.plan("C", "take", "end")
    game.play("A", "take", "end")
    assert "it would not be played" in text(by_link(game, "C").get(f"/games/{game.id}"))
