import re

import pytest

from app.store.database import DatabaseAway
from tests.web.forms import text
from tests.world import MASTER


def outline(page):
    """The status, the heading, and where the page leads."""
    main = page.text.partition("<main")[2].partition("</main>")[0]
    heading = re.search(r"<h1>(.*?)</h1>", main, re.S)[1].strip()
    return page.status_code, heading, re.findall(r'(?:href|action)="(.*?)"', main)


def test_each_refusal_has_its_own_heading_and_a_way_on(small_world):
    client, table = small_world.signed_in(MASTER), f"/games/{small_world.new_game().id}"
    stranger = small_world.client()
    assert outline(stranger.get("/profile")) == (
        401,
        "Who is there?",
        ["/sign-in?next=/profile", "/"],
    )
    assert outline(client.get("/mailbox")) == (403, "This is not open to you", ["/", "/sign-in"])
    assert outline(client.get("/nothing")) == (404, "That card is not in the deck", ["/"])
    assert outline(client.get("/play/cut-off")) == (404, "You need a new link", ["/sign-in", "/"])
    too_early = client.get(f"{table}/record")
    assert outline(too_early) == (409, "That cannot be done just now", [table, "/"])


@pytest.mark.parametrize(
    ("fault", "status", "heading"),
    [
        (DatabaseAway("secret"), 503, "Back in a moment"),
        (ValueError("secret"), 500, "We dropped the cards"),
    ],
)
def test_a_failure_offers_to_try_again_and_needs_no_database(
    small_world, monkeypatch, fault, status, heading
):
    def fail():
        raise fault

    client = small_world.client(raise_server_exceptions=False, cookies={"session": "any"})
    monkeypatch.setattr(small_world.site.database, "read", fail)
    assert outline(client.get("/profile")) == (status, heading, ["", "/"])
    sent = client.post("/profile")
    assert "Go back in your browser" in text(sent)
    assert "secret" not in sent.text


def test_the_way_to_sign_in_leads_someone_who_is_signed_in_to_their_games(small_world):
    assert small_world.signed_in(MASTER).get("/sign-in").url.path == "/"


def test_switching_language_in_an_outage_keeps_the_form(small_world, monkeypatch):
    def fail():
        raise DatabaseAway("it does not answer")

    client = small_world.signed_in(MASTER)
    monkeypatch.setattr(small_world.site.database, "read", fail)
    page = client.post("/games/new?keep=typed", data={"title": "<Lente>"})
    assert (page.status_code, 'value="&lt;Lente&gt;"' in page.text) == (503, True)
