"""Rendering a template for one reader."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context, select_autoescape
from jinja2.runtime import Context
from markupsafe import Markup

from app.engine.phrase import Phrase, _, ngettext
from app.games import GAMES
from app.language import Language, Voice
from app.resources import TEMPLATES, game_file


def render(template: str, voice: Voice, /, **values: Any) -> str:
    """Render a template for one reader. It words text with `_`, `ngettext` and `|say`."""
    return _environment.get_template(template).render(values, voice=voice)


@pass_context
def _say(context: Context, value: object) -> str:
    voice: Voice = context["voice"]
    if isinstance(value, Phrase) and Markup in map(type, value.values.values()):
        # A sentence around a link or a tag: all but that markup is escaped here.
        gaps = {name: voice.say(gap) for name, gap in value.values.items()}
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


def _signed(change: int) -> str:
    return f"{change:+d}".replace("-", "−")


def _rough(length: timedelta) -> timedelta:
    """A length of time in its largest unit alone, rounded down, for a line that must be short."""
    units = (timedelta(days=1), timedelta(hours=1), timedelta(minutes=1))
    unit = next((each for each in units if length >= 3 * each), timedelta(seconds=1))
    return length // unit * unit


class _Loader(FileSystemLoader):
    """Gives a game the default for a template that it leaves out."""

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        folder, _slash, name = template.partition("/")
        if folder in GAMES:
            template = game_file(folder, name).relative_to(TEMPLATES).as_posix()
        return super().get_source(environment, template)


_environment = Environment(
    loader=_Loader(TEMPLATES),
    autoescape=select_autoescape(["html", "svg"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(_=_gettext, ngettext=_ngettext)
# Any board may ask, wherever it is shown. Only the table, or the page of a plan, says yes.
_environment.globals.update(gives_hints=False, is_plan=False)
_environment.filters.update(say=_say, signed=_signed, rough=_rough)
