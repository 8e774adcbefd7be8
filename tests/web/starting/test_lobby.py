import pytest

from app.service.starting.new_games import Guest
from tests.web.forms import Page, text
from tests.web.seated import by_link
from tests.world import MASTER, SELF_RUNNING, address, links

AN, OPEN = Guest("An", address("A")), Guest(is_open=True)


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_a_lobby_has_the_seats_and_terms_and_nothing_of_the_deal(small_world, name):
    players, pages = [AN, Guest(computer="strong"), OPEN], []
    for secret in (bytes(32), bytes(range(32))):
        game = small_world.new_game(name, players=players, secret=secret, round_limit=5)
        pages.append(by_link(game, "A").get(f"/games/{game.id}").text.replace(game.id, ""))
    assert pages[0] == pages[1]
    page = small_world.client().get(f"/games/{game.id}")
    assert "A An Invited B Computer 1 Strong computer C Open seat" in text(page)
    assert "at most 5 rounds" in text(page)
    assert 'id="board"' not in page.text


def test_the_game_starts_with_the_last_acceptance_and_every_answer_changes_the_pulse(small_world):
    game = small_world.new_game(seats="AB", wait_for_all=True)
    path, an, bert = f"/games/{game.id}", by_link(game, "A"), by_link(game, "B")
    pulses = [small_world.client().get(f"{path}/pulse").text]
    for client, answer, shown in [
        (an, "accept", "Seat A is yours"),
        (bert, "decline", "B Bert Declined"),
        (bert, "accept", "It is An’s turn"),
    ]:
        assert shown in text(client.post(Page(client.get(path), f"/{answer}").action))
        pulses.append(small_world.client().get(f"{path}/pulse").text)
    assert len(set(pulses)) == 4
    late = an.post(f"{path}/decline")
    assert (late.status_code, "The game is being played" in text(late)) == (409, True)
    assert small_world.client().post(f"{path}/accept").status_code == 403


def test_a_refused_name_is_kept_and_a_latecomer_is_told_that_the_table_is_full(small_world):
    game = small_world.new_game(players=[Guest("<i>Me</i>", MASTER), OPEN])
    claim, bert = f"/games/{game.id}/claim", small_world.signed_in(address("B"))
    twin = bert.post(claim, data={"name": "<I>me</I>"})
    assert (twin.status_code, Page(twin, "/claim").fields["name"]) == (422, "<I>me</I>")
    assert "Two players are called <I>me</I>" in text(twin)
    assert "<i>Me" not in twin.text
    assert "It is <i>Me</i>’s turn" in text(bert.post(claim, data={"name": "Bert"}))
    late = small_world.signed_in(address("C")).post(claim, data={"name": "Carla"})
    assert (late.status_code, "No seat is open" in text(late)) == (409, True)
    assert small_world.client().post(claim, data={"name": "Dirk"}).status_code == 401


def test_a_stranger_is_let_in_only_while_a_seat_is_open(small_world):
    game = small_world.new_game(players=[Guest("Me", MASTER), OPEN])
    join, stranger = f"/games/{game.id}/join", small_world.client()
    mistyped = stranger.post(join, data={"email": "els@"})
    assert (mistyped.status_code, Page(mistyped, "/join").fields["email"]) == (422, "els@")
    stranger.post(join, data={"email": address("E")})
    [mail] = small_world.deliver()
    form = Page(stranger.get(links(mail)[0]), "/signing-in")
    assert stranger.post(form.action, data=form.fields).url.path == f"/games/{game.id}"
    game.rule("cancel")
    assert small_world.client().post(join, data={"email": address("D")}).status_code == 409
    assert small_world.sql("SELECT 1 FROM people WHERE email = :email", email=address("D")) == []


def test_a_game_that_never_started_stays_a_lobby_and_says_why(small_world):
    game = small_world.new_game(players=[AN, OPEN], deadline="in 2 hours")
    small_world.pass_time(hours=2)
    small_world.sweep()
    page = by_link(game, "A").get(f"/games/{game.id}")
    assert "it had not started in time" in text(page)
    assert not any(part in page.text for part in ("/accept", "data-pulse", 'id="board"'))


def test_my_games_has_invitations_but_not_the_turns_that_the_computer_plays_for_me(world):
    world.new_game(title="Invitation", wait_for_all=True)
    world.new_game(title="Turn")
    an = world.signed_in(address("A"))
    an.post(f"/games/{world.new_game(title='Accepted', wait_for_all=True).id}/accept")
    an.post(f"/games/{world.new_game(title='Away').id}/away")
    world.new_game(title="Off").rule("cancel")
    world.new_game().rule("pause", when=world.clock.now.replace(day=21))
    waiting, _heading, rest = text(an.get("/")).partition("In play")
    assert waiting.count("With Bert") == 2
    assert waiting.index("Play by") < waiting.index("You are invited")
    for state in ("3 more players", "computer plays for you", "paused until Monday", "Cancelled"):
        assert state in rest
    assert text(world.signed_in(MASTER).get("/")).count("You run this game") == 6
