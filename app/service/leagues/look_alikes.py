"""Finding the known name that a new one may be a slip for."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain, pairwise

from app.engine.unicode_forms import normalised
from app.service.typed import name_key

_CANDIDATES = 8


def look_alikes(new: Iterable[str], known: Iterable[str]) -> dict[str, list[str]]:
    """For each new name, list the known or earlier new names that are like it, closest first."""
    with_pair: dict[tuple[str, str], list[str]] = defaultdict(list)

    def remember(name: str) -> None:
        for pair in _pairs(name):
            with_pair[pair].append(name)

    for name in known:
        remember(name)
    found = {}
    for name in new:
        # Comparing all 500 names with each other in full would take seconds.
        shared = Counter(chain.from_iterable(with_pair[pair] for pair in _pairs(name)))
        near = [other for other, _n in shared.most_common(_CANDIDATES) if are_alike(name, other)]
        if near:
            found[name] = sorted(near, key=lambda other: -_likeness(name, other))
        remember(name)
    return found


def are_alike(one: str, other: str) -> bool:
    """Whether two names differ by a slip, an accent, their order, or a part that one lacks."""
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    if shorter and set(shorter) <= set(longer):
        return True
    if len(shorter) == len(longer):
        # Word by word: “An Peeters” and “Cis Peeters” are two people.
        pairs = zip(shorter, longer, strict=True)
        return bool(shorter) and all(_are_alike_words(*pair) for pair in pairs)
    return _is_as_like("".join(_words(one)), "".join(_words(other)), 0.8)


def _are_alike_words(one: str, other: str) -> bool:
    is_initial = min(len(one), len(other)) == 1 and one[0] == other[0]
    return is_initial or _is_as_like(one, other, 0.65)


def _is_as_like(one: str, other: str, least: float) -> bool:
    # Most pairs share too few letters to be worth matching.
    shared = sum(min(one.count(letter), other.count(letter)) for letter in set(one))
    if 2 * shared < least * (len(one) + len(other)) - 1e-9:
        return False
    return SequenceMatcher(None, one, other).ratio() >= least


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, "".join(_words(one)), "".join(_words(other))).ratio()


def _pairs(name: str) -> list[tuple[str, str]]:
    return list(dict.fromkeys(pairwise(f" {' '.join(_words(name))} ")))


@lru_cache(maxsize=2048)
def _words(name: str) -> tuple[str, ...]:
    letters = normalised("NFKD", name_key(name))
    return tuple(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))
