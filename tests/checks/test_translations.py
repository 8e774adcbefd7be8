import importlib
import shutil
import sys
from pathlib import Path

import pytest

from tests.checks.flaws import failure, verdict
from tests.kinds.games import noughts

SENTENCE = '_("{name} marks square {square}.", name=names[event.seat], **event.facts)'


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Make a copy of noughts and crosses with one change, and give its rules."""
    folder = tmp_path / "edited_noughts"
    shutil.copytree(
        Path(noughts.__file__).parent, folder, ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.syspath_prepend(tmp_path)

    def edit(file, old, new):
        text = (folder / file).read_text(encoding="utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new), encoding="utf-8")
        return importlib.import_module(folder.name).Noughts

    yield edit
    sys.modules.pop(folder.name, None)


def test_a_missing_message_can_be_pasted(edited):
    said = failure("catalogue", edited("__init__.py", '"Square {square}"', '"“Box” {square}"'))
    assert said.endswith('`languages`.\n\nmsgid "“Box” {square}"\nmsgstr ""')


def test_a_templates_message_is_missed(edited):
    rules = edited("templates/rules.en.html", "{% block play %}", '{% block play %}{{ _("Grid") }}')
    assert 'msgid "Grid"' in failure("catalogue", rules)


def test_a_dropped_gap_fails(edited):
    assert "The gaps differ" in failure("catalogue", edited("nl.po", '"Vak {square}"', '"Vak"'))


def test_the_same_sentence_passes(edited):
    rules = edited("nl.po", '"Vak {square}"', '"Square {square}"')
    assert [verdict(name, rules).outcome for name in ("catalogue", "spoken")] == ["passed"] * 2


def test_an_f_string_fails(edited):
    rules = edited("__init__.py", SENTENCE, '_(f"{names[event.seat]} marks.")')
    assert "“Player A marks.” is made while playing" in failure("spoken", rules)


def test_a_plain_label_fails(edited):
    rules = edited("__init__.py", '_("Square {square}", square=square)', '"Square"')
    assert "“Square” is a plain string" in failure("spoken", rules)


def test_the_engines_underscore_fails(edited):
    rules = edited("__init__.py", "\nSQUARES =", "from app.engine.phrase import _\nSQUARES =")
    assert "Import `_` from app.game_kit" in failure("spoken", rules)


def test_dutch_messages_need_an_english_catalogue(edited):
    rules = edited(
        "__init__.py", "    player_counts", '    languages = ("nl", "en")\n    player_counts'
    )
    said = failure("catalogue", rules)
    assert "nl.po would replace them" in said
    assert "en.po, or name one language" in said
