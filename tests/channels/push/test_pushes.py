"""What is sent to a push service, and what comes of its answers."""

import logging

import pytest

from app.channels import CHANNELS
from app.engine.refusals import Refusal
from app.settings import Settings
from app.store import installation
from tests.channels.push.devices import Device
from tests.cli.test_backup import run
from tests.parts.push import Subscription
from tests.web.forms import text
from tests.world import Table, World

KEYS = Subscription("").text.partition("#")[2]


def test_a_turn_is_pushed_with_no_card_and_no_token(small_world, pushes, game):
    phone = Device(small_world, pushes).by_link(game)
    game.pass_turns(1)
    [shown], headers = phone.news(), phone.subscription.headers[-1]
    assert shown == {
        "title": "Spring",
        "body": "It is your turn, until Tuesday 22 March at 13:00 (Brussels).",
        "link": f"{small_world.settings.base_url}/games/{game.id}/push?seat=B",
        "tag": headers["Topic"],
    }
    assert (headers["TTL"], headers["Urgency"]) == (str(48 * 3600), "high")
    assert game.id not in str(headers)


def test_a_push_replaces_only_its_own_games_last(small_world, pushes, game):
    phone, other = Device(small_world, pushes).sign_in().turn_on(), small_world.new_game(seats="AB")
    tags = []
    for table, turns in ((game, 1), (game, 2), (other, 1)):
        table.pass_turns(turns)
        tags += [each["tag"] for each in phone.news()]
    assert tags[0] == tags[1] != tags[2]


def test_a_dropped_subscription_is_forgotten(small_world, pushes, game, caplog):
    caplog.set_level(logging.DEBUG, "app")
    phone, pushes.script = Device(small_world, pushes).by_link(game), [(404, {})]
    for turns in (1, 2):
        game.pass_turns(turns)
        assert phone.news() == []
    page = phone.client.get(f"/games/{game.id}")
    assert ("Turn notifications on again" in text(page), pushes.connections) == (True, 2)
    kept = (page.text, caplog.text, small_world.sql("SELECT * FROM destinations"))
    assert phone.subscription.path not in str(kept)


def test_a_new_subscription_serves_the_devices_other_games(small_world, pushes, game):
    phone = Device(small_world, pushes).by_link(game)
    del pushes.subscriptions[phone.subscription.path]
    game.pass_turns(1)
    assert phone.news() == []
    phone.resubscribe()
    phone.by_link(small_world.new_game(seats="AB"))
    game.pass_turns(2)
    assert phone.titles() == ["Spring"]


def test_a_redirect_is_not_followed(small_world, pushes, game):
    phone = Device(small_world, pushes).by_link(game)
    pushes.script = [(307, {"Location": phone.subscription.endpoint})]
    game.pass_turns(1)
    assert (phone.news(), pushes.connections) == ([], 2)


def test_the_key_is_in_the_backup(small_world, pushes, game, tmp_path):
    phone, file = Device(small_world, pushes).by_link(game), tmp_path / "backup.gz"
    assert run(tmp_path, None, "backup", file).exit_code == 0
    assert run(tmp_path / "there", None, "restore", file, "--move").exit_code == 0
    with World(tmp_path / "there", None, pushes.clock, webhook_hosts=pushes.host) as phone.world:
        Table(phone.world, game.id).pass_turns(1)
        assert phone.titles() == ["Spring"]


def test_the_first_key_holds_for_every_process(world):
    key = world.client().post("/push/key").text
    with world.site.database.write() as tx:
        assert installation.settle_push_key(tx, "a slower process's") == installation.push_key(tx)
    world.restart()
    assert world.client().post("/push/key").text == key


# Reading only: nothing below connects to anything.


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a-B:c_d",
        "https://jmt17.google.com/fcm/send/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b" + "b" * 600,
        "https://push.example.org/a",
    ],
    ids=lambda endpoint: endpoint[8:30],
)
def test_the_browsers_services_are_allowed(endpoint):
    found = CHANNELS["push"].read(Settings(webhook_hosts="push.example.org"), f"{endpoint}#{KEYS}")
    assert found.url == f"{endpoint}#{KEYS}"
    assert KEYS not in repr(found)


@pytest.mark.parametrize(
    ("subscription", "why"),
    [
        (f"https://other.example/a#{KEYS}", "not listed"),
        (f"https://web.push.apple.com.other.example/a#{KEYS}", "not listed"),
        (f"https://web.push.apple.com@other.example/a#{KEYS}", "not listed"),
        (f"https://web.push.apple.com:8443/a#{KEYS}", "not listed"),
        (f"http://web.push.apple.com/a#{KEYS}", "not listed"),
        (f"https://web.push.apple.com/a/../b#{KEYS}", "incomplete"),
        (f"https://web.push.apple.com/a\r\nHost: b#{KEYS}", "incomplete"),
        (f"https://web.push.apple.com/a#{'B' * 87}.{'a' * 22}", "incomplete"),
        ("https://web.push.apple.com/a", "incomplete"),
        ("", "incomplete"),
    ],
    ids=range(10),
)
def test_any_other_subscription_is_refused(subscription, why):
    with pytest.raises(Refusal, match=why):
        CHANNELS["push"].read(Settings(), subscription)
