"""Cutting a message into sentences, without its greeting and its signature."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import groupby, pairwise
from typing import NamedTuple

from app.engine.moves import tidy
from app.engine.vocabulary import REMARK, is_player
from app.reading import boilerplate
from app.reading import common_words as common
from app.reading.lexicon import NUMBER, Lexicon, Word
from app.reading.mentions import gap_of

BULLET = re.compile(r"(?:[-*•·◦▪‣–—](?![-–—])|\+(?= \D)|\(?\d{1,2}(?:[.):]| -))\s*")
_END_OF_SENTENCE = re.compile(r"(?<=[.!?…])(?<!\.\w\.)\s+")
_POSTSCRIPT = re.compile(r"p\.? ?s\b", re.I)
_DOUBTS = frozenset([common.DOUBT, common.RETRACT, common.NOT, common.NO, REMARK])
_LONGEST_IDLE_CLAUSE = 2
_LONGEST_THOUGHT = 14


class Sentence(NamedTuple):
    text: str
    words: Sequence[Word]
    is_signature: bool = False
    """Whether it stands under the closing, where no move is read."""

    @property
    def hints(self) -> set[str]:
        return {hint for word in self.words for hint in word.meaning.hints}

    @property
    def terms(self) -> set[str]:
        """What it says of the game. A name or a number alone says nothing."""
        terms = {term for word in self.words for term in word.meaning.terms}
        return {term for term in terms if term != NUMBER and not is_player(term)}

    @property
    def is_spelled_out(self) -> bool:
        """Whether it says something of the game without a typing error."""
        return bool(self.terms) and not any(word.is_mistyped for word in self.words)

    @property
    def unknown_words(self) -> list[str]:
        return [word.typed for word in self.words if not word.is_known]

    @property
    def is_plain(self) -> bool:
        """Whether every word is known, and none may be a condition, a question or a remark."""
        is_heading = self.text.endswith(":") and bool(self.terms)
        return not (
            self.is_signature
            or self.unknown_words
            or is_heading
            or "?" in self.text
            or self.hints & _DOUBTS
            or self._has_alternatives()
            or self._has_idle_clause()
        )

    @property
    def may_be_remembered(self) -> bool:
        """Whether it is harmless for good once it has been: no second thought, and no game talk."""
        is_second_thought = common.RETRACT in self.hints and len(self.words) <= _LONGEST_THOUGHT
        return not is_second_thought and bool(self.unknown_words or not self.terms)

    def _has_alternatives(self) -> bool:
        """Whether it has an "or". The Dutch one is spelt as the English "of"."""
        for before, word in pairwise(self.words):
            is_english = before.meaning.number or before.typed.lower() in _BEFORE_OF
            if common.OR in word.meaning.hints and (word.typed.lower() == "or" or not is_english):
                return True
        return any(common.OR in word.meaning.hints for word in self.words[:1])

    def _has_idle_clause(self) -> bool:
        """Whether some words say something that names nothing: "do the other one too"."""
        for is_gap, group in groupby(self.words, key=lambda word: bool(gap_of(word))):
            meanings = [word.meaning for word in group]
            if not is_gap and len(meanings) > _LONGEST_IDLE_CLAUSE:
                excused = {common.COURTESY, common.KEEP, common.YES}
                if not any(each.terms or each.hints & excused for each in meanings):
                    return True
        return False


_BEFORE_OF = ("pair", "pairs", "top", "out", "both", "all", "each", "end", "left", "right", "rid")


def sentences_in(lines: Sequence[str], lexicon: Lexicon, own_names: Set[str]) -> list[Sentence]:
    """List what the writer says. `own_names` are those that they may sign with, in lower case."""
    found: list[Sentence] = []
    has_begun = is_closed = may_sign = False
    for line in _without_bullets(lines):
        own = [Sentence(text, lexicon.words(text)) for text in _END_OF_SENTENCE.split(line)]
        is_about_game = any(sentence.terms for sentence in own)
        if _POSTSCRIPT.match(line):
            found += own
        elif is_closed:
            is_card = boilerplate.is_like_a_card(line) and all(len(each.terms) < 2 for each in own)
            if not (is_card or _is_signed(line, own_names)):
                found += [sentence._replace(is_signature=True) for sentence in own]
        elif boilerplate.is_closing(line) and (has_begun or not is_about_game):
            is_closed, may_sign = has_begun, True
        elif (has_begun or may_sign) and _is_signed(line, own_names):
            is_closed = True
            # Someone who is called Pas may also be passing.
            found += [each._replace(is_signature=True) for each in own if each.is_spelled_out][:1]
        elif is_about_game or found or not boilerplate.is_greeting(line):
            found += own
            has_begun = has_begun or any(each.terms or not each.is_plain for each in own)
    return found


def _without_bullets(lines: Sequence[str]) -> Iterator[str]:
    """The lines without bullets or bold type, and with a closing on a line of its own."""
    for line in lines:
        bullet = BULLET.match(line)
        bare = line[bullet.end() if bullet else 0 :].replace("*", "").strip("_")
        yield from filter(tidy, boilerplate.split_closing(bare or line))


def _is_signed(line: str, own_names: Set[str]) -> bool:
    """Whether the line is the writer's name or initials, perhaps with a kiss or a job title."""
    words = re.findall(r"[^\W\d_]+", boilerplate.without_title(line).casefold())
    words = [word for word in words if word.strip("x")]
    parts = {part for name in own_names for part in re.findall(r"[^\W\d_]+", name)}
    initials = {"".join(word[0] for word in re.findall(r"[^\W\d_]+", name)) for name in own_names}
    is_bare = not any(map(str.isdigit, boilerplate.without_title(line)))
    return bool(words) and is_bare and (set(words) <= parts or "".join(words) in initials)
