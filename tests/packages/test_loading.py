"""Finding games by their entry point, and leaving out those that cannot be played."""

import sys

import pytest

from app import games, language
from app.game_packages import load_packages
from app.language import Voice
from tests.packages.coin import FILES
from tests.packages.installing import distribution, write

SOUND = """
from app.game_kit import Number, Rules, _
from tests.packages.coin import Coin

class Game(Coin):
    name, title = __name__, _("Coin")
"""


@pytest.fixture
def add(tmp_path, monkeypatch):
    """Adds a package whose game has its name, unless the source says otherwise."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(language, "_GAME_MODULES", {})
    names = []

    def package(name, source=SOUND, files=FILES):
        write(tmp_path / name, {"__init__.py": source, **files})
        distribution(tmp_path, name, **{name: f"{name}:Game"})
        names.append(name)

    yield package
    for name in names:
        sys.modules.pop(name, None)


def load():
    return load_packages(games.ALL_RULES)


def without(name):
    return {each: text for each, text in FILES.items() if each != name}


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import nothing_here", "No module named 'nothing_here' (__init__.py, line 1)"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("def (", "SyntaxError"),
        ("", "no attribute 'Game'"),
        ("Game = 7", "faulty:Game is not a subclass of Rules"),
        (SOUND + "class Game(Rules): pass", "Game lacks apply, cautious_move"),
        (SOUND + "    name = 'Bad Name'", "its name 'Bad Name' must start"),
        (SOUND + "    name = 'dam'", "Turnpost itself uses the name 'dam'"),
        (SOUND + "    name = 'mail'", "Turnpost itself uses the name 'mail'"),
        (SOUND + "    name = 'early'", "another entry point has version 1 of 'early'"),
        (SOUND + "    version = '1'", "its version '1' must be"),
        (SOUND + "    title = 'Coin'", "its title must be a phrase"),
        (SOUND + "    player_counts = range(2, 28)", "must be a range within 1 to 26"),
        (SOUND + "    languages = ('fr',)", "its languages ('fr',) must be"),
        (SOUND + "    options = Number('n', _('N'), 1, 1, 2)", "its options must be a tuple"),
        (SOUND + "    options = (Number('n', _('N'), 3, 1, 2),)", "from 1 to 2"),
    ],
    ids=lambda text: text.splitlines()[-1].strip() if text else "empty",
)
def test_unfit_rules_are_left_out(add, source, reason):
    add("early")
    add("faulty", source)
    loaded, [failure] = load()
    assert [rules.name for rules in loaded] == ["early"]
    assert (failure.package, reason in failure.reason) == ("faulty", True), failure


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (without("templates/mail.txt"), "it has no templates/mail.txt"),
        (without("templates/rules.nl.html"), "it has no templates/rules.nl.html"),
        (FILES | {"templates/board.html": "\n{% if %}"}, "board.html, line 2"),
        (FILES | {"templates/board.html": b"\xff"}, "board.html is not in UTF-8"),
        (FILES | {"nl.po": "nonsense"}, "nl.po is broken"),
        (FILES | {"nl.po": 'msgid "{a}"\nmsgstr "{b}"'}, "has no gap {b}"),
    ],
)
def test_unfit_files_leave_a_game_out(add, files, reason):
    add("faulty", files=files)
    loaded, [failure] = load()
    assert (loaded, reason in failure.reason) == ((), True), failure


def test_versions_come_oldest_first(add):
    add("first_found", SOUND + "    name, version = 'game', 2")
    add("second_found", SOUND + "    name = 'game'")
    assert [rules.version for rules in load()[0]] == [1, 2]


def test_each_package_has_its_own_dutch(add):
    for name, dutch in {"left": "Munt", "right": "Penning"}.items():
        add(name, files=FILES | {"nl.po": f'msgid "Coin"\nmsgstr "{dutch}"'})
    assert [Voice("nl").say(rules.title) for rules in load()[0]] == ["Munt", "Penning"]


def test_a_game_written_in_dutch_is_translated(add):
    source = SOUND + "    title, languages = _('Munt'), ('nl', 'en')"
    add("munt", source, FILES | {"en.po": 'msgid "Munt"\nmsgstr "Coin"'})
    [rules], _failures = load()
    assert [Voice(code).say(rules.title) for code in ("nl", "en")] == ["Munt", "Coin"]


def test_a_shared_base_speaks_each_game_s_language(add, tmp_path):
    base = "from app.game_kit import Rules, _\nclass Base(Rules):\n    button = _('Flip')\n"
    add("basis", base, {"nl.po": 'msgid "Flip"\nmsgstr "Gooi op"\n'})
    source = "from basis import Base\n" + SOUND.replace("(Coin)", "(Base, Coin)")
    add("early", source + "    languages = ('en',)")
    add("later", source)
    assert Voice("nl").say(load()[0][-1].button) == "Gooi op"


def test_a_failure_belongs_to_its_own_game(add, tmp_path):
    add("amsterdam", "raise ValueError")
    add("dice")
    distribution(tmp_path, "more", v2="dice.gone:Game")
    loaded, failures = load()
    versions = {"dam": [games.GAMES["dam"]], "dice": loaded}
    blamed = {
        n: [f.entry_point for f in failures if f.may_be_of(n, v)] for n, v in versions.items()
    }
    assert blamed == {"dam": [], "dice": ["v2"]}
