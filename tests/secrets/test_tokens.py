"""Where tokens go, and where they do not."""

import re
from datetime import UTC, datetime

import pytest

from app.service.accounts import calendars, new_address, sign_in
from app.store.credentials import TokenKind
from app.web import home
from tests.secrets.cast import address_link
from tests.web.seated import seat_link
from tests.world import World, address


def open_every_link(world, client):
    """Returns the links, and every answer on the way."""
    site, game, an = world.site, world.new_game(), world.person(address("A"))
    new_address.ask(site, an, "moved@example.org", "en")
    steps = [
        (site.links.unsubscribe(an), None),
        (calendars.address(site, an), None),
        (seat_link(game, "A"), "/language"),
        (sign_in.new_link(site, an.id), "/signing-in"),
        (address_link(site, an), "/new-address"),
    ]
    answers = []
    for link, button in steps:
        answers.append(client.get(link.removeprefix(site.links.base_url), follow_redirects=True))
        if button:
            answers.append(client.post(button, data={"language": "nl"}, follow_redirects=True))
    assert all(answer.status_code == 200 for answer in answers)
    assert answers[-1].url.params["done"] == "address"
    return [link for link, _ in steps], [each for last in answers for each in (*last.history, last)]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_every_cookie_is_kept_from_scripts_other_sites_and_plain_http(tmp_path, scheme):
    with World(tmp_path, None, base_url=f"{scheme}://games.example.org") as world:
        client = world.client()
        answers = open_every_link(world, client)[1]
        answers.append(client.post("/sign-out", follow_redirects=False))
    names = set()
    for line in (line for answer in answers for line in answer.headers.get_list("set-cookie")):
        pair, *flags = line.split("; ")
        names.add(pair.partition("=")[0])
        assert {"HttpOnly", "SameSite=lax"} <= set(flags), line
        assert ("Secure" in flags) == (scheme == "https"), line
        assert "domain" not in line.lower()
    host, secure = ("__Host-", "__Secure-") if scheme == "https" else ("", "")
    assert names == {
        *(host + name for name in ("session", "language", "bookmarks")),
        *(secure + name for name in ("seat-A", "sign-in", "after-sign-in", "new-address")),
    }


def test_behind_https_a_cookie_without_its_prefix_counts_for_nothing(tmp_path):
    with World(tmp_path, None, base_url="https://games.example.org") as world:
        game = world.new_game()
        token = seat_link(game, "A").split("/")[-2]
        for name, status in {"seat-A": 403, "__Secure-seat-A": 200}.items():
            client = world.client(cookies={name: token})
            assert client.post(f"/games/{game.id}/notes").status_code == status


def test_signing_in_again_ends_the_browsers_earlier_session(small_world):
    site, client = small_world.site, small_world.signed_in(address("A"))
    earlier = client.cookies["session"]
    client.get(sign_in.new_link(site, small_world.person(address("B")).id))
    client.post("/signing-in")
    assert sign_in.holder(site, TokenKind.SESSION, client.cookies["session"]).email == address("B")
    assert sign_in.holder(site, TokenKind.SESSION, earlier) is None


def test_the_page_for_a_failure_has_the_safe_headers_too(tmp_path, monkeypatch):
    with World(tmp_path, None, base_url="https://games.example.org") as world:
        client = world.client(raise_server_exceptions=False)
        usual = client.get("/").headers
        monkeypatch.delattr(home, "page")
        failed = client.get("/")
    assert failed.status_code == 500
    for name in ("strict-transport-security", "content-security-policy", "referrer-policy"):
        assert failed.headers[name] == usual[name]


def test_tokens_stay_out_of_the_console_the_database_and_referer_headers(small_world, serve):
    small_world.clock.now = datetime.now(UTC)
    server, auth = serve(smtp_url=small_world.smtp.url), small_world.auth(address("B"))
    server.http.headers.update(auth)
    links, answers = open_every_link(small_world, server.http)
    assert {answer.headers["referrer-policy"] for answer in answers} == {"strict-origin"}
    for link in links:
        path = link.removeprefix(small_world.settings.base_url)
        assert server.http.put(path).status_code == 405
    tokens = [max(re.split(r"[/.]", link), key=len) for link in links]
    tokens += [server.http.cookies["session"], auth["Authorization"].split()[1]]
    server.stop()
    stored = b"".join(path.read_bytes() for path in small_world.settings.data_dir.glob("*.*"))
    assert (b"moved@example.org" in stored, "Turnpost is at" in server.console) == (True, True)
    assert [token for token in tokens if token in server.console or token.encode() in stored] == []
