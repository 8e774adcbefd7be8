"""Taking turns back: by a ruling, or because the table agrees."""

import pytest

from app.records.format import Record
from app.records.verifying import verify
from app.service.incoming.replies import receive
from app.service.refusals import BadFields, Conflict
from app.service.starting.new_games import Guest
from app.service.table import own_seat, take_backs
from app.service.table.play import play
from app.service.visitors import Visitor
from tests.leagues.club import Club
from tests.mail.replying import reply
from tests.service.test_plans import A_STARTS
from tests.web.at_desk import Master
from tests.web.forms import Page, text
from tests.web.seated import by_link
from tests.world import MASTER, NAMES, address, links, move_links, plain_text

PLAYING_MASTER = [Guest("An", address("A")), Guest("Bert", address("B")), Guest("Max", MASTER)]


def ask(game, seat):
    take_backs.ask(game.world.site, game.id, game.visitor(seat), game.state(seat)["version"])


def answer(game, seat, agrees=True, version=None):
    version = game.state(seat)["version"] if version is None else version
    take_backs.answer(game.world.site, game.id, game.visitor(seat), version, agrees=agrees)


def turns(game):
    return [seat["turns"] for seat in game.state()["seats"]]


@pytest.fixture
def game(reply_world):
    """An has played her first turn, and asked for it back."""
    game = reply_world.new_game(seats="ABC")
    game.play("A", "auto")
    reply_world.deliver()
    ask(game, "A")
    return game


@pytest.mark.parametrize("name", ["evolution", "dam"])
@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_rewind_brings_back_the_table_and_the_deck(world, name, count):
    game, views = world.new_game(name, "ABC"), []
    for _ in range(6):
        views.append([game.state(seat)["view"] for seat in "ABC"])
        game.pass_turns(1)
    later = game.state("A")["view"]
    game.rule("rewind", turns=count)
    world.restart()
    assert [game.state(seat)["view"] for seat in "ABC"] == views[-count]
    game.pass_turns(count)
    assert game.state("A")["view"] == later


def test_the_log_gains_an_entry_and_everyone_is_told(small_world):
    game = small_world.new_game(seats="ABC")
    log = game.play("A", "auto") and game.log()
    small_world.deliver()
    game.rule("rewind", reason="A slip")
    assert game.log() == [*log, "rewound"]
    told = [mail for mail in small_world.deliver() if "taken back" in mail["Subject"]]
    assert len(told) == 3
    for words in ("A slip", "An’s turn in round 1", "Bert has seen cards that were drawn"):
        assert all(words in plain_text(mail) for mail in told)
    page = text(small_world.client().get(f"/games/{game.id}/log"))
    assert "An feeds A1" in page.partition("What was taken back")[2]


def test_nothing_from_the_undone_turn_plays_when_its_number_comes_again(reply_world):
    game = reply_world.new_game(seats="AB")
    for seat in "AB":
        [mail] = reply_world.mails_to(seat)
        version = game.state(seat)["version"]
        game.play(seat, "auto")
    game.rule("rewind")
    log, client = game.log(), reply_world.client()
    assert "for an earlier moment" in text(client.get(move_links(mail)[0]))
    receive(reply_world.site, reply(mail, "eat"))
    statuses = [game.send("B", move, version=version).status_code for move in ("auto", "eat")]
    assert (statuses, game.log(), game.state()["to_move"]) == ([409, 409], log, "B")


def test_a_desk_form_from_the_undone_turn_plays_nothing(small_world):
    game = small_world.new_game(seats="AB")
    small_world.sql("UPDATE seats SET master_may_move = true")
    game.pass_turns(1)
    game.rule("rewind")
    with pytest.raises(Conflict):
        game.rule("move", "A", moves="auto", round=1, version=0)


def test_an_unsent_mail_of_the_undone_turn_does_not_come_twice(small_world):
    game = small_world.new_game(seats="AB")
    game.pass_turns(1)
    game.rule("rewind")
    game.pass_turns(1)
    assert sum("Your turn" in mail["Subject"] for mail in small_world.mails_to("B")) == 1


def test_the_seat_gets_a_whole_turn_again(small_world):
    game = small_world.new_game()
    small_world.wait(hours=40)
    game.pass_turns(1)
    game.rule("rewind")
    assert game.state()["turn_due"] == "2022-03-24T04:00:00Z"


def test_a_time_out_that_is_taken_back_is_no_missed_turn(small_world):
    game = small_world.new_game(seats="AB", missed_limit=1)
    small_world.run(hours=48)
    game.rule("rewind")
    assert game.state()["computer"] == {}
    game.play("A", "auto")
    assert "ran out of time" not in text(by_link(game, "A").get(f"/games/{game.id}"))


def test_record_and_replay_follow_a_rewind(world):
    game = world.new_game(seats="AB", round_limit=2)
    game.pass_turns(3)
    game.rule("rewind", turns=2)
    game.finish()
    record = world.api.get(f"{game.path}/record", headers=world.auth(MASTER)).json()
    assert verify(Record.model_validate(record)).turns.finished == 4
    plain = world.new_game(seats="AB", round_limit=2)
    plain.finish()
    steps = [world.client().get(f"/games/{each.id}/replay?step=99") for each in (game, plain)]
    assert len({page.text.partition("<progress")[2][:30] for page in steps}) == 1


def test_a_game_whose_cards_are_open_is_not_rewound(small_world):
    game = small_world.new_game(seats="AB", round_limit=1)
    game.finish()
    with pytest.raises(Conflict, match="over"):
        game.rule("rewind")
    with pytest.raises(Conflict, match="over"):
        ask(game, "B")


def test_more_turns_than_were_played_are_refused(small_world):
    game = small_world.new_game()
    game.pass_turns(2)
    with pytest.raises(BadFields, match="Only 2 turns"):
        game.rule("rewind", turns=3)


def test_the_round_of_the_deadline_stays_the_last(small_world):
    game = small_world.new_game(seats="AB", deadline="over 1 uur")
    game.pass_turns(2)
    small_world.run(hours=1)
    game.rule("rewind", turns=2)
    small_world.run(hours=1)
    assert not game.state()["last_round"]
    game.finish()
    assert turns(game) == [2, 2]


def test_the_desk_says_who_has_seen_cards_before_it_rewinds(small_world):
    game = small_world.new_game(seats="ABC")
    game.pass_turns(2)
    master = Master(game)
    form = master.form("rewind")
    assert "Carla has seen cards" in text(form)
    form = master.send(form, turns="2", reason="Why not")
    assert ("Bert and Carla have seen cards" in text(form), turns(game)) == (True, [1, 1, 0])
    for _ in range(2):
        master.send(form)
    assert (turns(game), game.log().count("rewound")) == ([0, 0, 0], 1)


def test_the_desk_does_not_rewind_a_turn_that_it_has_not_shown(small_world):
    game = small_world.new_game(seats="ABC")
    game.pass_turns(1)
    master = Master(game)
    form = master.form("rewind")
    game.pass_turns(1)
    again = master.send(form, reason="Why not")
    assert (again.status_code, "Bert’s turn in round 1" in text(again)) == (409, True)


def test_a_game_master_who_plays_needs_the_table(small_world):
    game = small_world.new_game(players=PLAYING_MASTER)
    game.pass_turns(1)
    game.rule("rewind")
    answer(game, "A")
    assert turns(game) == [1, 0, 0]
    answer(game, "B")
    assert turns(game) == [0, 0, 0]


def test_giving_ones_seat_away_does_not_let_one_rewind_alone(small_world):
    game = small_world.new_game(players=PLAYING_MASTER)
    game.pass_turns(1)
    game.rule("computer", "C")
    game.rule("rewind")
    assert game.log()[-1] == "take_back_asked"


def test_a_game_master_who_plays_only_computers_cannot_rewind(small_world):
    game = small_world.new_game(players=[Guest(computer="easy"), Guest("Max", MASTER)])
    small_world.let_computer_play()
    with pytest.raises(Conflict, match="nobody to agree"):
        game.rule("rewind")


def test_the_table_is_told_beforehand_who_has_seen_cards(game):
    mails = game.world.deliver()
    assert [mail["To"].addresses[0].display_name for mail in mails] == ["Bert", "Carla"]
    assert all("Bert has seen cards that were drawn" in plain_text(mail) for mail in mails)


def test_it_happens_when_all_agree_by_mail_or_page(game):
    to_bert, to_carla = game.world.deliver()
    receive(game.world.site, reply(to_bert, "Geen probleem!"))
    assert "waits for Carla" in plain_text(game.world.deliver()[0])
    carla = game.world.client()
    form = Page(carla.get(links(to_carla)[0]), "/answer")
    assert turns(game) == [1, 0, 0]
    carla.post(form.action, data=form.fields | {"agrees": "yes"})
    assert (turns(game), game.state()["to_move"]) == ([0, 0, 0], "A")


def test_one_no_ends_the_request_for_good(game):
    receive(game.world.site, reply(game.world.deliver()[1], "Nee, sorry"))
    assert "Carla said no" in game.world.mails_to("A")[0]["Subject"]
    with pytest.raises(Conflict, match="once"):
        ask(game, "A")


def test_an_unclear_answer_is_asked_about(game):
    receive(game.world.site, reply(game.world.deliver()[0], "Ja, maar alleen als ik ook mag"))
    [receipt] = game.world.deliver()
    assert "just “yes” or “no”" in plain_text(receipt)
    receive(game.world.site, reply(receipt, "ja"))
    assert "You have agreed" in plain_text(game.world.deliver()[0])


def test_a_yes_to_another_mail_does_not_agree(game):
    receive(game.world.site, reply(game.world.smtp.to(address("B"))[-1], "ja"))
    answer(game, "C")
    assert turns(game) == [1, 0, 0]


def test_a_request_lapses_when_the_next_turn_is_finished(game):
    answer(game, "C")
    game.play("B", "auto")
    assert "has lapsed" in game.world.mails_to("A")[0]["Subject"]
    for attempt in (lambda: answer(game, "B"), lambda: ask(game, "A")):
        with pytest.raises(Conflict):
            attempt()


def test_a_yes_to_an_earlier_request_does_not_count(game):
    old = game.world.deliver()[1]
    game.play("B", "auto")
    ask(game, "B")
    answer(game, "A")
    receive(game.world.site, reply(old, "ja"))
    assert turns(game) == [1, 1, 0]


def test_a_request_lapses_when_a_seat_changes_hands(game):
    game.rule("person", "C", name="Els", email=address("E"))
    assert game.log()[-1] == "take_back_lapsed"


def test_those_who_agreed_are_asked_again_if_more_cards_are_seen(small_world):
    game = small_world.new_game("dam", "ABC")
    first = game.state()["to_move"]
    second = game.play(first, "end")["to_move"]
    [third] = set("ABC") - {first, second}
    ask(game, first)
    version = game.state(third)["version"]
    answer(game, third)
    game.play(second, "draw")
    answer(game, second)
    assert f"{NAMES[second]} has seen" in plain_text(small_world.mails_to(third)[-1])
    with pytest.raises(take_backs.OutOfDate):
        answer(game, third, version=version)
    answer(game, third)
    assert game.state()["to_move"] == first


def test_turns_that_followed_by_themselves_go_back_too(small_world):
    players = [Guest("An", address("A")), Guest(computer="easy"), Guest("Carla", address("C"))]
    game = small_world.new_game(players=players)
    game.play("A", "auto")
    small_world.let_computer_play()
    ask(game, "A")
    answer(game, "C")
    assert turns(game) == [0, 0, 0]


def test_against_computers_nobody_has_to_agree_unless_it_counts(small_world):
    players, league = [Guest("An", address("A")), Guest(computer="easy")], Club(small_world, []).id
    free, counted = (small_world.new_game(players=players, league_id=id) for id in (None, league))
    for game in (free, counted):
        game.play("A", "auto")
    ask(free, "A")
    with pytest.raises(Conflict, match="league"):
        ask(counted, "A")
    assert (turns(free), turns(counted)) == ([0, 0], [1, 0])


def test_seating_the_voters_anew_does_not_count_as_their_yes(small_world):
    game = small_world.new_game(players=PLAYING_MASTER)
    game.pass_turns(1)
    game.rule("rewind")
    master = Visitor(small_world.person(MASTER))
    take_backs.answer(small_world.site, game.id, master, game.state()["version"], agrees=True)
    game.rule("person", "A", name="An", email=address("A"))
    assert (game.log()[-1], turns(game)) == ("take_back_lapsed", [1, 0, 0])


def test_a_player_whom_the_game_master_marks_away_keeps_their_vote(small_world):
    game = small_world.new_game(players=PLAYING_MASTER)
    game.pass_turns(1)
    game.rule("away", "A", when="morgen", meanwhile="computer")
    game.rule("rewind")
    answer(game, "B")
    answer(game, "A", agrees=False)
    assert (game.log()[-1], turns(game)) == ("take_back_refused", [1, 0, 0])


def test_giving_the_opponent_to_the_computer_does_not_let_one_rewind_alone(small_world):
    game = small_world.new_game(players=[Guest("An", address("A")), Guest("Max", MASTER)])
    game.pass_turns(1)
    master = Visitor(small_world.person(MASTER))
    play(small_world.site, game.id, master, game.state()["version"], ["auto"])
    game.rule("computer", "A")
    with pytest.raises(Conflict, match="nobody to agree"):
        take_backs.ask(small_world.site, game.id, master, game.state()["version"])


def test_a_time_out_is_forgiven_by_the_rewind_that_reaches_it(small_world):
    game = small_world.new_game(seats="ABC")
    small_world.run(hours=48)
    game.pass_turns(1)
    missed = []
    for _ in range(2):
        game.rule("rewind")
        missed += small_world.sql("SELECT sum(missed) FROM seats")
    assert missed == [(1,), (0,)]
    stands, _, undone = text(small_world.client().get(f"/games/{game.id}/log")).partition(
        "What was"
    )
    assert ("ran out of time" in stands, "ran out of time" in undone) == (False, True)


def test_only_mail_about_what_is_undone_is_dropped(small_world):
    game = small_world.new_game(seats="AB", round_limit=2)
    game.plan("B", "auto")
    game.pass_turns(2)
    game.rule("rewind")
    assert sum("plan was played" in mail["Subject"] for mail in small_world.deliver()) == 1
    game = small_world.new_game(seats="AB", round_limit=2)
    game.plan("B", "auto")
    game.pass_turns(1)
    game.rule("rewind")
    subjects = [mail["Subject"] for mail in small_world.deliver()]
    assert not [each for each in subjects if "plan was played" in each or "Last round" in each]


def test_a_no_to_an_earlier_request_does_not_withdraw_ones_own(game):
    old = game.world.deliver()[0]
    game.play("B", "auto")
    ask(game, "B")
    receive(game.world.site, reply(old, "nee"))
    assert game.log()[-1] == "take_back_asked"


def test_a_yes_can_be_taken_back_by_reply(game):
    receive(game.world.site, reply(game.world.deliver()[0], "ja"))
    receive(game.world.site, reply(game.world.deliver()[0], "nee"))
    assert game.log()[-1] == "take_back_refused"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("eat", "Played:"),
        ("Nee. Eten en klaar", "No move is played"),
        ("Ok, eten en klaar", "No move is played"),
    ],
)
def test_moves_in_reply_to_the_request_are_not_passed_over(game, words, said):
    receive(game.world.site, reply(game.world.deliver()[0], words))
    assert any(said in plain_text(mail) for mail in game.world.mails_to("B"))


@pytest.mark.parametrize("words", ["terug", "Mag ik mijn beurt terug?", "Ask for my turn back"])
def test_a_turn_is_asked_back_by_reply(reply_world, words):
    game = reply_world.new_game(seats="AB")
    receive(reply_world.site, reply(reply_world.deliver()[0], "auto"))
    receive(reply_world.site, reply(reply_world.mails_to("A")[0], words))
    [offer] = reply_world.mails_to("A")
    assert ("Bert has seen cards" in plain_text(offer), game.log()[-1]) == (True, "end")
    receive(reply_world.site, reply(offer, "ja"))
    assert game.log()[-1] == "take_back_asked"


def test_a_turn_that_comes_back_during_an_absence_waits_for_its_player(game):
    own_seat.go_away(game.world.site, game.id, game.visitor("A"), "2 april")
    for seat in "BC":
        answer(game, seat)
    state = game.state()
    assert (state["computer"], list(state["away_until"]), state["to_move"]) == ({}, ["A"], "A")


@pytest.mark.parametrize(
    "more", ["Take-back", "Ik ben terug", "Schrap mijn plan", "Ik ben op vakantie tot 2 april"]
)
def test_a_vote_counts_beside_another_request(game, more):
    receive(game.world.site, reply(game.world.deliver()[0], f"Ja. {more}"))
    answer(game, "C")
    assert (turns(game), game.state()["computer"]) == ([0, 0, 0], {})


@pytest.fixture
def dam(reply_world):
    """An has asked for her turn back in Dam, where "take" is a move. Bert is on turn."""
    game = reply_world.new_game("dam", "ABC", A_STARTS)
    game.play("A", "end")
    reply_world.deliver()
    ask(game, "A")
    return game


@pytest.mark.parametrize("words", ["Ja, neem maar", "Ok, pass", "Natuurlijk, neem maar"])
def test_a_late_answer_is_not_played_as_a_move(dam, words):
    [request] = dam.world.mails_to("B")
    answer(dam, "C", agrees=False)
    dam.world.deliver()
    log = dam.log()
    receive(dam.world.site, reply(request, words))
    [said] = map(plain_text, dam.world.mails_to("B"))
    assert ("no longer open" in said, "No move is played" in said, dam.log()) == (True, True, log)


@pytest.mark.parametrize(
    ("words", "said"),
    [("Geen probleem, neem maar", "just “yes” or “no”"), ("Neem maar", "Did you")],
)
def test_words_that_may_be_a_vote_play_nothing(dam, words, said):
    receive(dam.world.site, reply(dam.world.mails_to("B")[0], words))
    assert said in plain_text(dam.world.mails_to("B")[0])
    assert dam.log()[-1] == "take_back_asked"


def test_an_unclear_answer_is_asked_about_before_an_absence(game):
    words = "Ja, als het moet. Ik ben op vakantie tot 2 april"
    receive(game.world.site, reply(game.world.deliver()[1], words))
    [receipt] = game.world.deliver()
    said = plain_text(receipt)
    assert ("Shall the computer" in said, "absence has not been set" in said) == (False, True)
    receive(game.world.site, reply(receipt, "ja"))
    answer(game, "B")
    assert (turns(game), game.state()["computer"]) == ([0, 0, 0], {})


def test_a_yes_after_a_counted_vote_is_for_the_absence(game):
    receive(game.world.site, reply(game.world.deliver()[1], "Ja. Ik ben op vakantie tot 2 april"))
    receive(game.world.site, reply(game.world.deliver()[0], "ja"))
    assert list(game.state()["computer"]) == ["C"]


@pytest.mark.parametrize(
    ("offered", "said"),
    [
        ("Take-back", "The others have been asked"),
        ("I am away until 2 April", "in reply to the earlier mail"),
    ],
)
def test_a_yes_beside_asking_a_turn_back_is_not_passed_over(reply_world, offered, said):
    reply_world.new_game(seats="AB")
    for words in ("auto", offered, "Yes. Take-back"):
        receive(reply_world.site, reply(reply_world.mails_to("A")[0], words))
    assert any(said in plain_text(mail) for mail in reply_world.mails_to("A"))
