"""Rendering a template for one reader."""

from collections.abc import Mapping
from datetime import timedelta
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment, StrictUndefined, Template, pass_context, select_autoescape
from jinja2.runtime import Context, Macro

from app.engine.rules import AnyRules, Rules, has_own
from app.games import GAMES
from app.language import Language, Voice
from app.rendering.game_templates import GameLoader, OwnWords
from app.rendering.quick_jinja import QuickEnvironment
from app.rendering.template_words import say, words_for

_KEPT_OF_A_FRAGMENT = 512


def render(template: str, voice: Voice, /, **values: Any) -> str:
    """Render a template for one reader. It words text with `_`, `ngettext` and `|say`.

    A template `NAME/FILE` is of the rules version that the values are about, or else the newest.
    """
    name, version = _version_in(values)
    is_older = name in GAMES and GAMES[name].version != version
    environment = _environment_for(name, version) if is_older else _environment
    return environment.get_template(template).render(values, **words_for(voice))


def _version_in(values: Mapping[str, Any]) -> tuple[str, int]:
    if version := getattr(values.get("game"), "rules_version", None):
        return values["game"].game, version
    rules = getattr(values.get("sight"), "rules", values.get("rules"))
    return (rules.name, rules.version) if isinstance(rules, Rules) else ("", 0)


@cache
def _environment_for(name: str, version: int) -> Environment:
    return _environment.overlay(loader=GameLoader({name: version}))


@pass_context
def _fragments(context: Context, name: str, rules: AnyRules | None = None) -> SimpleNamespace:
    """Import a template's macros, so that each remembers its text for the same arguments.

    They are given only `rules` and the reader's language. So a text depends on nothing but its
    arguments, and tells no reader about another. Keep people's words out, which must be erasable.
    """
    return _remembering(context.environment.get_template(name), context["voice"].language, rules)


@lru_cache(64)
def _remembering(template: Template, language: Language, rules: AnyRules | None) -> SimpleNamespace:
    module = template.make_module({"rules": rules, **words_for(Voice(language))})
    remember = lru_cache(_KEPT_OF_A_FRAGMENT, typed=True)
    macros = {name: each for name, each in vars(module).items() if isinstance(each, Macro)}
    return SimpleNamespace(**{name: remember(macro) for name, macro in macros.items()})


def _picture(folder: str, name: str) -> str:
    return f"/boards/{folder}/{name}"


def _is_searching(rules: AnyRules) -> bool:
    """Whether the game's strong computer is another player than its easy one."""
    return has_own(rules, "strong_moves")


def _signed(change: int) -> str:
    return f"{change:+d}".replace("-", "−")


def _rough(length: timedelta) -> timedelta:
    """A length of time in its largest unit alone, rounded down, for a line that must be short."""
    units = (timedelta(days=1), timedelta(hours=1), timedelta(minutes=1))
    unit = next((each for each in units if length >= 3 * each), timedelta(seconds=1))
    return length // unit * unit


_environment = QuickEnvironment(
    loader=GameLoader({}),
    extensions=[OwnWords],
    autoescape=cache(select_autoescape(["html", "svg"])),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,  # Every template is compiled once in a process.
)
_environment.globals.update(own_picture=_picture, fragments=_fragments)
# Any board may ask, wherever it is shown. Only the table, or the page of a plan, says yes.
_environment.globals.update(gives_hints=False, is_plan=False)
_environment.filters.update(say=say, signed=_signed, rough=_rough)
_environment.tests.update(searching=_is_searching)
