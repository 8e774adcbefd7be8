"""Loading the games that installed packages name under the entry point group `turnpost.games`."""

import inspect
import re
import traceback
from collections.abc import Sequence
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import NamedTuple

from babel.messages.pofile import read_po
from jinja2 import Environment, TemplateSyntaxError

from app.engine.options import read_options
from app.engine.phrase import Phrase
from app.engine.refusals import BadSetup
from app.engine.rules import AnyRules, Rules
from app.engine.scores import MOST_PLAYERS
from app.language import LANGUAGES, add_game_words, gaps_in
from app.resources import TEMPLATES, game_catalogues, game_file, template_folders

GROUP = "turnpost.games"
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,31}")
_HIGHEST_VERSION = 9999


class LoadFailure(NamedTuple):
    """An entry point that gives no game."""

    entry_point: str
    package: str
    reason: str
    """For the operator and the game's author, in English."""
    module: str = ""
    game: str | None = None
    """The game's name, if its class got far enough to have one."""

    def may_be_of(self, name: str, loaded: Sequence[AnyRules]) -> bool:
        """Whether it may be a version of this game, of which these other versions did load."""
        if self.game is not None:
            return self.game == name
        packages = {type(rules).__module__.partition(".")[0] for rules in loaded}
        is_named = re.fullmatch(rf"{re.escape(name)}([-_.]v?\d+)?", self.entry_point)
        return bool(is_named) or self.module.partition(".")[0] in packages

    def __str__(self) -> str:
        return f"“{self.entry_point}” of the package {self.package}: {self.reason}"


class _Unfit(Exception):
    """What an entry point names cannot be played."""


def load_packages(built_in: Sequence[AnyRules]) -> tuple[tuple[AnyRules, ...], list[LoadFailure]]:
    """Load every installed game, by name and oldest version first, and list those that fail."""
    loaded: list[AnyRules] = []
    failures = []
    for entry in sorted(entry_points(group=GROUP), key=lambda each: (_package(each), each.name)):
        name = None
        try:
            cls = entry.load()
            name = getattr(cls, "name", None)
            rules = _instance(cls, entry)
            _check_name_is_free(rules, built_in, loaded)
            _check_templates(rules)
            _check_catalogues(rules)
        except (Exception, SystemExit) as fault:
            game = name if isinstance(name, str) and _NAME.fullmatch(name) else None
            module = entry.value.partition(":")[0]
            failures.append(LoadFailure(entry.name, _package(entry), _reason(fault), module, game))
        else:
            loaded.append(rules)
    loaded.sort(key=lambda rules: (rules.name, rules.version))
    for rules in loaded:
        add_game_words(rules)
    return tuple(loaded), failures


def _package(entry: EntryPoint) -> str:
    return (entry.dist and entry.dist.name) or entry.value


def _reason(fault: BaseException) -> str:
    if isinstance(fault, _Unfit | BadSetup):
        return str(fault)
    place = traceback.extract_tb(fault.__traceback__)[-1]
    is_theirs = "importlib" not in place.filename
    where = f" ({Path(place.filename).name}, line {place.lineno})" if is_theirs else ""
    return " ".join(f"{type(fault).__name__}: {fault}{where}".split())


def _instance(cls: object, entry: EntryPoint) -> AnyRules:
    if not (isinstance(cls, type) and issubclass(cls, Rules)):
        raise _Unfit(f"{entry.value} is not a subclass of Rules")
    missing = sorted(cls.__abstractmethods__) if inspect.isabstract(cls) else []
    missing += [m for m in ("name", "version", "title", "player_counts") if not hasattr(cls, m)]
    if missing:
        raise _Unfit(f"{cls.__name__} lacks {', '.join(missing)}")
    rules: AnyRules = cls()
    _check_declarations(rules)
    return rules


def _check_declarations(rules: AnyRules) -> None:
    """Check what the pages read of every game, even if nobody plays it."""
    if not (isinstance(rules.name, str) and _NAME.fullmatch(rules.name)):
        raise _Unfit(
            f"its name {rules.name!r} must start with a lower-case letter, and have at most 32 "
            "of those, digits, - and _"
        )
    if type(rules.version) is not int or not 1 <= rules.version <= _HIGHEST_VERSION:
        raise _Unfit(f"its version {rules.version!r} must be from 1 to {_HIGHEST_VERSION}")
    if not isinstance(rules.title, Phrase):
        raise _Unfit('its title must be a phrase, such as _("Goofspiel")')
    counts = rules.player_counts
    if not (isinstance(counts, range) and counts and 1 <= counts[0] <= counts[-1] <= MOST_PLAYERS):
        raise _Unfit(f"its player_counts {counts!r} must be a range within 1 to {MOST_PLAYERS}")
    if not rules.languages or not set(rules.languages) <= set(LANGUAGES):
        raise _Unfit(f"its languages {rules.languages!r} must be a tuple of 'en', 'nl' or both")
    if not isinstance(rules.options, tuple | list):
        raise _Unfit("its options must be a tuple, with a comma after a single one")
    usual = read_options(rules.options, {})
    for options in (usual, *(preset.options for preset in rules.presets)):
        read_options(rules.options, options)


def _check_name_is_free(
    rules: AnyRules, built_in: Sequence[AnyRules], loaded: Sequence[AnyRules]
) -> None:
    # A game's templates go by its name, beside Turnpost's own folders.
    is_folder = any((top / rules.name).exists() for top in (TEMPLATES, TEMPLATES / "games"))
    if is_folder or rules.name in (each.name for each in built_in):
        raise _Unfit(f"Turnpost itself uses the name {rules.name!r}")
    if (rules.name, rules.version) in ((each.name, each.version) for each in loaded):
        raise _Unfit(f"another entry point has version {rules.version} of {rules.name!r}")


def _check_templates(rules: AnyRules) -> None:
    for name in ("mail.txt", *(f"rules.{language}.html" for language in rules.languages)):
        if not game_file(rules, name).is_file():
            raise _Unfit(f"it has no templates/{name} beside the module of its rules")
    for folder in template_folders(rules):
        for path in [*folder.glob("*.html"), *folder.glob("*.txt")]:
            try:
                Environment().parse(path.read_text(encoding="utf-8"))
            except TemplateSyntaxError as error:
                raise _Unfit(f"{path.name}, line {error.lineno}: {error.message}") from None
            except UnicodeError:
                raise _Unfit(f"{path.name} is not in UTF-8") from None


def _check_catalogues(rules: AnyRules) -> None:
    for language in rules.languages:
        for path in game_catalogues(type(rules), language):
            try:
                with path.open("rb") as file:
                    messages = [each for each in read_po(file, abort_invalid=True) if each.id]
                for message in messages:
                    known = gaps_in(message.id) | ({"n"} if message.pluralizable else set())
                    if unknown := gaps_in(message.string or "") - known:
                        raise ValueError(f"{message.id!r} has no gap {{{min(unknown)}}}")
            except Exception as error:
                raise _Unfit(f"{path.name} is broken: {error}") from None
