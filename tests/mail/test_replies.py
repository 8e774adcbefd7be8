import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.games import GAMES
from app.language import LANGUAGES, Voice
from app.replies import LARGEST_MAIL
from app.service.incoming.replies import receive
from app.service.table import own_seat
from app.service.table.looking import look
from app.service.visitors import SPECTATOR, Visitor
from tests.games.dam.tables import table
from tests.mail.replying import bounce, moves_offered, reply
from tests.reading.reader import EVOLUTION, read
from tests.world import MASTER, SELF_RUNNING, World, address, html, plain_text

EXAMPLE_TABLES = {"dam": table(hand="3 beaver"), "evolution": EVOLUTION}


@pytest.fixture
def turn(reply_world):
    """A game of Dam, and its first turn mail."""
    game = reply_world.new_game("dam", "AB")
    [mail] = reply_world.deliver()
    return game, mail


def send(game, raw):
    receive(game.world.site, raw)
    return game.world.deliver()


def test_a_turn_is_played_by_a_reply_and_continued_by_a_reply_to_its_receipt(turn):
    game, mail = turn
    assert len(mail["Reply-To"].partition("@")[0]) <= 64
    first = reply(mail, "Hoi,\n\nTREK.\n\nGroetjes,\nAn", To=mail["Reply-To"].upper())
    [receipt] = send(game, first)
    assert (game.log(), receipt["Auto-Submitted"]) == (["draw"], "auto-replied")
    assert receipt["In-Reply-To"].encode() in first
    *listed, auto = moves_offered(receipt)
    legal = game.state(game.state()["to_move"])["legal_moves"]
    assert ([str(GAMES["dam"].read_move(move)) for move in listed], auto) == (legal, "auto")
    mails = send(game, reply(receipt, "draw"))
    assert game.log() == ["draw", "draw"]
    assert sorted(each["To"].addresses[0].addr_spec for each in mails) == [*map(address, "AB")]


def test_the_same_mail_from_two_processes_is_played_and_answered_once(database_url, smtp, tmp_path):
    settings = {"database_url": database_url, "reply_address": "play@example.org"}
    with World(tmp_path, smtp, **settings) as world, ThreadPoolExecutor() as pool:
        game = world.new_game("dam", "AB")
        raw = reply(world.deliver()[0], "draw")
        list(pool.map(lambda _: receive(world.site, raw), range(3)))
        assert (game.log(), len(world.deliver())) == (["draw"], 1)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("xyzzy 9", "What is meant by “xyzzy 9”?"),
        ("undo", "“take back the last move” cannot be played"),
        ("Tomorrow, perhaps", "Nothing was played"),
        ("", "Nothing was played"),
        ("Help", "in your own words"),
        ("status", "This is the game now"),
    ],
)
def test_a_reply_that_plays_nothing_is_told_why_and_what_can_be_played(turn, text, answer):
    game, mail = turn
    [receipt] = send(game, reply(mail, text))
    assert answer in plain_text(receipt)
    assert (game.log(), "draw" in moves_offered(receipt)) == ([], True)


def test_a_reply_to_an_old_mail_plays_nothing_and_gets_the_present_position(turn):
    game, mail = turn
    game.pass_turns(2)
    game.world.deliver()
    log = game.log()
    [receipt] = send(game, reply(mail, "draw"))
    assert (game.log(), "has moved on" in plain_text(receipt)) == (log, True)
    send(game, reply(receipt, "draw"))
    assert game.log() == [*log, "draw"]


def test_from_proves_nothing_and_the_answer_goes_to_the_seats_own_address(turn):
    game, mail = turn
    other_seat = (
        mail["Reply-To"]
        .replace(f"{game.id}a", f"{game.id}X")
        .replace(f"{game.id}b", f"{game.id}a")
        .replace("X", "b")
    )
    for to in ("play@example.org", other_seat):
        assert send(game, reply(mail, "draw", To=to)) == []
    assert game.log() == []
    [receipt] = send(game, reply(mail, "draw", From="x@example.org", Reply_To="x@example.org"))
    assert (game.log(), receipt["To"]) == (["draw"], mail["To"])


@pytest.mark.parametrize("header", [{"Auto_Submitted": "auto-replied"}, {"Return_Path": "<>"}])
def test_an_out_of_office_reply_with_the_token_is_neither_played_nor_answered(turn, header):
    game, mail = turn
    assert (send(game, reply(mail, "draw", **header)), game.log()) == ([], [])


def test_answers_that_play_nothing_are_capped_and_a_move_still_gets_through(turn):
    game, mail = turn
    assert sum(len(send(game, reply(mail, "Lorem ipsum"))) for _ in range(13)) == 11
    assert (len(send(game, reply(mail, "draw"))), game.log()) == (1, ["draw"])


def test_revoking_a_seats_links_kills_its_reply_tokens(turn):
    game, mail = turn
    person = game.world.person(mail["To"].addresses[0].addr_spec)
    own_seat.revoke_links(game.world.site, game.id, Visitor(person))
    [new] = game.world.deliver()
    assert send(game, reply(mail, "draw")) == []
    send(game, reply(new, "draw"))
    assert game.log() == ["links_revoked", "draw"]


def test_a_mail_that_is_too_large_is_told_so(turn):
    game, mail = turn
    [receipt] = send(game, reply(mail, "draw") + b" " * LARGEST_MAIL)
    assert ("too large" in plain_text(receipt), game.log()) == (True, [])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SELF_RUNNING)
def test_the_example_is_readable_and_no_line_of_our_own_mails_is_a_move(
    reply_world, name, language
):
    rules = GAMES[name]
    example = Voice(language).say(rules.example_moves)
    game = reply_world.new_game(name, language=language)
    [mail] = reply_world.deliver()
    match = look(reply_world.site, game.id, SPECTATOR).seat_view._match
    assert read(example, EXAMPLE_TABLES.get(name, match)).is_sure
    assert example in plain_text(mail) and example in html(mail)
    for ours in (mail, *send(game, reply(mail, "help"))):
        for line in plain_text(ours).splitlines():
            assert not read(line, match).is_sure, line


def test_a_bounce_marks_the_address_and_tells_the_game_master_once_without_the_mail(turn):
    game, mail = turn
    assert send(game, bounce(mail, "delayed", "4.4.1")) == []
    assert send(game, bounce(mail, returned="Subject: made up")) == []
    assert game.world.sql("SELECT email FROM people WHERE bounced_at IS NOT NULL") == []
    [told] = send(game, bounce(mail))
    assert (MASTER in told["To"], "did not arrive" in told["Subject"]) == (True, True)
    assert "/play/" not in plain_text(told) + html(told)
    [(marked,)] = game.world.sql("SELECT email FROM people WHERE bounced_at IS NOT NULL")
    assert marked in mail["To"]
    assert send(game, bounce(mail)) == []


def test_a_bounce_to_the_reply_address_needs_no_returned_mail(turn):
    game, mail = turn
    [told] = send(game, bounce(mail, to=mail["Reply-To"], returned="Subject: gone"))
    assert MASTER in told["To"]


def test_the_label_of_a_button_plays_what_the_button_plays(reply_world):
    game = reply_world.new_game(language="nl")
    send(game, reply(reply_world.deliver()[0], "Voed en beëindig de beurt."))
    assert game.state()["to_move"] == "B"


def test_a_player_takes_their_seat_back_by_reply(reply_world):
    game = reply_world.new_game(seats="AB", missed_limit=1)
    reply_world.wait(hours=48)
    reply_world.sweep()
    [news] = [mail for mail in reply_world.deliver() if address("A") in mail["To"]]
    assert "“I am back”" in plain_text(news)
    send(game, reply(news, "Ik ben terug!"))
    assert (game.state()["computer"], game.log()[-1]) == ({}, "returned")


def test_a_bounce_from_an_address_that_has_been_corrected_alarms_nobody(turn):
    game, mail = turn
    game.rule("address", game.state()["to_move"], email=address("E"))
    game.world.deliver()
    assert send(game, bounce(mail)) == []


@pytest.mark.parametrize("header", ["Reply-To: {}", "> reply-to: Turnpost\n <{}>"])
def test_a_bounce_is_matched_by_the_returned_reply_address(turn, header):
    game, mail = turn
    returned = f"Message-ID: <0100@relay.example.org>\n{header.format(mail['Reply-To'])}"
    forged = re.sub("-[0-9a-f]{18}@", f"-{'0' * 18}@", returned)
    assert send(game, bounce(mail, returned=forged)) == []
    [told] = send(game, bounce(mail, returned=returned))
    assert MASTER in told["To"]


def test_a_reply_that_exchange_redirected_is_played(turn):
    game, mail = turn
    added = {
        "Resent_From": "play@example.org",
        "Auto_Submitted": "auto-generated",
        "X_MS_Exchange_Inbox_Rules_Loop": "play@example.org",
        "X_Auto_Response_Suppress": "All",
    }
    send(game, reply(mail, "draw", **added))
    assert game.log() == ["draw"]


def first_line(game, mail, text):
    """Reply, and return the receipt and what it says."""
    [receipt] = [each for each in send(game, reply(mail, text)) if each["To"] == mail["To"]]
    return receipt, plain_text(receipt).splitlines()[0]


def test_a_move_sent_again_after_undo_is_not_called_played(reply_world):
    game = reply_world.new_game()
    [mail] = reply_world.deliver()
    first_line(game, first_line(game, mail, "eat")[0], "terug")
    assert "took it back" in first_line(game, mail, "eat")[1]


def test_an_old_undo_is_not_called_played(reply_world):
    game = reply_world.new_game()
    eaten, _said = first_line(game, reply_world.deliver()[0], "eat")
    first_line(game, first_line(game, eaten, "undo")[0], "eat")
    assert "nothing was played" in first_line(game, eaten, "undo")[1]


@pytest.mark.parametrize(
    ("text", "dutch"),
    [
        ("eet, einde", "Gespeeld: begin met eten, voed A1 en beëindig de beurt."),
        (
            "Voed en beëindig de beurt",
            "Gespeeld: begin met eten en speel de beurt voorzichtig uit.",
        ),
    ],
)
def test_a_dutch_receipt_has_dutch_moves(reply_world, text, dutch):
    game = reply_world.new_game(language="nl")
    assert dutch in first_line(game, reply_world.deliver()[0], text)[1]
