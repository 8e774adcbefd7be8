from datetime import timedelta

import pytest

from app.engine.refusals import Refusal
from app.games.evolution.cards import TITLES
from app.service.refusals import BadFields, Conflict, NotAllowed, TooOften
from app.service.table import own_seat
from app.service.table.archive import fault_in
from app.service.visitors import Visitor
from tests.web.forms import text
from tests.world import MASTER, address, html, links, plain_text


def recipients(mails):
    return sorted(mail["To"].addresses[0].addr_spec for mail in mails)


def hand(game, seat):
    return game.state(seat)["view"]["players"]["ABCD".index(seat)]["hand"]


def let_master_move(game, seat):
    visitor = Visitor(game.world.person(address(seat)))
    own_seat.let_master_move(game.world.site, game.id, visitor, True)


def test_a_game_with_a_time_out_a_substitute_and_a_moved_deadline_replays_a_year_later(world):
    game = world.new_game(seats="AB", deadline="over 50 uur")
    world.wait(hours=48)
    game.rule("computer", "B")
    game.rule("deadline", when=world.clock() + timedelta(hours=5))
    world.let_computer_play()
    world.wait(hours=4)
    assert not game.play("A", "eat")["last_round"]
    world.wait(hours=1)
    game.play("A", "auto")
    world.let_computer_play()
    state = game.state()
    assert state["result"] and {"timeout", "replaced", "deadline_moved"} <= set(game.log())
    world.be_down(days=365)
    world.sweep()
    assert game.state() == state
    with world.site.database.read() as tx:
        assert fault_in(tx, game.id) is None


def test_a_ruling_needs_the_games_own_master_and_a_reason_and_is_made_once(small_world):
    game = small_world.new_game()
    with pytest.raises(NotAllowed):
        game.rule("cancel", by=address("A"))
    with pytest.raises(BadFields, match="reason"):
        game.rule("nudge", "A", reason=" \u200b")
    game.rule("nudge", "A", request="form")
    game.rule("nudge", "A", request="form")
    assert game.log() == ["nudged"]
    with pytest.raises(TooOften):
        for _ in range(3):
            game.rule("nudge", "A")


def test_a_called_last_round_is_finished_and_cannot_be_taken_back(small_world):
    game = small_world.new_game()
    game.pass_turns(1)
    game.rule("last-round")
    with pytest.raises(Conflict):
        game.rule("no-deadline")
    assert [seat["turns"] for seat in game.finish()["seats"]] == [1, 1, 1, 1]


def test_a_cancelled_game_has_no_result_no_clock_and_no_open_cards(small_world):
    game = small_world.new_game()
    game.rule("cancel")
    small_world.pass_time(days=9)
    small_world.sweep()
    state = game.state()
    assert (state["status"], state["to_move"], state["result"]) == ("cancelled", None, None)
    assert [player["hand"] for player in state["view"]["players"]] == [None] * 4
    assert (game.send("A", "auto").status_code, game.log()) == (409, ["cancelled"])
    assert ["cancelled" in mail["Subject"] for mail in small_world.deliver()] == [True] * 4


def test_a_substitute_inherits_no_link_and_no_missed_turn_and_everyone_is_told(world):
    game = world.new_game(seats="AB")
    old_link = links(world.deliver()[0])[0]
    world.pass_time(hours=48)
    world.sweep()
    game.pass_turns(1)
    world.pass_time(hours=47)
    game.rule("person", "A", name="Els", email=address("E"))
    mails = world.deliver()
    assert recipients(mails) == [address(seat) for seat in "ABE"]
    [farewell] = [mail for mail in mails if address("A") in mail["To"]]
    assert ("no longer have a seat" in plain_text(farewell), links(farewell)) == (True, [])
    assert (world.client().get(old_link).status_code, game.state("A")["you"]) == (403, None)
    assert "An ran out of time" in text(world.client().get(f"/games/{game.id}/log"))
    for to_move in "AB":
        world.pass_time(hours=47)
        world.sweep()
        assert (game.state()["to_move"], game.state()["computer"]) == (to_move, {})


def test_a_page_that_renews_itself_uses_its_link_too(small_world):
    game = small_world.new_game()
    game.rule("address", "A", email=address("E"))
    small_world.deliver()
    [turn] = small_world.smtp.to(address("E"))
    small_world.client(headers={"Turnpost-Unasked": "1"}).get(links(turn)[0])
    with pytest.raises(Conflict, match="link has been used"):
        game.rule("address", "A", email=address("A"))


def test_a_corrected_address_changes_the_seat_and_gets_no_card_until_its_link_is_used(small_world):
    game = small_world.new_game()
    small_world.deliver()
    game.rule("address", "A", email=address("E"))
    assert small_world.sql("SELECT 1 FROM people WHERE email = :old", old=address("A"))
    mails = small_world.deliver()
    assert recipients(mails) == [*map(address, "ABCDE")]
    [turn] = [mail for mail in mails if address("E") in mail["To"]]
    assert "Open the link to see your cards" in plain_text(turn)
    assert sum("had been mailed to the old address" in plain_text(mail) for mail in mails) == 5
    for title in TITLES.values():
        assert str(title) not in (plain_text(turn) + html(turn)).lower()
    assert "your turn" in text(small_world.client().get(links(turn)[0]))
    with pytest.raises(Conflict, match="link has been used"):
        game.rule("address", "A", email=address("A"))


@pytest.mark.parametrize("email", [MASTER, address("B")])
def test_a_correction_cannot_lead_to_the_game_master_or_another_player(small_world, email):
    game = small_world.new_game()
    with pytest.raises(Refusal):
        game.rule("address", "A", email=email)
    assert game.log() == []


def test_a_move_is_entered_only_for_a_seat_that_allows_it_and_only_for_that_turn(small_world):
    game = small_world.new_game(seats="AB")
    with pytest.raises(Conflict, match="not allowed"):
        game.rule("move", "A", round=1, moves="auto")
    let_master_move(game, "A")
    let_master_move(game, "B")
    card = hand(game, "A")[0]
    game.rule("move", "A", round=1, moves=f"Grow a1 {card},\nauto")
    with pytest.raises(Conflict, match="moved on"):
        game.rule("move", "B", round=0, moves="auto")
    assert game.log()[:2] == ["move_entered", f"grow A1 {card}"]
    log = text(small_world.signed_in(MASTER).get(f"/games/{game.id}/log"))
    assert "A move for An was entered by the game master. Reason: “Asked on the forum”" in log
    assert str(TITLES[card]) not in log


def test_trying_a_card_for_a_player_is_logged_whether_or_not_they_hold_it(small_world):
    game = small_world.new_game()
    let_master_move(game, "A")
    held = hand(game, "A")[0]
    lacking = next(card for card in TITLES if card not in hand(game, "A"))
    for typed in (f"species {lacking}", f"species {held}, end"):
        with pytest.raises(Refusal, match="could give a secret away"):
            game.rule("move", "A", round=1, moves=typed)
    with pytest.raises(BadFields):
        game.rule("move", "A", round=1, moves=f"species {held}, undo")
    assert game.log() == ["move_refused", "move_refused"]
