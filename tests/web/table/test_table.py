import re

from app.service.starting.new_games import Guest
from tests.web.forms import Page, press, text
from tests.web.seated import by_link
from tests.world import MASTER, address, links, move_links, plain_text

MARKUP = "<i>{0}</i>&amp;"


def first_links(world):
    return links(world.deliver()[0])


def test_a_link_leads_to_an_address_that_grants_nothing(small_world):
    game = small_world.new_game()
    page = small_world.client().get(first_links(small_world)[0])
    offered = {move.split(";")[0] for move in Page(page, "/moves").moves}
    assert "eat" in offered
    assert offered <= {*game.state("A")["legal_moves"], "auto"}
    stranger = small_world.client()
    pasted = stranger.get(page.url)
    assert (Page(pasted, "/moves").moves, "@example.org" in pasted.text) == ([], False)
    sent = stranger.post(Page(page, "/moves").action, data={"version": 0, "move": "eat"})
    assert (sent.status_code, game.log()) == (403, [])


def test_a_changed_link_is_refused(small_world):
    small_world.new_game()
    link = first_links(small_world)[0]
    assert small_world.client().get(link.replace(".A.", ".B.")).status_code == 403


def test_a_move_link_plays_nothing_until_its_one_button_is_pressed_and_then_once(small_world):
    game, client = small_world.new_game(), small_world.client()
    [mail] = small_world.deliver()
    for link in links(mail):
        assert client.head(link).status_code == client.get(link).status_code == 200
    page = client.get(move_links(mail)[0])
    [move] = Page(page, "/moves").moves
    assert game.log() == []
    assert press(client, page, move).status_code == 200
    log = game.log()
    assert log[0] == move.split(";")[0]
    assert (press(client, page, move).status_code, game.log()) == (200, log)


def test_a_link_from_round_1_plays_nothing_in_round_3_and_shows_the_present(small_world):
    game, client = small_world.new_game(seats="AB"), small_world.client()
    link = move_links(small_world.deliver()[0])[0]
    old_page = client.get(link)
    [old_move] = Page(old_page, "/moves").moves
    game.pass_turns(4)
    log = game.log()
    for page in (client.get(link), press(client, old_page, old_move)):
        assert "nothing was played" in text(page)
        assert "Round 3" in text(page)
        assert Page(page, "/moves").fields["version"] == str(len(log))
    assert game.log() == log


def test_the_game_masters_page_does_not_depend_on_the_hands(small_world):
    games = [small_world.new_game(secret=bytes([byte]) * 32) for byte in (1, 2)]
    one, other = (game.state("A")["view"]["players"][0]["hand"] for game in games)
    assert one != other
    games[0].play("A", f"trait A1 {one[0]}")
    master = small_world.signed_in(MASTER)
    first, second = (
        master.get(f"/games/{game.id}?seat=A")
        .text.replace(game.id, "")
        .replace(game.state()["commitment"], "")
        for game in games
    )
    assert first == second


def test_the_last_turn_is_announced_when_it_is_known_and_not_before(small_world):
    small_world.new_game(deadline="over 1 uur")
    link, client = first_links(small_world)[0], small_world.client()
    for minutes, announced in ((59, False), (1, True)):
        small_world.pass_time(minutes=minutes)
        small_world.sweep()
        assert ("This is your last turn" in text(client.get(link))) is announced


def test_a_players_choice_of_language_holds_for_their_pages_and_mails_alone(small_world):
    game, client = small_world.new_game(seats="AB"), small_world.client()
    page = client.get(first_links(small_world)[0])
    dutch = client.post(Page(page, "/language").action, data={"language": "nl"})
    assert ('<html lang="en"' in page.text, '<html lang="nl"' in dutch.text) == (True, True)
    for words in ("Your turn", "Jouw beurt"):
        game.pass_turns(1)
        assert words in small_world.deliver()[0]["Subject"]


def test_a_visitor_gets_the_browsers_language_until_they_choose(small_world):
    client = small_world.client(headers={"Accept-Language": "fr, nl-BE;q=0.8"})
    assert '<html lang="nl"' in client.get("/").text
    chosen = client.post("/language", data={"language": "en", "back": "//example.com"})
    assert (chosen.history[0].headers["location"], '<html lang="en"' in chosen.text) == ("/", True)


def test_markup_in_names_and_titles_stays_text(small_world):
    players = [Guest(MARKUP + seat, address(seat)) for seat in "AB"]
    game = small_world.new_game(title=MARKUP, players=players, deadline="over 1 uur")
    client = small_world.signed_in(address("A"))
    pages = [client.get("/"), client.get(f"/games/{game.id}")]
    small_world.pass_time(hours=1)
    game.finish()
    for page in [*pages, client.get(f"/games/{game.id}")]:
        assert MARKUP in text(page)
        assert "<i>{0}" not in page.text


def test_bad_input_gets_a_page_that_says_so(small_world):
    game, client = small_world.new_game(), small_world.signed_in(address("A"))
    for path in ("/games/%00", "/boards/chess.css", "/static/%00", "/nothing"):
        assert client.get(path).status_code == 404, path
    for version, move in (("x", "eat"), ("9" * 5000, "eat"), ("0", "\x00"), ("0", ";" * 999)):
        sent = client.post(f"/games/{game.id}/moves", data={"version": version, "move": move})
        assert (sent.status_code, sent.headers["content-type"][:9]) == (422, "text/html")
    assert game.log() == []


def test_a_seat_that_this_browser_lacks_says_how_to_get_it(small_world):
    for game in (small_world.new_game(), small_world.new_game(wait_for_all=True)):
        stranger, path = small_world.client(), f"/games/{game.id}"
        page = stranger.get(f"{path}?seat=B")
        assert "does not have the seat of Bert" in text(page)
        assert f'href="/sign-in?next={path}"' in page.text
        assert "only watching" not in text(stranger.get(path))


def test_a_move_that_was_undone_on_another_device_is_not_taken_for_played(small_world):
    game = small_world.new_game()
    phone, laptop = by_link(game, "A"), by_link(game, "A")
    left_open = laptop.get(f"/games/{game.id}")
    move = Page(left_open, "/moves").moves[0]
    press(phone, press(phone, left_open, move), "undo")
    again = press(laptop, left_open, move)
    assert (again.status_code, "took it back" in text(again)) == (409, True)
    assert game.send("A", move, version=0).status_code == 200
    assert game.log() == [move, "undo"]


def test_hints_are_for_a_players_first_turn(small_world):
    def has_hints():
        return 'class="hint' in by_link(game, "A").get(f"/games/{game.id}").text

    game = small_world.new_game(seats="AB")
    assert has_hints()
    game.pass_turns(2)
    assert not has_hints()
    game.rule("person", "A", name="Els", email=address("E"))
    assert has_hints()


def test_who_gave_up_a_seat_before_the_start_was_never_dealt_its_cards(small_world):
    game = small_world.new_game("dam", "AB", wait_for_all=True)
    by_link(game, "A").post(f"/games/{game.id}/decline")
    game.rule("person", "A", name="Els", email=address("E"))
    for seat in "AB":
        by_link(game, seat).post(f"/games/{game.id}/accept")
    log = text(small_world.client().get(f"/games/{game.id}/log"))
    first_mail = plain_text(small_world.deliver()[0])
    assert ("Els is dealt" in log, "An is dealt" in log + first_mail) == (True, False)


def test_who_is_replaced_after_the_start_was_dealt_the_cards(small_world):
    game = small_world.new_game("dam", "AB")
    small_world.pass_time(minutes=1)
    game.rule("person", "A", name="Els", email=address("E"))
    log = text(small_world.client().get(f"/games/{game.id}/log"))
    assert ("Els is dealt" in log, "An is dealt" in log) == (False, True)


def test_a_dam_that_the_computer_finishes_for_a_resigned_seat_wins_nothing(small_world):
    game = small_world.new_game("dam", "AB")
    by_link(game, "A").post(f"/games/{game.id}/resign")
    while seat := game.state()["to_move"]:
        small_world.let_computer_play() if seat == "A" else game.play("B", "end")
    assert game.state()["result"][0]["score"] >= 10
    log = small_world.client().get(f"/games/{game.id}/log")
    told = text(log) + plain_text(small_world.deliver()[-1])
    assert re.findall(r"(\w+) wins", told) == ["Bert"]


def test_a_replaced_player_is_told_why_they_only_watch(small_world):
    game = small_world.new_game()
    an = by_link(game, "A")
    game.rule("person", "A", name="Els", email=address("E"))
    assert "a new link or another player" in text(an.get(f"/games/{game.id}?seat=A"))
