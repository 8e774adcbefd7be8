"""A package that is removed while its games run, and put back."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from app.game_packages import LoadFailure
from app.service import missing_games
from app.service.incoming.replies import receive
from app.service.starting.new_games import Guest
from app.service.table.archive import fault_in
from app.service.upkeep.installed_games import hold_games_without_rules
from app.service.upkeep.sweep import retry_frozen
from goofspiel.rules import Goofspiel
from tests.leagues.club import NINE, Club
from tests.mail.replying import reply
from tests.packages.installing import distribution, installed
from tests.parts.server import PATIENCE_SECONDS, TURNPOST
from tests.web.seated import seat_link
from tests.world import MASTER, address, plain_text

EXAMPLE = Path(__file__).parents[2] / "examples/goofspiel"
OPERATOR = "operator@example.org"
WHY = "The rules of this game are not installed at the moment"
WAITING = "1 game waits for version 1 of “goofspiel”"


def start_again(world):
    """Restart, with what the scheduler does first."""
    world.restart()
    hold_games_without_rules(world.site)
    retry_frozen(world.site)


def orphan(world):
    """A game in which An has bid, and whose package is then removed."""
    world.signed_in()
    world.sql("UPDATE people SET email = :email WHERE is_operator", email=OPERATOR)
    with installed(Goofspiel):
        game = world.new_game("goofspiel", "ABC")
        world.deliver()
        game.play("A", "bid 7")
    start_again(world)
    return game


def to_operator(world):
    return [plain_text(mail) for mail in world.deliver() if OPERATOR in mail["To"]]


def test_its_game_goes_on_with_a_whole_turn(world):
    game = orphan(world)
    world.run(days=10)
    with installed(Goofspiel):
        start_again(world)
        told = [mail["To"].addresses[0].addr_spec for mail in world.deliver()]
        assert told == [address("B"), address("C")]
        assert (game.log(), game.state("B")["turn_due"]) == (["bid 7"], "2022-04-01T12:00:00Z")


def test_page_api_and_mail_say_why(reply_world):
    game = orphan(reply_world)
    answers = [reply_world.api.get(f"/games/{game.id}"), game.send("B", "bid 1", version=0)]
    assert [(each.status_code, WHY in each.text) for each in answers] == [(409, True)] * 2
    assert WHY in plain_text(reply_world.mails_to("B")[0])


def test_a_reply_is_answered_once(reply_world):
    orphan(reply_world)
    [turn_mail] = reply_world.smtp.to(address("B"))
    reply_world.deliver()
    for raw in [reply(turn_mail, "bid 3")] * 2:
        receive(reply_world.site, raw)
    [answer] = reply_world.mails_to("B")
    assert f"Your reply was not played. {WHY}" in plain_text(answer)


def test_the_operator_gets_one_mail(world):
    orphan(world)
    start_again(world)
    [mail] = to_operator(world)
    assert WAITING in mail


def test_the_operator_hears_of_a_second_removal(small_world):
    orphan(small_world)
    small_world.deliver()
    with installed(Goofspiel):
        start_again(small_world)
    start_again(small_world)
    assert len(to_operator(small_world)) == 1


def test_log_status_and_health_tell(small_world, caplog):
    orphan(small_world)
    assert WAITING in caplog.text
    assert WAITING in small_world.signed_in().get("/status").text
    assert "A game cannot be played" in small_world.signed_in().get("/").text
    assert small_world.api.get("/healthz").json()["status"] == "degraded"


def test_a_failed_package_is_on_the_status_page(small_world, monkeypatch):
    monkeypatch.setattr(missing_games, "LOAD_FAILURES", [LoadFailure("dice", "dicer", "<b>")])
    assert "“dice” of the package dicer: &lt;b&gt;" in small_world.signed_in().get("/status").text


def test_mail_and_page_are_in_the_seat_s_language(world):
    players = [Guest("An", address("A")), Guest("Bert", address("B"), language="nl")]
    with installed(Goofspiel):
        game = world.new_game("goofspiel", players=players, title="Bieden")
        link = seat_link(game, "B")
    start_again(world)
    assert "bevroren" in plain_text(world.mails_to("B")[-1])
    page = world.client().get(link).text
    assert ("<h1>Bieden</h1>" in page, "bevroren" in page, "/cancel" in page) == (True, True, False)


def cancel(client, game, reason="It is gone"):
    return client.post(f"/games/{game.id}/cancel", data={"reason": reason})


def test_the_game_master_gives_it_up(world):
    game = orphan(world)
    world.deliver()
    master = world.signed_in(MASTER)
    assert f"/games/{game.id}/cancel" in master.get(f"/games/{game.id}/desk").text
    cancel(master, game)
    assert world.api.get("/healthz").json()["status"] == "ok"
    assert "Reason: “It is gone”" in plain_text(world.mails_to("B")[0])
    with installed(Goofspiel):
        start_again(world)
        assert game.state()["status"] == "cancelled"
        with world.site.database.read() as tx:
            assert fault_in(tx, game.id) is None


def test_cancelling_takes_the_master_and_a_reason(small_world):
    game = orphan(small_world)
    player, master = small_world.signed_in(address("A")), small_world.signed_in(MASTER)
    assert [cancel(player, game).status_code, cancel(master, game, " ").status_code] == [403, 422]
    assert small_world.sql("SELECT status FROM games") == [("frozen",)]


def test_a_finished_game_troubles_nobody(small_world):
    with installed(Goofspiel):
        game = small_world.new_game("goofspiel", "AB", options={"cards": 3})
        game.finish()
    start_again(small_world)
    assert small_world.api.get("/healthz").json()["status"] == "ok"
    assert "can be shown again" in small_world.api.get(f"/games/{game.id}").text


@pytest.fixture
def league(small_world):
    """A league of Goofspiel with a finished round and a running one, without the package."""
    with installed(Goofspiel):
        club = Club(small_world, NINE[:3], "goofspiel")
        for is_finished in (True, False):
            club.next_round()
            [(game_id,)] = small_world.sql("SELECT id FROM games WHERE status = 'playing'")
            if is_finished:
                club.finish(game_id)
    start_again(small_world)
    club.site = small_world.site
    return club


def test_all_other_pages_still_open(league):
    world, home = league.world, league.path
    master, member = world.signed_in(MASTER), league.signed_in("An")
    for client, paths in {
        world.client(): ["/", "/rules/dam", home],
        member: ["/", "/profile", "/profile/holiday", home],
        master: ["/", "/desk", "/games/new", f"/games/new?league={league.id}", f"{home}/settings"],
    }.items():
        assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)


def test_the_league_can_play_another_game(league):
    master, path = league.world.signed_in(MASTER), f"{league.path}/round"
    assert "There is no game “goofspiel”" in master.get(path).text
    fields = {"game": "dam", "language": "en", "turn_limit": "48 hours", "missed_turns": "2"}
    answer = master.post(path, data={"number": 3, **fields})
    assert answer.url.params.get("done") == "round"


def until(is_so):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def test_a_real_server_lives_through_it(serve, tmp_path, monkeypatch):
    site = tmp_path / "site"
    info = distribution(site, "goofspiel", goofspiel="goofspiel.rules:Goofspiel")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [site, EXAMPLE, EXAMPLE.parents[1]])))
    server = serve()

    def turnpost(*arguments):
        return subprocess.check_output([TURNPOST, *arguments], env=server.environment, text=True)

    master = {"Authorization": f"Bearer {turnpost('token', MASTER, '--game-master').strip()}"}
    players = [{"name": "An", "email": MASTER}, {"computer": "strong"}]
    new = {"game": "goofspiel", "players": players}
    made = server.http.post("/api/v1/games", json=new, headers=master).raise_for_status()
    path = made.headers["Location"]
    until(lambda: server.http.get(path, headers=master).json()["awaited"] == ["A"])
    assert "The computer failed" not in server.console

    server.stop()
    shutil.rmtree(info)
    distribution(site, "goofspiel", goofspiel="goofspiel.gone:Goofspiel")
    server = serve()
    until(lambda: "No module named 'goofspiel.gone'" in server.console)
    assert server.http.get("/healthz").json()["status"] == "degraded"
    assert server.http.get(path, headers=master).status_code == 409
    turnpost("backup", tmp_path / "backup")
    assert "Traceback" not in server.console
