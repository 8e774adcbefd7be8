from app.service.upkeep.going_back import go_back
from tests.channels.posting import posted
from tests.parts.chat import SECRET
from tests.web.at_desk import Master
from tests.web.forms import text
from tests.world import address


def subscribe(world, chat):
    bert = world.signed_in(address("B"))
    page = bert.post("/profile/ntfy", data={"topic": chat.url("ntfy")})
    assert (page.status_code, chat.host in page.text, SECRET in page.text) == (200, True, False)
    assert "You will be told here" in posted(world, chat)[0]["message"]
    return bert


def test_a_player_is_told_of_their_own_turn_in_their_language_and_zone(world, chat):
    game = world.new_game(seats="AB", title="Spring", language="en")
    bert = subscribe(world, chat)
    bert.post("/profile", data={"name": "Bert", "language": "nl", "timezone": "Asia/Tokyo"})
    game.pass_turns(3)
    assert posted(world, chat) == [
        {
            "topic": SECRET,
            "title": "Spring",
            "message": "Jij bent aan de beurt, tot dinsdag 22 maart om 21:00 (Tokio).",
            "click": f"{world.settings.base_url}/games/{game.id}",
        }
    ]
    game.pass_turns(2)
    bert.post("/profile/ntfy/remove")
    assert posted(world, chat) == []


def test_the_notice_waits_for_the_end_of_quiet_hours(small_world, chat):
    game = small_world.new_game(seats="AB")
    quiet = {"quiet_from": "12:00", "quiet_until": "15:00"}
    small_world.signed_in(address("B")).post("/profile/quiet-hours", data=quiet)
    subscribe(small_world, chat)
    game.pass_turns(1)
    assert posted(small_world, chat) == []
    small_world.pass_time(hours=2)
    assert len(posted(small_world, chat)) == 1


def test_who_has_lost_their_seat_is_not_told(small_world, chat):
    game = small_world.new_game(seats="AB")
    subscribe(small_world, chat)
    game.pass_turns(1)
    Master(game).rule("person?seat=B", name="Els", email=address("E"))
    assert posted(small_world, chat) == []


def test_notices_stop_after_a_404_and_the_person_reads_why(world, chat):
    game = world.new_game(seats="AB")
    bert, chat.is_deleted = subscribe(world, chat), True
    for turns in (1, 2):
        game.pass_turns(turns)
        posted(world, chat)
    assert chat.connections == 2
    assert "stopped. The service says that the address does not" in text(bert.get("/profile"))
    assert "stopped" not in text(bert.post("/profile/ntfy/remove"))


def test_an_unlisted_server_and_too_many_changes_are_refused(small_world, chat, unlisted):
    bert = small_world.signed_in(address("B"))
    refused = bert.post("/profile/ntfy", data={"topic": unlisted.url("ntfy")})
    assert (refused.status_code, "operator has listed" in text(refused)) == (422, True)
    form = {"topic": chat.url("ntfy")}
    answers = [bert.post("/profile/ntfy", data=form, follow_redirects=False) for _ in range(21)]
    assert [answer.status_code for answer in answers] == [303] * 20 + [429]


def test_a_player_on_turn_hears_of_a_restore(small_world, chat):
    subscribe(small_world, chat)
    small_world.new_game(seats="AB", language="en").pass_turns(1)
    with small_world.site.database.write() as tx:
        go_back(tx, small_world.clock(), small_world.clock(), revoke=False)
    [post] = posted(small_world, chat)
    assert ("was put back" in post["message"], "Bert is on turn" in post["message"]) == (True, True)
