"""Making and revoking API tokens under My details."""

import lxml.html
import pytest

from app.service.accounts.api_tokens import MOST_TOKENS
from app.service.upkeep.housekeeping import forget_expired
from tests.api.calls import Caller
from tests.web.forms import Page
from tests.world import address

PATH = "/profile/tokens"


@pytest.fixture
def an(small_world):
    return small_world.signed_in(address("A"))


def form(client, **typed):
    return Page(client.get(PATH), PATH).fields | {"name": "Bot", "access": "play"} | typed


def secret_on(answer):
    return lxml.html.fromstring(answer.text).xpath("string(//*[@id='field-secret']/@value)")


def make(client, **typed):
    return secret_on(client.post(PATH, data=form(client, **typed)))


def revoke(client, name):
    page = lxml.html.fromstring(client.get(PATH).text)
    [value] = page.xpath("//button[contains(., $name)]/@value", name=name)
    return client.post(f"{PATH}/revoke", data={"token": value})


def status_with(world, secret):
    return Caller(world, token=secret).send("GET", "/me").status_code


def test_a_token_is_shown_once_and_stored_as_a_hash(world):
    an = world.signed_in(address("A"))
    secret = make(an, name="<i>Bot</i>", until="2 april")
    assert Caller(world, token=secret).get("/me")["token"] == {
        "name": "<i>Bot</i>",
        "access": "play",
        "expires_at": "2022-04-02T22:00:00Z",
    }
    listed, data = an.get(PATH).text, an.get("/profile/data").text
    assert "&lt;i&gt;Bot" in listed and "Last used around" in listed and "<i>Bot" in data
    assert secret not in listed + data + str(world.sql("SELECT * FROM credentials"))


def test_a_token_ends_on_its_date(an, small_world):
    secret = make(an, until="over 2 weken")
    small_world.pass_time(days=13)
    assert status_with(small_world, secret) == 200
    small_world.pass_time(days=2)
    assert status_with(small_world, secret) == 401
    assert "Bot" not in an.get(PATH).text


def test_revoking_one_leaves_the_others(an, small_world):
    bot, forum = make(an), make(an, name="Forum")
    assert "no longer works" in revoke(an, "Bot").text
    assert (status_with(small_world, bot), status_with(small_world, forum)) == (401, 200)


def test_a_token_from_the_console_is_listed_and_can_be_revoked(an, small_world):
    revoke(an, "Made by the operator")
    assert status_with(small_world, small_world.token(address("A"))) == 401


def test_nobody_revokes_anothers_token(an, small_world):
    secret = make(an)
    [(its_hash,)] = small_world.sql("SELECT hash FROM credentials WHERE name = 'Bot'")
    small_world.signed_in(address("B")).post(f"{PATH}/revoke", data={"token": its_hash})
    assert status_with(small_world, secret) == 200


def test_a_double_tap_shows_the_same_token(an, small_world):
    fields = form(an)
    first, second = (secret_on(an.post(PATH, data=fields)) for _ in range(2))
    assert first == second != ""
    small_world.pass_time(minutes=10)
    assert "cannot be shown again" in an.post(PATH, data=fields).text


def test_an_old_form_does_not_bring_a_revoked_token_back(an, small_world):
    fields = form(an)
    secret = secret_on(an.post(PATH, data=fields))
    revoke(an, "Bot")
    assert (an.post(PATH, data=fields).status_code, status_with(small_world, secret)) == (409, 401)
    small_world.pass_time(days=8)
    forget_expired(small_world.site)
    assert secret_on(an.post(PATH, data=fields)) not in ("", secret)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"name": " "}, "A name is needed"),
        ({"name": "BOT"}, "You have a token called BOT already"),
        ({"name": "Forum", "until": "ooit"}, 'id="problem-until"'),
        ({"name": "Forum", "until": "1 maart 2020"}, 'id="problem-until"'),
        ({"name": "Forum", "access": "all"}, "Choose what the token may do"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_stays(an, typed, why):
    make(an)
    answer = an.post(PATH, data=form(an, **typed))
    assert (answer.status_code, secret_on(answer)) == (422, "")
    assert why in answer.text and f'value="{typed["name"]}"' in answer.text


def test_a_person_has_a_limit(an):
    made = [make(an, name=f"Bot {number}") for number in range(MOST_TOKENS)]
    assert list(map(bool, made)) == [True] * (MOST_TOKENS - 1) + [False]  # One is the console's.


@pytest.mark.parametrize(("access", "is_untold"), [("read", True), ("play", False)])
def test_only_a_token_that_can_play_starts_the_clock(an, small_world, access, is_untold):
    game = small_world.new_game()
    Caller(small_world, token=make(an, access=access)).get(f"/games/{game.id}")
    [(since,)] = small_world.sql("SELECT untold_since FROM seats WHERE seat = 'A'")
    assert (since is not None) == is_untold
