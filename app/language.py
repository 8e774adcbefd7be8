"""Saying phrases, numbers and times in a reader's language."""

import io
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from string import Formatter

from babel import Locale, dates, lists, numbers
from babel.messages import Catalog, mofile, pofile
from werkzeug.http import parse_accept_header

from app.engine.phrase import Phrase, _, ngettext
from app.engine.rules import AnyRules
from app.game_kit import GamePhrase
from app.resources import LANGUAGES as LANGUAGES
from app.resources import PACKAGE, game_catalogues, home_of, rules_classes
from app.resources import Language as Language

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "nl": "Nederlands"}
FULL_DATE = "EEEE d MMMM y"
_LOCALES = {"en": Locale("en", "GB"), "nl": Locale("nl", "BE")}


def preferred_language(accepted: str) -> Language | None:
    """Choose our best language for a code or a header such as `fr, nl-BE;q=0.9, en;q=0.8`.

    None if it asks for none of ours by name: `*` leaves the choice to the caller.
    """
    # These come best first. Werkzeug's `best_match` would put `en;q=0.8` before `nl-BE`.
    choices = parse_accept_header(accepted.lower())
    codes = [re.split("[-_;]", tag)[0] for tag, quality in choices if quality]
    return next((language for code in codes for language in LANGUAGES if language == code), None)


def catalogue_files(language: Language) -> list[Path]:
    """List Turnpost's catalogues: one for each area of the service and each built-in game."""
    return sorted(
        [*PACKAGE.glob(f"locale/{language}/*.po"), *PACKAGE.glob(f"games/*/{language}.po")]
    )


def gaps_in(texts: str | Sequence[str]) -> set[str]:
    """The names between braces in a message's forms. Raises `ValueError` for a stray brace."""
    forms = [texts] if isinstance(texts, str) else texts
    return {part[1] for text in forms for part in Formatter().parse(text) if part[1] is not None}


# The rules whose languages and catalogues serve the phrases of a module or package.
_GAME_MODULES: dict[str, tuple[type[AnyRules], ...]] = {}


def add_game_words(rules: AnyRules) -> None:
    """Have the phrases that a game's package words translated by its own catalogues."""
    for cls in filter(home_of, rules_classes(type(rules))):
        # Shared base classes have no name, and speak the languages of every game that uses them.
        is_shared = not hasattr(cls, "name")
        package = getattr(sys.modules.get(cls.__module__), "__package__", None) or cls.__module__
        for name in (cls.__module__, package, package.partition(".")[0]):
            owners = _GAME_MODULES.setdefault(name, (type(rules) if is_shared else cls,))
            if is_shared and all(each.name != rules.name for each in owners):
                _GAME_MODULES[name] = (*owners, type(rules))
    translated.cache_clear()


@lru_cache(4096)
def translated(
    language: Language, module: str | None, text: str, plural: str | None = None, count: int = 1
) -> tuple[str, Language]:
    """A message with its gaps still open, and its language. `module` is that of a game's phrase.

    The language is the one asked for, or the first of the phrase's game if it lacks that one.
    """
    if game := _game_of(module or "", language):
        if language not in game.languages:
            language = preferred_language(game.languages[0]) or language
        translations = _game_translations(language, game)
    else:
        translations = _translations(language)
    found = translations.ngettext(text, plural, count) if plural else translations.gettext(text)
    return found, language


def _game_of(name: str, language: Language) -> type[AnyRules] | None:
    """The game that words a module's phrases. Of several, the first that has the language."""
    while name and name not in _GAME_MODULES:
        name = name.rpartition(".")[0]
    owners = _GAME_MODULES.get(name, ())
    return max(owners, key=lambda game: language in game.languages, default=None)


@cache
def _translations(language: Language) -> NullTranslations:
    return _compiled(language, catalogue_files(language))


@cache
def _game_translations(language: Language, game: type[AnyRules]) -> NullTranslations:
    files = game_catalogues(game, language)
    own = _compiled(language, reversed(files))
    if files:
        own.add_fallback(_translations(language))
    return own


def _compiled(language: Language, files: Iterable[Path]) -> NullTranslations:
    """Merge catalogues in memory, so that there is no build step to forget. The last one wins."""
    merged = Catalog(locale=language, fuzzy=False)
    for path in files:
        with path.open("rb") as file:
            for message in pofile.read_po(file):
                if message.id:
                    del merged[message.id]
                    merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return GNUTranslations(compiled)


@dataclass(frozen=True)
class Voice:
    """A formatter for one reader: in their language, with times in their zone."""

    language: Language = "en"
    zone: tzinfo = UTC

    def say(self, value: object) -> str:
        match value:
            case str():
                return value
            case Phrase():
                text, language = self._translated(value)
                return value.fill(text, self._in(language).say) if value.values else text
            case int():
                return str(value)
            case list() | tuple():
                items = [self.say(item) for item in value]
                return lists.format_list(items, locale=_LOCALES[self.language])
            case datetime():
                return self.moment(value, FULL_DATE)
            case date():
                return _day(value, "d MMMM y", self.language)
            case time():
                return f"{value:%H:%M}"
            case timedelta():
                return self.say(_duration(value))
            case float():
                return numbers.format_decimal(value, locale=_LOCALES[self.language])
        return str(value)

    def translate(self, phrase: Phrase) -> str:
        """The phrase's text in this language, with its gaps still open."""
        return self._translated(phrase)[0]

    def for_phrase(self, phrase: Phrase) -> "Voice":
        """This voice, or one in the first language of the phrase's game if it lacks this one."""
        return self._in(self._translated(phrase)[1])

    def _translated(self, phrase: Phrase) -> tuple[str, Language]:
        module = phrase.module if isinstance(phrase, GamePhrase) else None
        return translated(self.language, module, phrase.text, phrase.plural, phrase.count)

    def _in(self, language: Language) -> "Voice":
        return self if language == self.language else replace(self, language=language)

    def moment(self, at: datetime, day_pattern: str = "EEEE d MMMM") -> str:
        """Format a time with its zone, since the reader may be somewhere else."""
        return f"{self.day_and_time(at, day_pattern)} ({zone_name(self.zone, self.language)})"

    def start(self, at: datetime) -> str:
        """Format when a period starts: a whole day by its date alone."""
        local = at.astimezone(self.zone)
        if local.time() == time.min:
            return _day(local.date(), FULL_DATE, self.language)
        return self.day_and_time(at, FULL_DATE)

    def day_and_time(self, at: datetime, day_pattern: str = "EEEE d MMMM") -> str:
        """Format a time without its zone, for use beside a field or a line that names it."""
        local = at.astimezone(self.zone)
        clock = self.say(local.time())
        if local.time() == time.min:
            # "Sunday at 00:00" is misread as the end of Sunday.
            local, clock = local - timedelta(days=1), "24:00"
        day = _day(local.date(), day_pattern, self.language)
        return self.say(_("{day} at {time}", day=day, time=clock))


@lru_cache(512)
def _day(day: date, pattern: str, language: Language) -> str:
    return dates.format_date(day, pattern, locale=_LOCALES[language])


@cache
def zone_name(zone: tzinfo, language: Language) -> str:
    """A zone's city, or its offset if it is no place. The sign in Etc/GMT+5 is the wrong way."""
    if str(zone).startswith(("Etc/GMT+", "Etc/GMT-")):
        return dates.get_timezone_gmt(datetime(2000, 1, 1, tzinfo=zone), locale=_LOCALES[language])
    return dates.get_timezone_location(zone, _LOCALES[language], return_city=True)


def _duration(length: timedelta) -> list[Phrase]:
    """Phrase a length in its two largest units; under three days, in hours as turn limits are."""
    hours, rest = divmod(round(length.total_seconds()), 3600)
    days, hours = divmod(hours, 24) if hours >= 72 else (0, hours)
    minutes, seconds = divmod(rest, 60)
    parts = [
        ngettext("{n} day", "{n} days", days),
        ngettext("{n} hour", "{n} hours", hours),
        ngettext("{n} minute", "{n} minutes", minutes),
        ngettext("{n} second", "{n} seconds", seconds),
    ]
    first = next((index for index, part in enumerate(parts) if part.count), len(parts) - 1)
    return [part for part in parts[first : first + 2] if part.count] or parts[-1:]
