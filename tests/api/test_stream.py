"""What a stream tells, and from where it goes on."""

from contextlib import closing

import pytest

from app.service import news
from app.service.starting.new_games import Guest
from app.service.upkeep.housekeeping import forget_expired
from app.service.writer.freezing import freeze
from app.store import backup
from app.store import news as stored_news
from app.store.news import NewsItem, NewsKind
from tests.api.calls import Caller
from tests.api.streams import events_for
from tests.leagues.club import NINE, Club
from tests.secrets.cast import Snapshot
from tests.world import MASTER, START, World, address


class Follower:
    """Resumes a person's stream each time that it is asked what is new."""

    def __init__(self, world, email):
        self.world, self.headers, self.last_id = world, world.auth(email), None
        self.at_start = self.news()

    def news(self):
        events = events_for(self.world, self.headers, self.last_id)
        self.last_id = events[-1].id if events else self.last_id
        return [(each.kind, each.game) for each in events if each.kind]

    def kinds(self):
        return [kind for kind, _game in self.news()]


def test_a_new_stream_starts_with_what_waits(world):
    mine, theirs = world.new_game(seats="AB"), world.new_game(seats="BA")
    lobby = world.new_game(seats="AB", wait_for_all=True)
    assert Follower(world, address("A")).at_start == [("turn", mine.id), ("invitation", lobby.id)]
    assert ("turn", theirs.id) in Follower(world, address("B")).at_start
    assert Follower(world, MASTER).at_start == []


def test_a_resumed_stream_has_all_that_was_missed_once(world):
    game = world.new_game(seats="AB", round_limit=2)
    bert = Follower(world, address("B"))
    game.finish()
    assert bert.kinds() == ["update", "turn", "update", "update", "turn", "update", "end"]
    assert bert.kinds() == []


def test_a_stream_cut_off_among_the_waiting_turns_starts_afresh(small_world):
    games = {small_world.new_game().id for _ in range(3)}
    headers = small_world.auth(address("A"))
    first = events_for(small_world, headers)[0]
    assert {each.game for each in events_for(small_world, headers, first.id)} == games


def test_a_long_backlog_comes_whole(small_world):
    game, an = small_world.new_game(), Follower(small_world, address("A"))
    with small_world.site.database.write() as tx:
        stored_news.add(tx, [NewsItem(game.id, NewsKind.TALK)] * 1200, small_world.clock())
    assert an.kinds() == ["talk"] * 1200


def test_news_that_commits_late_is_not_passed_over(postgres_url, tmp_path, smtp):
    with World(tmp_path, smtp, database_url=postgres_url) as world:
        slow, quick = world.new_game(), world.new_game()
        bert, bert_id = Follower(world, address("B")), world.person(address("B")).id
        with world.site.database.write() as tx:
            stored_news.add(tx, [NewsItem(slow.id, NewsKind.TURN, bert_id)], world.clock())
            quick.play("A", "auto")
            assert bert.news() == [("update", quick.id), ("turn", quick.id)]
        assert bert.news() == [("turn", slow.id)]


def test_others_games_are_not_told(small_world):
    outsider = Follower(small_world, address("E"))
    small_world.new_game().pass_turns(2)
    assert outsider.kinds() == []


def test_a_draft_or_a_plan_is_no_news(small_world):
    game = small_world.new_game()
    game.state("A"), game.state("B")
    latest = news.latest(small_world.site)
    game.play("A", "eat")
    game.play("A", "undo")
    assert game.plan("B", "auto").is_success
    assert news.latest(small_world.site) == latest


def test_a_turn_that_a_plan_plays_is_not_told(small_world):
    game = small_world.new_game()
    game.plan("B", "auto")
    bert, carla = (Follower(small_world, address(seat)) for seat in "BC")
    game.play("A", "auto")
    assert (bert.kinds(), carla.kinds()) == (["update"], ["update", "turn"])


def test_a_turn_is_told_once_however_many_cards_it_draws(small_world):
    game = small_world.new_game("dam", "AB")
    seat = game.state()["to_move"]
    player = Follower(small_world, address(seat))
    game.play(seat, "draw")
    assert player.kinds() == ["update"]


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda game: [game.rule("pause", when="morgen"), game.rule("resume")],
        lambda game: [game.play("A", "auto"), game.rule("rewind")],
    ],
    ids=["resumed", "rewound"],
)
def test_a_turn_that_comes_back_is_told_again(small_world, interrupt):
    game = small_world.new_game()
    an = Follower(small_world, address("A"))
    interrupt(game)
    assert an.kinds() == ["update", "update", "turn"]


def test_a_substitute_is_told_only_their_own_turn(small_world):
    game = small_world.new_game(seats="AB")
    els = Follower(small_world, address("E"))
    game.pass_turns(4)
    game.rule("person", "A", name="Els", email=address("E"))
    assert [kind for kind in els.kinds() if kind != "update"] == ["turn"]


def test_a_replaced_player_is_told_that_and_no_more(small_world):
    game = small_world.new_game()
    an = Follower(small_world, address("A"))
    game.rule("computer", "A")
    game.rule("last-round")
    assert an.news() == [("removed", game.id)]


def test_a_new_name_is_told(small_world):
    small_world.new_game()
    bert = Follower(small_world, address("B"))
    Caller(small_world, address("A")).do("PATCH", "/me", {"name": "Anneke"})
    assert bert.kinds() == ["update"]


def test_a_turn_after_a_time_out_is_told(small_world):
    game = small_world.new_game()
    bert = Follower(small_world, address("B"))
    small_world.run(hours=49)
    assert ("turn", game.id) in bert.news()


def test_a_seat_that_the_computer_stands_in_for_has_no_turn(small_world):
    game = small_world.new_game()
    game.decide("B", "away")
    bert = Follower(small_world, address("B"))
    game.play("A", "auto")
    assert bert.kinds() == ["update"]


def test_a_referee_is_told_their_turn_and_then_every_player(small_world):
    master, an = Follower(small_world, MASTER), Follower(small_world, address("A"))
    game = small_world.new_game("refereed", "AB")
    assert (master.kinds(), an.kinds()) == (["update", "turn"], ["update"])
    game.rule("ask", text="Capital of Peru?")
    assert (master.kinds(), an.kinds()) == (["update"], ["update", "turn"])


def test_a_leagues_game_master_hears_of_its_games(small_world):
    club, master = Club(small_world, NINE[:2]), Follower(small_world, MASTER)
    players = [Guest("An", address("A")), Guest(computer="easy")]
    game = small_world.new_game(players=players, league_id=club.id)
    small_world.sql("UPDATE games SET master_id = :id", id=small_world.person(address("E")).id)
    game.rule("cancel")
    assert master.kinds() == ["update", "update", "end"]


def test_talk_is_told(small_world):
    game, bert = small_world.new_game(), Follower(small_world, address("B"))
    headers = small_world.auth(address("A"))
    small_world.api.post(f"{game.path}/talk", json={"text": "Hoi"}, headers=headers)
    assert bert.news() == [("talk", game.id)]


def test_a_game_that_freezes_is_told(small_world):
    game, bert = small_world.new_game(), Follower(small_world, address("B"))
    freeze(small_world.site, game.id)
    assert bert.kinds() == ["update"]


@pytest.mark.parametrize("last_id", ["999", "nonsense", "9" * 40, "-1"])
def test_an_unknown_id_is_answered_with_a_reset(world, last_id):
    world.new_game()
    events = events_for(world, world.auth(address("A")), last_id)
    assert [each.kind for each in events] == ["reset", "turn"]


def test_news_that_is_forgotten_leads_to_a_reset(world):
    game, an = world.new_game(), Follower(world, address("A"))
    game.pass_turns(4)
    caught_up = Follower(world, address("A"))
    world.pass_time(days=8)
    forget_expired(world.site)
    assert world.sql("SELECT count(*) FROM news") == [(1,)]
    assert (an.kinds(), caught_up.kinds()) == (["reset", "turn"], [])


def test_someone_who_resumes_daily_keeps_their_place_through_a_quiet_week(small_world):
    small_world.new_game()
    an = Follower(small_world, address("A"))
    for _day in range(10):
        small_world.pass_time(days=1)
        small_world.new_game(seats="DE")
        assert an.kinds() == []
        forget_expired(small_world.site)


def test_an_id_from_after_a_backup_leads_to_a_reset_once_that_is_restored(small_world):
    game, bert = small_world.new_game(), Follower(small_world, address("B"))
    with closing(Snapshot(small_world)) as snapshot:
        game.rule("last-round")
        assert bert.kinds() == ["update"]
        snapshot.restore()
    small_world.pass_time(minutes=1)
    game.play("A", "auto")
    news.latest(small_world.site)
    assert bert.kinds() == ["reset", "turn"]


def test_a_stream_starts_afresh_after_turnposts_own_restore(small_world, tmp_path):
    small_world.new_game()
    an = Follower(small_world, address("A"))
    with World(tmp_path / "restored", None) as restored:
        lines = backup.lines_of(small_world.site.database)
        with backup.restoring(restored.site.database, lines, START):
            pass
        an.world = restored
        assert an.kinds() == ["reset", "turn"]


def test_a_resume_with_old_news_ends_on_the_newest_id(small_world):
    bert = Follower(small_world, address("B"))
    small_world.new_game()
    small_world.new_game(seats="DE")
    assert (bert.kinds(), int(bert.last_id)) == (["update"], news.latest(small_world.site))
