"""A game's own templates, pictures and words."""

import pytest

from app.engine import phrase
from app.game_kit import _
from app.language import Voice
from tests.packages.coin import FILES, Coin
from tests.packages.installing import installed, write
from tests.secrets.onlooker import Onlooker
from tests.world import address, html, plain_text

DUTCH = Voice("nl")
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"/>'


class Second(Coin):
    version = 2


class EnglishOnly(Coin):
    languages = ("en",)


class DutchOnly(Coin):
    languages = ("nl",)


def po(english, dutch):
    return f'msgid "{english}"\nmsgstr "{dutch}"\n'


def table(world, game):
    return world.signed_in(address("A")).get(f"/games/{game.id}").text


@pytest.fixture
def world(small_world):
    return small_world


@pytest.fixture
def versions(world):
    """A game of each version, the first begun before the second was there."""
    files = FILES | {
        "templates/board.html": '{% include "coin/part.html" %} {{ picture("coin.svg") }}',
        "templates/part.html": "first part",
        "templates/board.css": "/* first */",
        "templates/v2/part.html": "second part",
        "templates/v2/board.css": "/* second */",
        "templates/v2/mail.txt": "second edition",
    }
    with installed(Coin, files=files):
        first = world.new_game("coin", "AB")
        with installed(Second):
            yield first, world.new_game("coin", "AB")


def test_each_version_has_its_board(world, versions):
    first, second = (table(world, game) for game in versions)
    assert "first part /boards/coin/v1/coin.svg" in first
    assert "second part /boards/coin/v2/coin.svg" in second


def test_each_version_has_its_styles(world, versions):
    for game, number, text in zip(versions, "12", ("first", "second"), strict=True):
        assert f'href="/boards/coin/v{number}/board.css"' in table(world, game)
        assert text in world.api.get(f"/boards/coin/v{number}/board.css").text


def test_each_version_has_its_mail(world, versions):
    mails = world.mails_to("A")
    for part in (plain_text, html):
        assert sorted("second edition" in part(mail) for mail in mails) == [False, True]


def test_a_picture_is_served(world):
    with installed(Coin, files=FILES | {"templates/art/coin.svg": PICTURE}):
        answer = world.api.get("/boards/coin/art/coin.svg")
    assert (answer.text, answer.headers["content-type"]) == (PICTURE, "image/svg+xml")


@pytest.mark.parametrize(
    "name",
    ["mail.txt", "rules.en.html", "drawn.svg", "%2e%2e/outside.svg", "link.svg", "v3/board.css"],
)
def test_nothing_else_is_served(world, tmp_path, name):
    files = FILES | {"templates/drawn.svg": "<svg>{{ view }}</svg>", "outside.svg": PICTURE}
    folder = write(tmp_path / "package", files)
    (folder / "templates/link.svg").symlink_to(folder / "outside.svg")
    with installed(Coin, files=folder):
        assert world.api.get(f"/boards/coin/{name}").status_code == 404


def test_a_catalogue_words_code_and_templates(world):
    catalogue = po("Pass", "Geef door") + po("Round {round}", "Worp {round}")
    with installed(Coin, files=FILES | {"nl.po": catalogue}):
        page = table(world, world.new_game("coin", "AB", language="nl"))
    assert "Geef door" in page
    assert "Worp 1 in the first edition" in page


def test_a_catalogue_leaves_turnpost_alone():
    with installed(Coin, files=FILES | {"nl.po": po("New game", "Verse munt")}):
        said = [DUTCH.say(word("New game")) for word in (phrase._, lambda text: _(text))]
    assert said == ["Nieuw spel", "Verse munt"]


@pytest.mark.parametrize(
    ("rules", "reader", "texts"),
    [
        (EnglishOnly, "nl", ["Rulebook en", "alleen in het Engels", "Als je tijd"]),
        (DutchOnly, "en", ["Rulebook nl", "in Dutch only", "If you run out of time"]),
    ],
)
def test_rules_in_one_language_say_so(world, rules, reader, texts):
    files = {name: text for name, text in FILES.items() if f".{reader}." not in name}
    with installed(rules, files=files):
        page = world.api.get("/rules/coin", headers={"Accept-Language": reader}).text
    assert [text for text in texts if text not in page] == []


@pytest.mark.parametrize(("rules", "reader"), [(EnglishOnly, "nl"), (DutchOnly, "en")])
def test_one_language_serves_both_readers(world, rules, reader):
    files = {name: text for name, text in FILES.items() if f".{reader}." not in name}
    files[f"templates/pitch.{rules.languages[0]}.txt"] = "Its only pitch."
    with installed(rules, files=files):
        game = world.new_game("coin", "AB", language=reader, welcomes=True)
        got = Onlooker(game, address("A")).everything("nonsense")
        game.finish()
        world.deliver()
        front = world.api.get("/", headers={"Accept-Language": reader}).text
    assert "Round 1 in the first edition" in got["table"]
    assert "Its only pitch." in got["mail 0"]
    assert "Its only pitch." in front
    assert world.sql("SELECT kind FROM outbox WHERE state IN ('waiting', 'failed')") == []


def test_a_list_follows_the_language_of_its_sentence():
    with installed(EnglishOnly, files=FILES):
        assert DUTCH.say(_("{names} tie.", names=["An", "Bert"])) == "An and Bert tie."


def test_a_failing_pitch_spares_the_front_page(world, caplog):
    with installed(Coin, files=FILES | {"templates/pitch.en.txt": "{{ nothing.at_all }}"}):
        assert "Try Coin" in world.api.get("/").text
    assert "coin/pitch.en.txt fails" in caplog.text
