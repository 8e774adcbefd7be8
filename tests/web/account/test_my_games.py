import re
from datetime import timedelta
from html import unescape

import pytest

from app.games import GAMES
from app.language import LANGUAGES
from app.service.accounts import my_games
from app.service.starting.new_games import Guest
from app.store import game_lists
from tests.web.forms import Page, text
from tests.world import MASTER, address, links


def groups(response):
    """The titles in each group, in the page's order."""
    sections = re.findall(
        r'<section class="shelf.*?id="(\w+)">(.*?)</section>', response.text, re.S
    )
    return [(name, re.findall(r"<h3><a .*?>(.*?)</a>", body)) for name, body in sections]


def link(response, relation):
    found = re.search(rf'rel="{relation}" href="(.+?)"', response.text)
    return found and unescape(found[1])


def finished(world, *ranks, **wishes):
    """A game played to its end, with the ranks of its seats then set to these."""
    seats = "ABCD"[: len(ranks)]
    game = world.new_game(seats=seats, deadline="over 1 uur", **wishes)
    world.pass_time(hours=1)
    game.finish()
    for seat, rank in zip(seats, ranks, strict=True):
        statement = "UPDATE seats SET rank = :rank WHERE game_id = :id AND seat = :seat"
        world.sql(statement, rank=rank, id=game.id, seat=seat)


def test_games_that_wait_for_me_come_first_by_due_time_and_the_others_newest_first(world):
    finished(world, 1, 2, title="Won long ago")
    finished(world, 2, 1, title="Just lost")
    for title, hours in (("Later", 9), ("Soon", 8), ("Last", 10)):
        world.new_game(title=title, turn_limit=timedelta(hours=hours))
    for title in ("Old", "New"):
        world.pass_time(minutes=1)
        world.new_game(title=title).pass_turns(1)
    world.new_game(title="Not mine", seats="BC")
    page = world.signed_in(address("A")).get("/")
    assert groups(page) == [
        ("waiting", ["Soon", "Later", "Last"]),
        ("running", ["New", "Old"]),
        ("finished", ["Just lost", "Won long ago"]),
    ]
    assert text(page).count("Waiting for B Bert") == 2


def test_the_due_time_is_on_my_clock_or_else_on_the_games(small_world):
    small_world.new_game(timezone="Europe/London")
    client = small_world.signed_in(address("A"))
    assert "Play by Tuesday 22 March at 12:00" in text(client.get("/"))
    client.post("/profile", data={"name": "An", "timezone": "Asia/Tokyo"})
    assert "Play by Tuesday 22 March at 21:00" in text(client.get("/"))


@pytest.mark.parametrize(
    ("ranks", "mine", "masters"),
    [
        ((1, 2), "You won!", "Won by An "),
        ((1, 1), "You shared the win!", "Won by An and Bert"),
        ((3, 1, 2), "You took place 3 of 3", "Won by Bert "),
        ((2, 2, 1), "You shared place 2 of 3", "Won by Carla "),
    ],
)
def test_a_finished_game_shows_my_rank_or_else_who_won(small_world, ranks, mine, masters):
    finished(small_world, *ranks)
    assert mine in text(small_world.signed_in(address("A")).get("/"))
    assert masters in text(small_world.signed_in(MASTER).get("/"))


def test_a_game_that_i_run_is_listed_once_whether_i_play_in_it_or_not(world):
    world.new_game(title="Run")
    world.new_game(title="Both", players=[Guest("Me", MASTER), Guest("An", address("A"))])
    page = world.signed_in(MASTER).get("/")
    assert groups(page) == [("waiting", ["Both"]), ("running", ["Run"])]
    assert text(page).count("You run this game") == 2


def test_a_frozen_game_waits_for_nobody(small_world):
    small_world.new_game(title="Stuck")
    small_world.sql("UPDATE games SET status = 'frozen'")
    page = small_world.signed_in(address("A")).get("/")
    assert (groups(page), "Frozen" in text(page)) == ([("running", ["Stuck"])], True)


def test_paging_shows_every_game_once(small_world, monkeypatch):
    monkeypatch.setattr(my_games, "PAGE_LENGTH", 2)
    for title in "123456":
        small_world.new_game(title=title, seats="AB")
    client = small_world.signed_in(MASTER)
    pages = [client.get("/")]
    while following := link(pages[-1], "next"):
        pages.append(client.get(following))
    titles = [groups(page)[0][1] for page in pages]
    assert (len(titles), sorted(title for page in titles for title in page)) == (3, list("123456"))
    assert groups(client.get(link(pages[2], "prev"))) == groups(pages[1])
    assert "no more games" in text(client.get("/my-games/running?page=4"))
    assert client.get(f"/my-games/running?page={10**30}").status_code == 422


def test_the_database_works_in_step_with_my_number_of_games_not_with_its_square(small_world):
    person, database = small_world.person(address("A")), small_world.site.database

    def steps_after_adding(count):
        for _ in range(count):
            small_world.new_game(seats="AB")
        steps = []
        with database.read() as tx:
            sqlite = tx.connection.driver_connection
            sqlite.set_progress_handler(lambda: steps.append(1), 1)
            game_lists.in_group(tx, person.id, game_lists.GameGroup.WAITING, most=1)
            sqlite.set_progress_handler(None, 1)
        return len(steps)

    assert steps_after_adding(10) * 4 > steps_after_adding(30)


def test_names_and_titles_stay_text(small_world):
    players = [Guest("<i>An</i>", address("A")), Guest("<i>Bert</i>", address("B"))]
    small_world.new_game(title="<i>Cup</i>", players=players)
    finished(small_world, 1, 2, players=players)
    page = small_world.signed_in(MASTER).get("/")
    assert ("<i>" in page.text, text(page).count("<i>")) == (False, 7)


def test_a_lost_link_is_replaced_by_asking_for_one_by_address(small_world):
    small_world.new_game()
    client = small_world.client()
    dead = client.get(links(small_world.deliver()[0])[0].replace("/turn", "x/turn"))
    assert (dead.status_code, "You need a new link" in text(dead)) == (403, True)
    client.post(Page(dead, "/sign-in").action, data={"email": address("A")})
    client.get(links(small_world.deliver()[0])[0])
    [table] = re.findall(r'<h3><a href="(.+?)"', client.post("/signing-in").text)
    assert "It is your turn" in text(client.get(table))


def test_a_seat_link_opens_neither_my_games_nor_my_details(small_world):
    small_world.new_game(title="Spring")
    seated = small_world.client()
    seated.get(links(small_world.deliver()[0])[0])
    client = small_world.client(cookies={"seat-A": seated.cookies["seat-A"]})
    assert "Spring" not in text(client.get("/"))
    for path in ("/my-games/waiting", "/profile"):
        assert client.get(path).status_code == 401
    for path in ("/profile", "/profile/address", "/profile/address/cancel"):
        assert client.post(path, data={"name": "X", "email": "x@example.org"}).status_code == 401


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_front_page_has_every_game_with_its_cover_and_its_rules(small_world, language):
    client = small_world.client(headers={"Accept-Language": language})
    front = client.get("/").text
    assert re.findall(r'href="/rules/(\w+)"', front) == list(GAMES)
    for game in GAMES:
        assert f'src="/covers/{game}.svg"' in front
        assert client.get(f"/covers/{game}.svg").headers["content-type"] == "image/svg+xml"
    assert client.get("/covers/pages.svg").status_code == 404
