"""The code in the two pages for a game's author."""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest.mock import Mock

import pytest

from app import game_kit
from app.checks.running import CHECKS, run
from app.checks.subject import Subject
from app.engine.entries import Played
from app.engine.match import Match
from app.engine.position import Setup
from tests.packages.coin import Coin
from tests.packages.installing import distribution, write

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/goofspiel"
GUIDE = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
CONTRACT = (ROOT / "docs/game-contract.md").read_text(encoding="utf-8")
SHOWN = re.findall(r"^(From )?`(\S+)`:\n\n```\w+\n(.+?)```", GUIDE, re.DOTALL | re.MULTILINE)
NOT_FOR_AUTHORS = {"referee", "referee_events", "is_refereed", "go_on_to", "decided_by"}


def block(page, holding):
    [code] = [each for each in re.findall(r"```\w+\n(.+?)```", page, re.DOTALL) if holding in each]
    return code


@pytest.mark.parametrize(("is_part", "name", "code"), SHOWN, ids=[each[1] for each in SHOWN])
def test_the_guide_shows_the_example(is_part, name, code):
    source = (EXAMPLE / name).read_text(encoding="utf-8")
    assert " ".join(code.split()) in " ".join(source.split()) if is_part else code == source


def test_the_guide_alone_makes_two_versions(tmp_path, monkeypatch):
    files = {name: code for is_part, name, code in SHOWN if not is_part}
    files["goofspiel/rules.py"] += '\n    languages = ("en",)\n'
    files |= {"goofspiel/__init__.py": "", "goofspiel/v2/__init__.py": block(GUIDE, "version = 2")}
    entry_points = re.findall(r'(\S+) = "(.+)"', block(GUIDE, "goofspiel-2"))
    distribution(write(tmp_path, files), "goofspiel", **dict(entry_points))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    listing = "from app.games import *; print([r.version for r in ALL_RULES[-2:]], LOAD_FAILURES)"
    assert subprocess.check_output([sys.executable, "-c", listing], text=True) == "[1, 2] []\n"


def test_the_contract_names_every_member():
    members = {*vars(game_kit.Rules), *game_kit.Rules.__annotations__, *game_kit.__all__}
    members |= {name for name, each in vars(game_kit.Step).items() if callable(each)}
    public = {name for name in members - NOT_FOR_AUTHORS if not name.startswith("_")}
    assert {name for name in public if not re.search(rf"`{name}\b", CONTRACT)} == set()


def example(name):
    """One of the contract's examples, with the members that it leaves out."""
    names = vars(game_kit) | {"NamedTuple": NamedTuple}
    exec(block(CONTRACT, f"class {name}("), names)

    class Whole(names[name], Coin):
        def read_move(self, text):
            verb, *details = text.split()
            return game_kit.Move(verb, tuple(details))

        def view(self, board, viewpoint):
            return board, viewpoint.seat

        def cautious_move(self, view):
            return self.legal_moves(*view)[0]

    return Whole()


def start(name, players):
    return Match.start(Setup(example(name), players, {}, bytes(32)))


def failures(rules, *names):
    game = Subject(rules)
    found = [run(each, game) for each in CHECKS if each.name in names]
    assert len(found) == len(names)
    return [each for each in found if each.outcome != "passed"]


@pytest.mark.parametrize("name", ["Pig", "Duel", "Keeper"])
def test_the_contract_s_examples_hold(name):
    assert failures(example(name), "random_play", "own_end", "unlisted_moves") == []


def test_the_second_version_holds():
    names = {"__name__": __name__}
    exec(block(GUIDE, "version = 2"), names)
    assert failures(names["EqualPrizes"](), "results", "easy_strength") == []


def test_a_kept_die_can_be_undone():
    match = start("Keeper", 2)
    kept = match.append(Played("A", f"keep {match.sealed.board.free[0]}"))
    assert kept.append(Played("A", "undo")).position.board == match.sealed.board


def test_the_ranks_example_puts_the_eliminated_last():
    names = {}
    exec(block(CONTRACT, "def ranks("), names)
    board, turns = Mock(totals={"A": 1, "B": 9, "C": 4}), Mock(seats="ABC", out=("A",))
    ranks = names["ranks"](None, board, turns)
    assert sorted(ranks, key=ranks.get) == ["C", "B", "A"]


def test_the_dice_example_banks_its_roll():
    match = start("Pig", 2).append(Played("A", "roll")).append(Played("A", "hold"))
    [roll] = [event for event in match.events_for(None) if event.kind == "rolled"]
    assert match.sealed.board.banked == {"A": roll.facts["face"], "B": 0}


def test_the_reaction_example_goes_out_of_turn():
    match = start("Duel", 3).append(Played("A", "attack C"))
    assert match.turns.awaited == ("C",)
    assert match.append(Played("C", "parry")).turns.awaited == ("B",)
