from pathlib import Path

import pytest

from app.language import catalogue_files
from tools.catalogues import find_problems, main, source_files

HEADER = r"""msgid ""
msgstr ""
"Language: nl\n"
"Content-Type: text/plain; charset=utf-8\n"

"""
CODE = '_("Hello {name}", name=name)'
DUTCH = 'msgid "Hello {name}"\nmsgstr "Dag {name}"\n'
CARDS = 'msgid "{n} card"\nmsgid_plural "{n} cards"\n'


@pytest.fixture
def problems_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(files, only=()):
        for name, content in files.items():
            Path(name).write_text((HEADER if name.endswith(".po") else "") + content, "utf-8")
        sources = [Path(name) for name in files if not name.endswith(".po")]
        catalogues = [Path(name) for name in files if name.endswith(".po")]
        return find_problems(sources, catalogues, [Path(name) for name in only])

    return check


def test_every_message_has_one_dutch_text_with_the_same_gaps_and_none_is_left_over():
    problems = find_problems(source_files(), catalogue_files("nl"))
    assert not problems, "\n\n".join(problems)


def test_a_translated_message_is_no_problem(problems_in):
    assert problems_in({"a.py": CODE, "a.po": DUTCH}) == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.py", """_('“Zoë” said "{it}"', it=show(ngettext("{n} card", "{n} " "cards", 2)))"""),
        ("a.html", """{{ _('“Zoë” said "{it}"', it=ngettext("{n} card", "{n} cards", n)) }}"""),
    ],
)
def test_messages_without_dutch_are_printed_as_stanzas(problems_in, name, content):
    assert problems_in({name: content}) == [
        f'# No Dutch for {name}\nmsgid "“Zoë” said \\"{{it}}\\""\nmsgstr ""\n\n'
        f'{CARDS}msgstr[0] ""\nmsgstr[1] ""'
    ]


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"a.po": DUTCH.replace("Dag {name}", "")}, "No Dutch for a.py"),
        ({"a.po": "#, fuzzy\n" + DUTCH}, "No Dutch for a.py"),
        ({"a.py": ""}, "No longer used, in a.po"),
        ({"b.po": DUTCH}, "In more than one catalogue (a.po, b.po)"),
        ({"a.po": DUTCH.replace("Dag {name}", "Dag {naam}")}, "Gaps differ, in a.po"),
        ({"a.po": DUTCH.replace("Dag {name}", "Dag")}, "Gaps differ, in a.po"),
        ({"a.po": DUTCH.replace("Dag {name}", "Dag {name")}, "Gaps differ, in a.po"),
        ({"b.py": """f"{_('Bye')}!" """}, "No Dutch for b.py"),
        ({"b.py": "if"}, "Cannot read b.py, line 1"),
        ({"b.html": "{% if %}"}, "Cannot read b.html, line 1"),
        (
            {
                "b.py": 'ngettext("{n} card", "{n} cards", 2)',
                "b.po": CARDS + 'msgstr[0] "{n} kaart"\nmsgstr[1] "kaarten"',
            },
            "Gaps differ, in b.po",
        ),
    ],
)
def test_each_kind_of_problem_is_found(problems_in, files, complaint):
    [problem] = problems_in({"a.py": CODE, "a.po": DUTCH} | files)
    assert complaint in problem


def test_paths_limit_the_report_to_their_own_messages(problems_in):
    files = {"a.py": '_("One")', "b.py": '_("Two")', "a.po": DUTCH}
    assert problems_in(files, only=["b.py"]) == ['# No Dutch for b.py\nmsgid "Two"\nmsgstr ""']


def test_the_command_fails_when_it_finds_a_problem(monkeypatch, capsys):
    monkeypatch.setattr("tools.catalogues.catalogue_files", lambda _language: [])
    assert main([]) == 1
    assert 'msgid "{day} at {time}"' in capsys.readouterr().out
