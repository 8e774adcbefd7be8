import re

import pytest

from app.service.accounts import sign_in
from tests.web.forms import Page, text
from tests.world import MASTER, World, address, links


def ask(world, email):
    return world.client().post("/sign-in", data={"email": email})


def mailed_link(world, email=MASTER):
    world.person(MASTER)
    ask(world, email)
    [mail] = world.deliver()
    return links(mail)[0]


def test_a_link_outlives_scanners_and_signs_in_once(world):
    link, first, second = mailed_link(world, " Master@Example.org "), world.client(), world.client()
    assert world.client().head(link).status_code == 200
    for client in (first, second):
        assert link.rpartition("/")[2] not in str(client.get(link).url)
    assert first.get("/games/new").status_code == 401
    first.post("/signing-in")
    assert first.get("/games/new").status_code == 200
    assert second.post("/signing-in").status_code == second.get(link).status_code == 401


def follow_sign_in_button(client, response):
    assert response.status_code == 401
    return client.get(re.search(r'class="button main" href="(.*?)"', response.text)[1])


def test_signing_in_leads_back_to_the_page_that_was_asked_for_in_any_browser(small_world):
    world, wanted = small_world, "/my-games/running?page=2&x=1"
    world.person(MASTER)
    client = world.client()
    form = follow_sign_in_button(client, client.get(wanted))
    form = client.post("/language", data=Page(form, "/language").fields | {"language": "nl"})
    form = client.post("/sign-in", data=Page(form, "/sign-in").fields | {"email": "mistyped"})
    client.post("/sign-in", data=Page(form, "/sign-in").fields | {"email": MASTER})
    link, other = links(world.deliver()[0])[0], world.client()
    other.get(link)
    assert other.post("/signing-in").url == other.get(link).url == world.settings.base_url + wanted

    form = follow_sign_in_button(client, client.get(link))
    assert Page(form, "/sign-in").fields["next"] == wanted


def test_a_form_sent_after_the_session_ended_leads_back_to_its_page(small_world):
    client, referer = small_world.client(), f"{small_world.settings.base_url}/games/new"
    form = follow_sign_in_button(client, client.post("/games/new", headers={"Referer": referer}))
    assert Page(form, "/sign-in").fields["next"] == "/games/new"


@pytest.mark.parametrize(
    "path", ["//example.com", "https://example.com", "/\\example.com", "/a\n", "/" + "a" * 200]
)
def test_signing_in_leads_to_own_paths_only(small_world, path):
    small_world.person(MASTER)
    client = small_world.client(follow_redirects=False)
    client.post("/sign-in", data={"email": MASTER, "next": path})
    link = links(small_world.deliver()[0])[0]
    assert "?" not in link
    client.get(link, params={"next": path})
    assert client.post("/signing-in").headers["location"] == "/"
    assert client.get("/sign-in", params={"next": path}).headers["location"] == "/"


def test_someone_unknown_can_be_admitted_and_is_no_game_master(small_world):
    sign_in.ask_for_link(
        small_world.site, "new@example.org", "en", "", then="/profile", admit_to="a game"
    )
    client = small_world.client()
    client.get(links(small_world.deliver()[0])[0])
    assert client.post("/signing-in").url.path == "/profile"
    assert client.get("/games/new").status_code == 403


def test_going_back_or_pressing_again_after_signing_in_is_no_error(small_world):
    client = small_world.signed_in(MASTER)
    assert client.get("/signing-in").url.path == client.post("/signing-in").url.path == "/"


def test_a_link_lasts_an_hour_and_a_session_30_days(small_world):
    link, client = mailed_link(small_world), small_world.client()
    master = small_world.signed_in(MASTER)
    small_world.pass_time(minutes=59)
    assert client.get(link).status_code == 200
    small_world.pass_time(minutes=1)
    assert client.post("/signing-in").status_code == 401
    assert master.get("/games/new").status_code == 200
    small_world.pass_time(days=30)
    assert master.get("/games/new").status_code == 401


def test_signing_out_ends_the_session_on_the_server(small_world):
    client = small_world.signed_in(MASTER)
    copy = small_world.client(cookies={"session": client.cookies["session"]})
    assert copy.get("/games/new").status_code == 200
    client.post("/sign-out")
    assert copy.get("/games/new").status_code == 401


def test_known_and_unknown_addresses_get_the_same_answers_up_to_the_limit(small_world):
    small_world.person(MASTER)
    for status in [200] * 5 + [429]:
        known, unknown = ask(small_world, MASTER), ask(small_world, "nobody@example.org")
        assert known.status_code == unknown.status_code == status
        assert known.text.replace("master@", "nobody@") == unknown.text
    assert len(small_world.deliver()) == len(small_world.smtp.to(MASTER)) == 5


def test_a_mistyped_address_is_kept(small_world):
    response = ask(small_world, "an.example.org")
    assert (response.status_code, 'value="an.example.org"' in response.text) == (422, True)


@pytest.mark.parametrize(
    ("listed", "allowed"),
    [
        ("*", True),
        ("x@example.com, An@Example.org", True),
        ("@example.org", True),
        ("@ample.org jan@example.org", False),
    ],
)
def test_the_setting_says_who_may_create_games(tmp_path, smtp, listed, allowed):
    with World(tmp_path, smtp, game_masters=listed) as world:
        ask(world, address("A"))
        assert len(world.deliver()) == allowed
        status = world.signed_in(address("A")).get("/games/new").status_code
        assert status == (200 if allowed else 403)


def test_a_form_from_another_site_is_refused(small_world):
    client = small_world.signed_in(MASTER)
    for headers in ({"Origin": "https://example.com"}, {"Sec-Fetch-Site": "cross-site"}):
        assert client.post("/sign-out", headers=headers).status_code == 403
    assert client.get("/games/new").status_code == 200


def test_the_local_mailbox_is_for_the_operator_alone(tmp_path):
    with World(tmp_path, None) as world:
        world.new_game(title="Spring")
        world.deliver()
        [file] = (world.settings.maildir / "new").iterdir()
        operator = world.signed_in()
        assert "sees every hand" in text(operator.get("/mailbox"))
        for path in ("/mailbox", f"/mailbox/{file.name}"):
            assert "Spring" in text(operator.get(path))
            assert world.client().get(path).status_code == 401
            assert world.signed_in(MASTER).get(path).status_code == 403
        assert operator.get("/mailbox/%00").status_code == 404


def test_there_is_no_local_mailbox_beside_a_mail_server(small_world):
    assert small_world.signed_in().get("/mailbox").status_code == 403
