"""Replies in plain words: played, proposed or asked about."""

from datetime import UTC, datetime

import pytest

from app.service.accounts import personal_data
from app.service.incoming.replies import receive
from app.service.rulings import RULINGS
from app.service.rulings.ruling import rule
from app.service.table import own_seat
from app.service.visitors import Visitor
from tests.mail.replying import reply
from tests.web.forms import Page, press, text
from tests.world import MASTER, World, html, links, move_links, plain_text

FOOTER = "Denk aan het milieu: druk deze mail niet af."


class Player:
    """The first to move in a game, who answers their newest mail."""

    def __init__(self, world, game="dam", **wishes):
        self.world, self.game = world, world.new_game(game, "AB", **wishes)
        [self.mail] = world.deliver()
        self.address = self.mail["To"].addresses[0].addr_spec
        self.visitor = Visitor(world.person(self.address))

    def write(self, words, to=None, **headers):
        """Reply, and return what the answer says, or None if none comes."""
        receive(self.world.site, reply(to or self.mail, words, **headers))
        own = [mail for mail in self.world.deliver() if self.address in mail["To"]]
        self.mail = own[-1] if own else self.mail
        return plain_text(self.mail) if own else None

    def rule(self, kind, **fields):
        asked = RULINGS[kind](reason="Because", **fields)
        rule(self.world.site, self.world.person(MASTER), self.game.id, asked)
        self.world.deliver()

    def write_to_from(self, words):
        return self.write(words, To="play@example.org", In_Reply_To=self.mail["Message-ID"])


@pytest.fixture
def player(reply_world):
    return Player(reply_world)


def test_a_receipt_says_in_words_what_was_played(reply_world):
    player = Player(reply_world, language="nl")
    assert player.write("Ik trek twee kaarten").startswith("Gespeeld: trek een dier (2×).")
    assert player.game.log() == ["draw", "draw"]


@pytest.mark.parametrize("yes", ["ja", "Yes please!", "👍", f"Ja, dat klopt\n\n{FOOTER}"])
def test_a_yes_plays_the_proposal(player, yes):
    proposal = player.write(f"trek\n\n{FOOTER}")
    assert f"No move was found in “{FOOTER}”" in proposal and "» draw an animal" in proposal
    assert (len(move_links(player.mail)), html(player.mail).count('class="button"')) == (1, 1)
    assert player.game.log() == []
    assert player.write(yes).startswith("Played: draw an animal.")
    assert player.game.log() == ["draw"]


def test_confirmed_text_is_passed_over_from_then_on(database_url, smtp, tmp_path):
    settings = {"database_url": database_url, "reply_address": "play@example.org"}
    with World(tmp_path, smtp, **settings) as world:
        player = Player(world)
        player.write(f"trek\n\n{FOOTER}")
        player.write("ja")
        player.write(f"trek\n\n{FOOTER}")
        assert player.game.log() == ["draw", "draw"]
        assert "milieu" not in str(world.sql("SELECT * FROM harmless_texts"))
        [other] = [mail for mail in world.smtp.messages if player.address not in mail["To"]]
        receive(world.site, reply(other, f"trek\n\n{FOOTER}"))
        assert player.game.log() == ["draw", "draw"]


def test_the_button_plays_only_when_pressed_and_remembers_too(player):
    player.write(f"I draw a card\n\n{FOOTER}")
    [link], client = move_links(player.mail), player.world.client()
    page = client.get(link)
    assert "You play: draw an animal. This cannot be undone." in text(page)
    assert player.game.log() == []
    press(client, page, "draw")
    assert "earlier moment" in text(client.get(link))
    player.write("status")
    player.write(f"draw\n\n{FOOTER}")
    assert player.game.log() == ["draw", "draw"]


def test_a_second_thought_is_never_remembered(player):
    for _time in range(2):
        assert "Did you mean this?" in player.write("trek\n\nSorry, laat maar, ik doe het straks.")
        player.write("ja")
    assert player.game.log() == ["draw", "draw"]


def test_a_yes_confirms_the_proposal_that_it_answers(player):
    turn_mail = player.mail
    player.write("I think I will draw")
    first = player.mail
    player.write("I think I will take the open one", turn_mail)
    second = player.mail
    assert "proposes nothing" in player.write("yes", turn_mail)
    player.write("yes", first)
    assert "has moved on" in player.write("yes", second)
    assert "sent these moves before" in player.write("yes", first)
    assert player.game.log() == ["draw"]


@pytest.mark.parametrize("answer", ["nee", "ja, maar wacht nog even", "yes?", "Thanks", "not ok"])
def test_only_a_plain_yes_confirms(player, answer):
    player.write("I think I will draw")
    assert "Played" not in player.write(answer)
    assert player.game.log() == []


def test_a_yes_with_more_moves_is_proposed_whole(player):
    player.write("I think I will draw")
    assert "» draw an animal\n» end the turn" in player.write("Yes, and then I pass").replace(
        "\r", ""
    )
    player.write("yes")
    assert player.game.log() == ["draw", "end"]


def test_a_question_offers_the_nearest_moves(player):
    assert "What is meant by “Een kaart nemen”?" in player.write("Een kaart nemen")
    client = player.world.client()
    offered = [Page(client.get(link), "/moves").moves[0] for link in move_links(player.mail)[:2]]
    assert (sorted(offered), player.game.log()) == (["draw", "take"], [])


def test_a_players_words_stay_text(player):
    player.write("<b>draw</b> {moves} %s")
    assert "&lt;b&gt;draw&lt;/b&gt; {moves} %s" in html(player.mail)


def test_words_take_back_a_move(reply_world):
    player = Player(reply_world)
    player.write("Ik neem de open kaart")
    player.write("Undo that, I will draw a card")
    assert player.game.log() == ["take", "undo", "draw"]


def test_notation_stands_up_to_a_drawn_card(player):
    assert "Played: draw an animal." in player.write("draw, buy wood 9")
    assert player.game.log() == ["draw"]


def test_only_a_marked_line_is_table_talk(player):
    long_line = "Talk: good luck everyone, and may the best builder of us all win it"
    said = player.write(f"{long_line}\nI draw a card")
    assert "Said at the table: “good luck everyone" in said
    player.write("I have two moles, so I draw")
    assert player.world.sql("SELECT text FROM remarks") == [(long_line[6:],)]
    assert player.game.log() == ["draw"]


def test_talk_needs_no_turn(player):
    player.write("auto")
    assert player.write("praat: Succes!").startswith("Said at the table: “Succes!”")


@pytest.mark.parametrize(
    "words",
    [
        "Sorry, ik ben op vakantie tot 3 april",
        "Ik ben tot en met 3 april afwezig.\n\nGroeten,\nAn",
        "I'll be away until April 3rd, have fun!",
        "We zijn op reis van 25 maart tot 3 april",
    ],
)
def test_an_absence_is_offered(player, words):
    assert "from now until Sunday 3 April 2022 at 24:00" in player.write(words)
    assert player.game.log() == []
    player.write("ja")
    [(until,)] = player.world.sql("SELECT away_until FROM seats WHERE stand_in")
    assert datetime.fromisoformat(until).replace(tzinfo=UTC).day in (3, 4)
    assert player.game.log() == ["away"]


def test_an_absence_is_set_by_its_link(player):
    player.write("I am on holiday until 3 April")
    client = player.world.client()
    form = Page(client.get(links(player.mail)[0]), "/away")
    page = client.post(form.action, data=form.fields)
    assert "plays for you until Sunday 3 April 2022 at 24:00" in text(page)


def test_an_unclear_end_of_an_absence_is_named(player):
    assert "“tot na Pasen” was not understood" in player.write("Ik ben op vakantie tot na Pasen")


def test_moves_come_before_an_absence(player):
    assert "» draw an animal (2×)" in player.write("Ik ben op vakantie, dus ik trek twee kaarten.")
    assert "until you are back?" in player.write("ja")
    assert player.game.log() == ["draw", "draw"]


def test_a_form_letter_gets_no_answer_unless_it_holds_a_move(player):
    assert player.write("I am out of the office until Monday.") is None
    assert player.world.sql("SELECT seat FROM seats WHERE is_used") == []
    assert "» draw an animal" in player.write("I am out of the office today, so I just draw")


def test_a_reply_to_the_sender_is_only_proposed(player):
    assert "Did you mean this?" in player.write_to_from("draw\ntalk: hello")
    assert (player.game.log(), player.world.sql("SELECT text FROM remarks")) == ([], [])
    player.write_to_from("yes")
    assert player.game.log() == ["draw"]


def test_revoked_links_end_a_proposal(player):
    player.write("I think I will draw")
    proposal = player.mail
    own_seat.revoke_links(player.world.site, player.game.id, player.visitor)
    player.write("yes", proposal)
    player.mail = proposal
    player.write_to_from("yes")
    assert player.game.log() == ["links_revoked"]


def test_erasure_forgets_the_harmless_text(player):
    player.write(f"trek\n\n{FOOTER}")
    player.write("ja")
    player.game.finish()
    assert player.world.sql("SELECT tag FROM harmless_texts")
    personal_data.erase(player.world.site, player.visitor.person)
    assert player.world.sql("SELECT tag FROM harmless_texts") == []


def test_a_yes_that_repeats_the_move_plays_it_once(player):
    player.write("I think I will draw")
    player.write("ja, trek een kaart")
    assert player.game.log() == ["draw"]


def test_a_yes_with_another_turn_proposes_that_one(player):
    player.write("I think I will draw twice")
    assert "» swap with Bert" in player.write("ja maar ruil met Bert")
    assert player.game.log() == []


def test_a_proposal_says_what_the_end_of_the_turn_brings(reply_world):
    player = Player(reply_world, "evolution")
    card = player.game.state("A")["view"]["players"][0]["hand"][0]
    assert "If you end now, you eat" in player.write(f"I think {card} on A1, and then auto")
    page = text(player.world.client().get(move_links(player.mail)[0]))
    assert ("If you end now, you eat" in page, "not played a card" in page) == (True, False)


def test_a_request_is_never_passed_over(player):
    player.write("draw\nhelp")
    player.write("yes")
    assert player.write("help").startswith("Reply with your turn")


def test_a_later_start_of_an_absence_is_not_passed_over(player):
    assert "An absence starts at once" in player.write("Ik ben op vakantie van 1 tot 10 april")


@pytest.mark.parametrize("more", ["help", "buy wood 9", "How do I play?"])
def test_a_person_who_writes_like_a_form_letter_is_answered(player, more):
    assert player.write(f"Thanks for your message!\n{more}")


def test_the_last_answer_of_the_hour_says_so(reply_world):
    player = Player(reply_world)
    *_usual, last, none = [player.write(f"xyzzy {'z' * count}") for count in range(12)]
    assert ("you may get no answer" in last, none) == (True, None)


def test_a_paused_game_says_that_nothing_was_played(player):
    player.rule("pause", when="in 3 days")
    assert player.write("I draw a card").startswith("The game is paused. Nothing was played.")


def test_a_reply_to_revoked_links_is_answered_at_the_seats_address(player):
    old = player.mail
    player.rule("revoke", seat="A")
    said = [player.write(words, old, In_Reply_To=old["Message-ID"]) for words in ("draw", "a", "b")]
    assert said[0].startswith("You answered a mail whose links were revoked")
    assert (said[2], player.game.log()) == (None, ["links_revoked"])


def test_a_replaced_player_is_told_again_and_sees_no_cards(player):
    player.rule("computer", seat="A", level="easy")
    news = plain_text(player.world.smtp.to(player.address)[-1])
    assert player.write("draw", In_Reply_To=player.mail["Message-ID"]) == news
    assert (player.game.log(), "/play/" in news) == (["replaced"], False)


def test_a_reply_to_the_result_is_answered(player):
    player.game.finish()
    player.world.deliver()
    player.mail = player.world.smtp.to(player.address)[-1]
    assert "No move was found in “Proficiat Bert!”" in player.write_to_from("Proficiat Bert!")


@pytest.mark.parametrize(
    "last", ["Afwezig op woensdag", "Open van 9 tot 17 uur", "Ik werk niet op vrijdag."]
)
def test_a_signature_costs_one_yes(player, last):
    for words in ("trek", "ja", "trek"):
        player.write(f"{words}\n\nMvg,\nAn Peeters\n{last}")
    assert player.game.log() == ["draw", "draw"]


def test_a_reply_to_an_invitation_points_to_its_link(reply_world):
    reply_world.new_game("dam", "AB", wait_for_all=True)
    mail = reply_world.deliver()[0]
    answering = {"To": "play@example.org", "In_Reply_To": mail["Message-ID"]}
    receive(reply_world.site, reply(mail, "Ja, ik doe mee!", **answering))
    [answer] = reply_world.deliver()
    assert plain_text(answer).startswith("A reply cannot accept or decline an invitation.")
