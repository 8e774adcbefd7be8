"""What a template words its text with: `_`, `ngettext` and the filter `say`."""

from functools import lru_cache
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from app.engine.phrase import Phrase
from app.game_kit import GamePhrase
from app.language import Voice, translated


@pass_context
def say(context: Context, value: object) -> str:
    return _say(context.parent["voice"], value)


@lru_cache(64)
def words_for(voice: Voice) -> dict[str, Any]:
    """The values by which templates speak to one reader. `OwnWords` calls for the `own_` ones."""
    language = voice.language

    def gettext(text: str, /, **values: object) -> str:
        return _say(voice, Phrase(text, values)) if values else translated(language, None, text)[0]

    def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
        return _say(voice, Phrase(one, {"n": n, **values}, many, n))

    def own_gettext(module: str, text: str, /, **values: object) -> str:
        if not values:
            return translated(language, module, text)[0]
        return _say(voice, GamePhrase(text, values, module=module))

    def own_ngettext(module: str, one: str, many: str, n: int, /, **values: object) -> str:
        return _say(voice, GamePhrase(one, {"n": n, **values}, many, n, module))

    return {
        "voice": voice,
        "_": gettext,
        "ngettext": ngettext,
        "own__": own_gettext,
        "own_ngettext": own_ngettext,
    }


def _say(voice: Voice, value: object) -> str:
    if isinstance(value, Phrase) and Markup in map(type, value.values.values()):
        # A sentence around a link or a tag: all but that markup is escaped here.
        gaps = {name: voice.for_phrase(value).say(gap) for name, gap in value.values.items()}
        return Markup.escape(voice.translate(value)).format(**gaps)
    return voice.say(value)
