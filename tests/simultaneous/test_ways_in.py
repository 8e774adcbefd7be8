"""A simultaneous game through the API, pages, mail and replies."""

from app.records.reading import read_record
from app.records.verifying import verify
from app.service.accounts import personal_data
from app.service.incoming.replies import receive
from tests.mail.replying import reply
from tests.web.at_desk import Master
from tests.web.forms import Page, press, text
from tests.web.seated import by_link
from tests.world import MASTER, address, html, move_links, plain_text


def mails_by_seat(world):
    mails = world.deliver()
    return {seat: mail for seat in "ABC" for mail in mails if address(seat) in mail["To"]}


def table(game, seat):
    return by_link(game, seat).get(f"/games/{game.id}?seat={seat}")


def test_the_state_lists_the_awaited_seats(game):
    game.play("A", "auto")
    assert game.state()["awaited"] == ["B", "C"]


def test_to_move_is_the_caller_s_seat_if_awaited(game):
    game.play("A", "auto")
    assert [game.state(seat)["to_move"] for seat in ("A", "B", "C", None)] == ["B", "B", "C", "B"]


def test_a_rival_s_bid_does_not_make_mine_stale(game):
    version = game.state("B")["version"]
    game.play("A", "bid comet", "undo", "bid dragon", "done")
    assert game.send("B", "bid acorn", "done", version=version).status_code == 200


def test_a_bid_for_an_earlier_round_is_stale(game):
    version = game.state("B")["version"]
    game.pass_turns(3)
    assert game.send("B", "bid comet", version=version).status_code == 409


def test_a_repeated_request_plays_once(game):
    game.play("B", "bid comet")
    for _ in range(2):
        assert game.send("A", "bid dragon", "done", version=0).status_code == 200
    assert game.log() == ["bid comet", "bid dragon", "done"]


def test_a_second_bid_is_told_to_undo_first(game):
    game.play("A", "auto")
    assert "“undo” for each move" in game.send("A", "bid comet").json()["detail"]


def test_drafts_survive_a_restart(game):
    game.play("A", "bid comet", "done")
    game.play("B", "bid dragon")
    states = [game.state(seat) for seat in "ABC"]
    game.world.restart()
    assert [game.state(seat) for seat in "ABC"] == states


def test_every_seat_gets_one_turn_mail_a_round(game):
    for _round in range(2):
        assert [mail["Subject"][:9] for mail in game.world.deliver()] == ["Your turn"] * 3
        game.pass_turns(3)


def test_a_seat_that_has_played_gets_no_late_turn_mail(game):
    game.play("B", "auto")
    assert list(mails_by_seat(game.world)) == ["A", "C"]


def test_a_move_link_outlives_a_rival_s_bid(game):
    mail, bert = mails_by_seat(game.world)["B"], game.world.client()
    game.play("A", "auto")
    press(bert, bert.get(move_links(mail)[-1]), "bid dragon;done")
    assert game.state()["awaited"] == ["C"]


def test_replies_to_the_first_mails_all_count(game):
    mails = mails_by_seat(game.world)
    for seat, card in zip("CAB", ("comet", "acorn", "badger"), strict=True):
        receive(game.world.site, reply(mails[seat], f"bied {card}, klaar"))
    assert [seat["score"] > 0 for seat in game.state()["seats"]] == [False, False, True]


def test_a_receipt_says_who_is_still_awaited(game):
    receive(game.world.site, reply(mails_by_seat(game.world)["A"], "bid comet, done"))
    [receipt] = game.world.deliver()
    assert "Waiting for Bert and Carla, until" in plain_text(receipt)
    assert "An bids comet." in plain_text(receipt)


def test_the_table_says_who_is_still_awaited(game):
    game.play("A", "auto")
    assert "Waiting for Bert and Carla, until" in text(table(game, "A"))
    assert "It is your turn, until" in text(table(game, "C"))


def test_the_table_offers_to_undo_a_handed_in_turn(game):
    game.play("A", "auto")
    assert Page(table(game, "A"), "/moves").moves == ["undo"]


def test_the_summary_tells_every_bid_of_the_last_round(game):
    for seat, card in zip("ABC", ("acorn", "dragon", "comet"), strict=True):
        game.play(seat, f"bid {card}", "done")
    shown = text(table(game, "A"))
    assert "bids dragon; takes the prize." in shown
    assert "bids comet." in shown
    assert shown.count("The prize is") == 1


def test_my_games_waits_for_each_awaited_seat(game):
    game.play("A", "auto")
    homes = [text(game.world.signed_in(address(seat)).get("/")) for seat in "ABC"]
    assert ["Play by" in home for home in homes] == [False, True, True]
    assert "Waiting for B Bert, C Carla" in homes[0]


def test_the_desk_can_nudge_each_awaited_seat(game):
    game.play("A", "auto")
    nudges = [offer for offer in Master(game).offers() if offer.startswith("nudge")]
    assert nudges == ["nudge?seat=B", "nudge?seat=C"]


def test_the_game_master_enters_a_move_for_any_awaited_seat(game):
    by_link(game, "C").post(f"/games/{game.id}/master-moves", data={"allowed": "true"})
    Master(game).rule("move?seat=C", moves="bid comet, done")
    assert game.state()["awaited"] == ["A", "B"]


def test_a_substitute_starts_without_the_sealed_move(game):
    game.play("B", "auto")
    game.rule("person", "B", name="Els", email=address("E"))
    game.world.deliver()
    [welcome] = game.world.smtp.to(address("E"))
    assert "It is your turn" in plain_text(welcome)
    assert game.log()[-1] == "undo"


def test_the_game_master_s_download_does_not_count_hidden_moves(game):
    def numbers():
        data = personal_data.download(game.world.site, game.world.person(MASTER))
        return [ruling["number"] for ruling in data["rulings"]]

    game.play("A", "bid comet", "undo", "bid dragon")
    game.rule("nudge", "B")
    assert numbers() == [None]
    game.finish()
    assert numbers() == [4]


def everything_for(game, email):
    world, client = game.world, game.world.signed_in(email)
    tabs = ("", "/log", "/clocks", "/recap?step=9", "/replay?step=9", "/posts", "/pulse", "/rules")
    answers = [client.get(f"/games/{game.id}{tab}") for tab in tabs] + [client.get("/")]
    answers += [world.api.get(game.path + end, headers=world.auth(email)) for end in ("", "/posts")]
    if email == MASTER:
        answers += [client.get("/desk"), client.get(f"/games/{game.id}/desk")]
    assert [answer.status_code for answer in answers] == [200] * len(answers)
    mails = world.smtp.to(email)
    return " ".join([*(a.text for a in answers), *map(plain_text, mails), *map(html, mails)])


def test_a_sealed_bid_reaches_nobody_else(game):
    for seat, card in zip("ABC", ("acorn", "badger", "badger"), strict=True):
        game.play(seat, f"bid {card}", "done")
    game.play("A", "bid dragon", "done")
    game.rule("nudge", "B")
    game.world.deliver()
    assert "bids dragon" in everything_for(game, address("A"))
    for email in (address("B"), MASTER):
        shown = everything_for(game, email)
        assert "bids dragon" not in shown
        assert "bid: dragon" not in shown
        assert '"bid":"dragon"' not in shown


def test_a_finished_game_verifies(game):
    assert [seat["turns"] for seat in game.finish()["seats"]] == [4] * 3
    record = game.world.api.get(f"{game.path}/record", headers=game.world.auth(MASTER))
    assert verify(read_record(record.content)).turns.over


def test_a_finished_game_has_all_its_pages(game):
    game.finish()
    game.world.deliver()
    assert "Round 4: An, Bert and Carla" in everything_for(game, MASTER)


def test_a_visitor_tries_it_against_the_computer(small_world):
    client = small_world.client()
    page = client.get("/try/bids")
    for card in ("dragon", "comet", "badger", "acorn"):
        page = press(client, page, f"bid {card};done")
    assert "Guest wins." in text(page)


def test_a_plan_is_handed_in_as_the_next_round_starts(game):
    game.play("A", "auto")
    assert game.plan("A", "bied dragon", "klaar").json()["moves"] == ["bid dragon", "done"]
    game.play("B", "auto")
    game.plan("B", "bid acorn", "done")
    assert game.play("C", "auto")["awaited"] == ["B", "C"]
    assert "Your plan was not played" in game.plan_of("B")["outcome"]


def test_a_plan_that_comes_just_as_its_round_starts_is_played(game):
    version = game.play("A", "auto")["version"]
    for seat in "BC":
        game.play(seat, "auto")
    form = {"version": version, "moves": "bid dragon\ndone"}
    game.world.signed_in(address("A")).post(f"/games/{game.id}/plan", data=form)
    assert game.state()["awaited"] == ["B", "C"]
