"""Where the files are that ship with Turnpost and with each game."""

import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, get_args

from app.engine.rules import AnyRules, Rules

Language = Literal["en", "nl"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
PACKAGE = Path(__file__).parent


def _folder(name: str) -> Path:
    # A wheel has these folders in the package; a checkout has them beside it.
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


TEMPLATES = _folder("templates")
MIGRATIONS = _folder("migrations")
DEFAULT_TEMPLATES = TEMPLATES / "games" / "any_game"


def game_file(rules: AnyRules, name: str) -> Path:
    """Find a template or picture of these rules: their own, or else the default for any game.

    A name with a language that the game lacks, such as `rules.nl.html`, gives the file in its
    first language. If there is no such file, the path does not exist.
    """
    match name.split("."):
        case [stem, asked, suffix] if asked in LANGUAGES:
            language = asked if asked in rules.languages else rules.languages[0]
            name, default = f"{stem}.{language}.{suffix}", f"{stem}.{suffix}"
        case _:
            default = name
    places = [*(folder / name for folder in template_folders(rules)), DEFAULT_TEMPLATES / default]
    return next((path for path in places if path.is_file()), places[0])


def template_folders(rules: AnyRules) -> list[Path]:
    """List the folders that may hold these rules' own templates, the first to look in first."""
    folders = []
    for cls in rules_classes(type(rules)):
        folders += [home / "templates"] if (home := home_of(cls)) else []
        if name := vars(cls).get("name"):
            # A built-in game may also have its folder at the top of `templates/`.
            folders += [TEMPLATES / "games" / name, TEMPLATES / name]
    folders = folders or [TEMPLATES / "games" / rules.name]
    return [each for top in dict.fromkeys(folders) for each in (top / f"v{rules.version}", top)]


def game_catalogues(cls: type[AnyRules], language: str) -> list[Path]:
    """List the catalogues of a package's rules, the first to look in first."""
    homes = dict.fromkeys(filter(None, map(home_of, rules_classes(cls))))
    return [path for home in homes if (path := home / f"{language}.po").is_file()]


def code_places(rules: AnyRules) -> list[Path]:
    """List the folders of the game's packages, or the file of a game that is a single module."""
    places = []
    for cls in rules_classes(type(rules)):
        file = Path(inspect.getfile(cls))
        places.append(file.parent if sys.modules[cls.__module__].__package__ else file)
    return list(dict.fromkeys(places))


def rules_classes(cls: type[AnyRules]) -> Iterator[type[AnyRules]]:
    """The class and the rules that it inherits from, whose files it inherits too."""
    return (each for each in cls.__mro__ if issubclass(each, Rules) and each is not Rules)


def home_of(cls: type[AnyRules]) -> Path | None:
    """The folder of the module that defines a class. None for a built-in game."""
    return None if cls.__module__.startswith("app.") else Path(inspect.getfile(cls)).parent
