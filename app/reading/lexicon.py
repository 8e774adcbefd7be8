"""Turning a sentence into the terms that its words stand for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from app.engine.rules import AnyRules
from app.engine.turns import Seat
from app.engine.vocabulary import Vocabulary, is_player, player
from app.reading import common_words as common
from app.reading.spelling import Speller, plain, stems_of

ACTION = "action"
MARK = "mark"
NUMBER = "number"
PLUS = "plus"

_TOKEN = re.compile(
    r"<link>|\[…\]|https?://\S+|[:;]-?[()DPp](?!\w)|(?<![\w'’])[A-E][ -]\d{1,4}\b(?! ?x\b)"
    r"|\b[a-eA-E]\d{1,4}(?!\d)(?:['’]s)?|\b[123](?:ste|de|e|st|nd|rd)\b|\d+|[^\W\d_]+(?:['’‘`´][^\W\d_]+)*"
    r"|\+(?= ?\d)|->|=>| [-–—] |[,;:()/+&=→×]|[\u2600-\u27bf\U0001f300-\U0001faff]|-(?=\d)"
)
_SMILEY = re.compile(r"[\u2600-\u27bf\U0001f300-\U0001faff]")
_WRY_FACE = re.compile(r"[😏-😿🙁🙃🙄🤐-🤯🥱-🥺]")
_LABEL = re.compile(r"([a-e])[ -]?(\d{1,4})s?")
_SIGNS = {"×": "x", "->": "to", "=>": "to", "→": "to", "=": "to", "👎": "no", "❌": "no"}
_SIGNS |= {"1e": "eerste", "1ste": "eerste", "2e": "tweede", "2de": "tweede", "3e": "derde"}
_SIGNS |= {"3de": "derde", "1st": "first", "2nd": "second", "3rd": "third"}
_LONGEST_PHRASE = 5
_LONGEST_NUMBER = 3


class Meaning(NamedTuple):
    terms: frozenset[str] = frozenset()
    """What a reading must account for."""
    hints: frozenset[str] = frozenset()
    is_loose: bool = False
    number: int | None = None


class Word(NamedTuple):
    """A word, a fixed phrase or a punctuation mark. One with no terms or hints is not known."""

    typed: str
    meaning: Meaning
    is_mistyped: bool = False

    @property
    def is_known(self) -> bool:
        return bool(self.meaning.terms or self.meaning.hints)


def hints_of(words: Iterable[Word]) -> set[str]:
    return {hint for word in words for hint in word.meaning.hints}


class Lexicon:
    """The words of one game, with the names of the players at one table."""

    def __init__(self, rules: AnyRules, names: Mapping[Seat, str]) -> None:
        self.rules = rules
        self._phrases, self._speller = _dictionary(rules.vocabulary)
        self._seats = {seat.lower(): player(seat) for seat in names}
        self._names: dict[str, set[str]] = {}
        for seat, name in names.items():
            for word in map(plain, _TOKEN.findall(name)):
                if word.isalpha() and len(word) > 1:
                    for form in (word, f"{word}s"):
                        self._names.setdefault(form, set()).add(player(seat))

    def words(self, text: str) -> list[Word]:
        tokens = list(self._tokens(text))
        words: list[Word] = []
        at = 0
        while at < len(tokens):
            length, meaning = self._longest_phrase([key for _typed, key, _slip in tokens[at:][:9]])
            typed, key, _slip = tokens[at]
            if length == 1:
                meaning = self._alone(typed, key, meaning, is_first=not at)
            used = tokens[at : at + length]
            typed = " ".join(dict.fromkeys(each for each, _key, _slip in used))
            if words and (same := words[-1].meaning.terms & meaning.terms) and is_player(min(same)):
                typed, meaning = f"{words.pop().typed} {typed}", Meaning(same)  # A full name.
            words.append(Word(typed, meaning, any(slip for _typed, _key, slip in used)))
            at += length
        return words

    def _tokens(self, text: str) -> Iterator[tuple[str, str, bool]]:
        """Each token as it was typed, as the dictionary spells it, and whether it was mistyped."""
        for typed in _TOKEN.findall(text):
            key = plain(_SIGNS.get(typed, typed))
            if key in self._names:
                yield typed, key, False
            else:
                spelled = self._speller.spell(key)
                yield from ((typed, each, spelled.is_mistyped) for each in spelled.words)

    def _longest_phrase(self, keys: list[str]) -> tuple[int, Meaning]:
        for length in range(min(len(keys), _LONGEST_PHRASE), 0, -1):
            for phrase in (keys[:length], [_DIGITS.get(key, key) for key in keys[:length]]):
                if meaning := self._phrases.get(tuple(phrase)):
                    return length, meaning
        # A word that is known only within a phrase may be an inflection as well.
        inflected = (self._phrases.get((stem,)) for stem in stems_of(keys[0]))
        return 1, next(
            (each for each in inflected if each and (each.terms or ACTION in each.hints)), Meaning()
        )

    def _alone(self, typed: str, key: str, listed: Meaning, *, is_first: bool) -> Meaning:
        """The meaning of one token, which may also be a number, a name or a mark."""
        if (digits := _DIGITS.get(key, key)).isdecimal() and len(digits) <= _LONGEST_NUMBER:
            return Meaning(frozenset([NUMBER]), number=int(digits))
        if label := _LABEL.fullmatch(key):
            return Meaning(frozenset([f"{label[1].upper()}{label[2]}"]))
        if players := self._names.get(key):
            # "An" and "Will" are words too, and so may be left over.
            if listed.terms or listed.hints:
                return listed._replace(hints=listed.hints | players)
            return Meaning(frozenset(players))
        if key in self._seats and (key != "a" or (typed == "A" and not is_first)):
            return Meaning(frozenset([self._seats[key]]))
        if key == "+":
            return Meaning(hints=frozenset([common.AND, PLUS]))
        if key.strip() in tuple(",;:()/–—") or typed == " - ":
            return Meaning(hints=frozenset([MARK]))
        if key[0] in ":;" or (_SMILEY.fullmatch(key) and not listed.hints):
            hedge = [common.HEDGE] if _WRY_FACE.fullmatch(key) else []
            return Meaning(hints=frozenset([MARK, common.COURTESY, *hedge]))
        return listed


def _listed(words: str) -> Iterator[tuple[tuple[str, ...], bool]]:
    for entry in words.split(","):
        yield tuple(map(plain, entry.replace("~", "").split())), "~" in entry


_DIGITS = {
    " ".join(phrase): str(number)
    for number, words in common.NUMBERS.items()
    for phrase, _is_loose in _listed(words)
}


@cache
def _dictionary(
    vocabulary: Vocabulary[Any] | None,
) -> tuple[dict[tuple[str, ...], Meaning], Speller]:
    own_words, own_hints = (vocabulary.words, vocabulary.hints) if vocabulary else ({}, {})
    phrases: dict[tuple[str, ...], Meaning] = {}
    for term, words in [*common.WORDS.items(), *own_words.items()]:
        for phrase, is_loose in _listed(words):
            known = phrases.get(phrase, Meaning())
            phrases[phrase] = Meaning(known.terms | {term}, is_loose=is_loose or known.is_loose)
    for hint, words in [*common.HINTS.items(), *own_hints.items()]:
        for phrase, _is_loose in _listed(words):
            known = phrases.get(phrase, Meaning())
            phrases[phrase] = known._replace(hints=known.hints | {hint})
    for phrase, known in phrases.items():
        if vocabulary and (known.terms | known.hints) & vocabulary.actions:
            phrases[phrase] = known._replace(hints=known.hints | {ACTION})
    others = {word for phrase in phrases for word in phrase} | _DIGITS.keys()
    stems = {
        word for words in [*own_words.values(), *own_hints.values()] for word in _alone_in(words)
    }
    stems |= {word for words in common.WORDS.values() for word in _alone_in(words)}
    # Words that come only in a phrase count too, but not its small words.
    stems |= {
        w
        for words in own_words.values()
        for phrase, _loose in _listed(words)
        for w in phrase
        if (w,) not in phrases and len(w) > 4
    }
    small = {word for words in common.HINTS.values() for word in _alone_in(words)}
    return phrases, Speller(stems - small, others)


def _alone_in(words: str) -> list[str]:
    return [phrase[0] for phrase, _is_loose in _listed(words) if len(phrase) == 1]
