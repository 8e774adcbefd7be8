"""Finding the known word that a typed one stands for: inflected, glued together or mistyped."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from app.engine.unicode_forms import normalised

_DIMINUTIVES = ("je", "jes", "tje", "tjes", "etje", "ke", "kes", "eke", "ekes", "ske", "skes")
_ENDINGS = ("s", "es", "en", "n", "t", "e", "ing", *_DIMINUTIVES)
_SHORTEST_STEM = 3
_SHORTEST_MISTYPED = 5
_LONGEST_WORD = 30


class Spelled(NamedTuple):
    words: tuple[str, ...]
    is_mistyped: bool = False


def plain(word: str) -> str:
    """A word without capitals, accents and apostrophes."""
    word = word.casefold()
    if word in ("één", "eén", "éen"):
        return "1"  # Without its accents it is only "a".
    return re.sub(r"[\u0300-\u036f'’‘`´ʼ]", "", normalised("NFKD", word))


def stems_of(word: str) -> list[str]:
    """The word, and each of which it may be a regular inflection."""
    stems = [word]
    for ending in _ENDINGS if word.endswith(_ENDINGS) else ():
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM:
            stems += [stem, stem[:-1] if stem[-1] == stem[-2] else stem]
            stems += [f"{stem}e"] * (ending == "ing")
    return stems


class Speller:
    def __init__(self, stems: Iterable[str], others: Iterable[str]) -> None:
        """Only `stems` are looked for in a word that is not known as it stands."""
        self._stems = frozenset(stems)
        self._known = self._stems | frozenset(others)
        self._by_omission: dict[str, list[str]] = {}
        for stem in sorted(self._stems):
            for shorter in (stem, *_omissions(stem)):
                self._by_omission.setdefault(shorter, []).append(stem)

    def spell(self, word: str) -> Spelled:
        if word in self._known or len(word) > _LONGEST_WORD or not word.isalpha():
            return Spelled((word,))
        if stem := self._stem(word):
            return Spelled((stem,))
        for at in range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1):
            if (first := self._stem(word[:at])) and (second := self._stem(word[at:])):
                return Spelled((first, second))
        meant = self._corrected(word)
        return Spelled((meant or word,), is_mistyped=bool(meant))

    def _stem(self, word: str) -> str | None:
        return next((stem for stem in stems_of(word) if stem in self._stems), None)

    def _corrected(self, word: str) -> str | None:
        """The stem that is one slip away. A short word is too often another word."""
        near = [
            stem for key in (word, *_omissions(word)) for stem in self._by_omission.get(key, ())
        ]
        fitting = [
            stem
            for stem in near
            if stem[0] == word[0]
            and (sorted(stem) == sorted(word) or max(len(word), len(stem)) >= _SHORTEST_MISTYPED)
        ]
        return max(fitting, key=lambda stem: sorted(stem) == sorted(word), default=None)


def _omissions(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word))]
