"""Rendering a template for one reader."""

from collections.abc import Mapping
from datetime import timedelta
from functools import cache
from typing import Any

from jinja2 import Environment, StrictUndefined, pass_context, select_autoescape
from jinja2.runtime import Context
from markupsafe import Markup

from app.engine.phrase import Phrase, _, ngettext
from app.engine.rules import AnyRules, Rules, has_own
from app.game_kit import GamePhrase
from app.games import GAMES
from app.language import Language, Voice
from app.rendering.game_templates import GameLoader, OwnWords


def render(template: str, voice: Voice, /, **values: Any) -> str:
    """Render a template for one reader. It words text with `_`, `ngettext` and `|say`.

    A template `NAME/FILE` is of the rules version that the values are about, or else the newest.
    """
    name, version = _version_in(values)
    is_older = name in GAMES and GAMES[name].version != version
    environment = _environment_for(name, version) if is_older else _environment
    return environment.get_template(template).render(values, voice=voice)


def _version_in(values: Mapping[str, Any]) -> tuple[str, int]:
    if version := getattr(values.get("game"), "rules_version", None):
        return values["game"].game, version
    rules = getattr(values.get("sight"), "rules", values.get("rules"))
    return (rules.name, rules.version) if isinstance(rules, Rules) else ("", 0)


@cache
def _environment_for(name: str, version: int) -> Environment:
    return _environment.overlay(loader=GameLoader({name: version}), cache_size=400)


@pass_context
def _say(context: Context, value: object) -> str:
    voice: Voice = context["voice"]
    if isinstance(value, Phrase) and Markup in map(type, value.values.values()):
        # A sentence around a link or a tag: all but that markup is escaped here.
        gaps = {name: voice.for_phrase(value).say(gap) for name, gap in value.values.items()}
        return Markup.escape(voice.translate(value)).format(**gaps)
    return voice.say(value)


@pass_context
def _gettext(context: Context, text: str, /, **values: object) -> str:
    return _say(context, _(text, **values)) if values else _plain(context["voice"].language, text)


@cache  # Bounded by the texts that the templates hold.
def _plain(language: Language, text: str) -> str:
    return Voice(language).say(_(text))


@pass_context
def _ngettext(context: Context, one: str, many: str, n: int, /, **values: object) -> str:
    return _say(context, ngettext(one, many, n, **values))


@pass_context
def _own_gettext(context: Context, module: str, text: str, /, **values: object) -> str:
    return _say(context, GamePhrase(text, values, module=module))


@pass_context
def _own_ngettext(
    context: Context, module: str, one: str, many: str, n: int, /, **values: object
) -> str:
    return _say(context, GamePhrase(one, {"n": n, **values}, many, n, module))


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


_environment = Environment(
    loader=GameLoader({}),
    extensions=[OwnWords],
    autoescape=select_autoescape(["html", "svg"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(_=_gettext, ngettext=_ngettext)
_environment.globals.update(own__=_own_gettext, own_ngettext=_own_ngettext, own_picture=_picture)
# Any board may ask, wherever it is shown. Only the table, or the page of a plan, says yes.
_environment.globals.update(gives_hints=False, is_plan=False)
_environment.filters.update(say=_say, signed=_signed, rough=_rough)
_environment.tests.update(searching=_is_searching)
