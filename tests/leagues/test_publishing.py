"""What everyone can read of a league: its page, posts, frame and JSON."""

from app.game_settings import GameSettings
from app.rendering.league_posts import LeaguePosts
from app.rendering.posts import GamePosts
from app.service.leagues.members import enrol
from app.service.leagues.seasons import close_season
from app.service.starting.new_games import Guest
from tests.leagues.club import NINE, Club
from tests.web.forms import text


def public(club, path=""):
    return club.world.client().get(club.path + path)


def test_a_resignation_is_shown(club):
    [game] = club.next_round()
    club.resign(game, "B")
    assert f"3 {club.finish(game).names['B']} Resigned" in text(public(club))


def test_the_computers_place_is_shown(club):
    [game] = club.next_round()
    club.rule(game, "computer", "B")
    seen = club.finish(game)
    [place] = [each for each in seen.ranking if each.seat == "B"]
    assert f"{place.rank} Computer 1 Computer {place.score} –" in text(public(club))


def test_a_cancelled_game_is_shown(club):
    club.rule(*club.next_round(), "cancel")
    assert "Round 1, table 1 20 March 2022 The game was cancelled." in text(public(club))


def test_one_post_announces_the_round(small_world):
    defaults = GameSettings(options={"fat_store": 6}, language="nl")
    club = Club(small_world, NINE[:6], defaults=defaults)
    games = club.next_round()
    post = LeaguePosts(club.site, club.season()).announcement(1).bbcode
    for seen in map(club.seen, games):
        assert f"/games/{seen.game.id}]" in post
        assert " → ".join(seen.names[seat] for seat in seen.turns.order) in post
    for each in (post, GamePosts(club.site, games[0]).opening().bbcode):
        assert ": 6, in plaats van 4." in each


def test_one_post_sums_up_the_round(small_world):
    club = Club(small_world, NINE[:6])
    first, second = club.next_round()

    def summary():
        return LeaguePosts(club.site, club.season()).summary(1)

    assert summary() is None
    club.finish(first)
    assert "The game is being played." in summary().bbcode
    club.finish(second)
    whole = summary()
    assert (whole.bbcode.count(": score "), whole.bbcode.count("after 1 game")) == (6, 6)
    club.finish(club.next_round()[0])
    assert summary() == whole


def test_only_the_standings_may_be_framed(club, master):
    club.do(enrol, [Guest("<i>Jef")])
    framed = master.get(f"{club.path}/embed")
    assert "frame-ancestors" not in framed.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in public(club).headers["Content-Security-Policy"]
    assert framed.text == public(club, "/embed").text
    assert ("<i>Jef" in text(framed), "<form" in framed.text) == (True, False)


def test_the_frame_keeps_the_final_standings_until_play_goes_on(club):
    club.book({"An": 2, "Bert": 1})
    club.do(close_season, "2022", "2023")
    assert "Lente · 2022" in text(public(club, "/embed"))
    club.next_round()
    assert "Lente · 2023" in text(public(club, "/embed"))


def test_any_site_can_read_the_json(club):
    club.book({"An": 2, "Bert": 1})
    answer = public(club, "/standings.json")
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    rows = [(row["name"], row["points"]) for row in answer.json()["standings"]]
    assert (rows, "@" in answer.text) == ([("An", 2), ("Bert", 1), ("Carla", 0)], False)
    assert public(club, "/standings.json?season=2").status_code == 404
