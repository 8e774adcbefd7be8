"""Checks that a game says everything in each of its languages."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from babel.messages.pofile import escape

from app.checks.catalogues import (
    TEMPLATE_SUFFIXES,
    Entry,
    Forms,
    entries_in,
    gaps_in,
    messages_in,
    stanza,
)
from app.checks.check import DoesNotApply, Failed, check
from app.checks.subject import Subject
from app.checks.views import sentences, summary_phrases
from app.engine.phrase import Phrase
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules
from app.language import Language, Voice, catalogue_files
from app.resources import code_places, game_catalogues, home_of, template_folders

_entries_in = cache(entries_in)


@check("Every message has a translation with the same gaps")
def catalogue(game: Subject) -> None:
    rules, language = game.rules, _second_language(game.rules)
    entries, used = _entries(rules, language), _messages(rules)
    first = rules.languages[0]
    problems = [
        f"The messages are written in “{first}”, the first of `languages`, so {path} would "
        f"replace them. Put their translations in {language}.po, or turn `languages` around."
        for path in game_catalogues(type(rules), first)
    ]
    for entry in (entries[forms] for forms in used if forms in entries):
        for source, translated in zip(entry.english, entry.dutch, strict=True):
            # “One card” may leave its count out.
            if gaps_in(translated) not in _allowed_gaps(source, is_counted=len(entry.dutch) > 1):
                both = f"{escape(source)} and {escape(translated)}"
                problems.append(f"The gaps differ, in {entry.catalogue}: {both}")
    if missing := [stanza(forms) for forms in used if forms not in entries]:
        file = (home_of(type(rules)) or code_places(rules)[0]) / f"{language}.po"
        problems.append(f"Translate these in {file}, or name one language in `languages`.")
        problems += [f"\n{each}" for each in missing]
    if problems:
        raise Failed("\n".join(problems))


@check("All that it says in play can be translated")
def spoken(game: Subject) -> None:
    rules, language = game.rules, _second_language(game.rules)
    entries, in_source = _entries(rules, language), _messages(rules)
    for said in _said_in_play(game):
        if isinstance(said, str) and _has_words(said):
            raise Failed(f'“{said}” is a plain string. Write `_("…")` around it.')
        for phrase in _phrases_in(said):
            forms = (phrase.text, phrase.plural) if phrase.plural else (phrase.text,)
            if forms in entries:
                if Voice(language).translate(phrase) not in entries[forms].dutch:
                    raise Failed(f"“{phrase}” misses its catalogue. Import `_` from app.game_kit.")
            elif forms not in in_source and _has_words(phrase.text):
                raise Failed(
                    f"The message “{phrase.text}” is made while playing, so no catalogue has it. "
                    'Give `_` a fixed text with gaps, such as `_("{name} wins.", name=name)`.'
                )


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{3}", re.sub(r"\{\w+\}", "", text)))


def _second_language(rules: AnyRules) -> Language:
    """The language that needs a catalogue. Messages are written in the first."""
    if len(rules.languages) < 2:
        raise DoesNotApply("it has one language")
    return "en" if rules.languages[0] == "nl" else "nl"


def _allowed_gaps(text: str, *, is_counted: bool) -> list[set[str]]:
    gaps = gaps_in(text) or set()
    return [gaps, gaps | {"n"}, gaps - {"n"}] if is_counted else [gaps]


def _entries(rules: AnyRules, language: Language) -> dict[Forms, Entry]:
    """The finished translations that the game can use. Its own go before Turnpost's."""
    own = game_catalogues(type(rules), language)
    shared = catalogue_files(language) if own or not home_of(type(rules)) else []
    entries = [e for path in shared for e in _entries_in(path)]
    entries += [e for path in reversed(own) for e in entries_in(path)]
    return {entry.english: entry for entry in entries if entry.is_translated}


@cache
def _messages(rules: AnyRules) -> dict[Forms, None]:
    """The messages in the game's modules and templates, in order."""
    places = code_places(rules)
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    modules = [
        Path(file)
        for file in files
        if file.endswith(".py") and file.startswith(tuple(map(str, places)))
    ]
    sources = [each for each in modules if _is_served(each, places)]
    for folder in template_folders(rules):
        sources += [path for path in folder.rglob("*") if path.suffix in TEMPLATE_SUFFIXES]
    return {forms: None for path in sorted(set(sources)) for forms in messages_in(path)}


def _is_served(module: Path, places: list[Path]) -> bool:
    """Whether a module is the game's, and not in a folder below it with catalogues of its own."""
    for folder in (module, *module.parents):
        if folder in places:
            return True
        if any(folder.glob("*.po")):
            return False
    return False


def _said_in_play(game: Subject) -> Iterator[object]:
    yield from sentences(game)
    game.forget_trail()
    yield from summary_phrases(game)
    for moment, seat in game.on_turn(4):
        sight = game.sight(moment, seat)
        yield from (part.source for part in sight.score_parts(seat))
        yield from (each for offer in sight.offers for each in (offer.label, *offer.outlook))
        for entry in moment.log[-3:]:
            try:
                moment.match.append(entry._replace(seat=seat))
            except Refusal as refusal:
                yield refusal.reason
    try:
        game.rules.read_move("?")
    except Refusal as refusal:
        yield refusal.reason


def _phrases_in(value: object) -> Iterator[Phrase]:
    parts: Iterable[object] = value if isinstance(value, list | tuple) else ()
    if isinstance(value, Phrase):
        yield value
        parts = value.values.values()
    for part in parts:
        yield from _phrases_in(part)
