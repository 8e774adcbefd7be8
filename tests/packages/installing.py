"""Making a `Rules` class one of Turnpost's games for one test, in this process."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from app import games, language, resources
from app.rendering import templates


@contextmanager
def installed(*classes, files=None):
    """List the rules as a package's would be, but unchecked. Yields the last of them.

    Their files are those beside their module. Or give the `files` instead, as a folder or as texts
    by name, such as `{"templates/mail.txt": "…", "nl.po": "…"}`.
    """
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as scratch:
        if files is not None:
            folder = files if isinstance(files, Path) else write(Path(scratch), files)
            usual = resources.home_of
            patch.setattr(resources, "home_of", lambda c: folder if c in classes else usual(c))
        patch.setattr(language, "_GAME_MODULES", dict(language._GAME_MODULES))
        for rules in (each() for each in classes):
            patch.setattr(games, "ALL_RULES", (*games.ALL_RULES, rules))
            patch.setitem(games.GAMES, rules.name, rules)
            language.add_game_words(rules)
        _forget({each.name for each in classes})
        try:
            yield rules
        finally:
            _forget({each.name for each in classes})


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def _forget(names):
    """Drop what was compiled of these games. Turnpost's own takes long to compile again."""
    language._game_translations.cache_clear()
    language.translated.cache_clear()
    templates._environment_for.cache_clear()
    compiled = templates._environment.cache
    for key in list(compiled):
        if key[1].partition("/")[0] in names:
            del compiled[key]


def distribution(folder, package, **entry_points):
    """Write what pip would about a package, for whoever has `folder` on their path."""
    lines = "".join(f"{name} = {target}\n" for name, target in entry_points.items())
    info = f"{package}-1.0.dist-info"
    write(
        folder,
        {
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n",
            f"{info}/entry_points.txt": f"[turnpost.games]\n{lines}",
        },
    )
    return folder / info
