"""Cutting a message into sentences, without its greeting and its signature."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from app.engine.moves import tidy
from app.engine.vocabulary import is_player
from app.reading import boilerplate
from app.reading import common_words as common
from app.reading.doubts import SECOND_THOUGHTS, is_bare_detail, raises_doubt
from app.reading.lexicon import NUMBER, Lexicon, Word, hints_of
from app.replies.mime import CUT

BULLET = re.compile(r"(?:[-*•·◦▪‣–—](?![-–—])|\+(?= \D)|\(?\d{1,2}(?:[.):]| -))\s*")
POSTSCRIPT = re.compile(r"p\.? ?s\b", re.I)
_END_OF_SENTENCE = re.compile(r"(?<=[.!?…])(?<!\.\w\.)\s+")
_MOST_SENTENCES = 300
_MOST_WORDS = 2500
_LONGEST_RETRACTION = 14
_UNKNOWN_FOR_A_TERM = 3
"""With more unknown words than this for each term, a sentence has a game's words by chance."""


class Sentence(NamedTuple):
    text: str
    words: Sequence[Word]
    is_signature: bool = False
    """Whether it stands under the closing, where no move is read."""

    @property
    def hints(self) -> set[str]:
        return hints_of(self.words)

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
        is_set_apart = self.is_signature or is_heading
        return not (is_set_apart or self.unknown_words or raises_doubt(self.text, self.words))

    @property
    def is_second_thought(self) -> bool:
        """Whether it may take back what was said. A firm's footer has such words among many."""
        if common.RETRACT in self.hints:
            return len(self.words) <= _LONGEST_RETRACTION
        return bool(self.hints & SECOND_THOUGHTS) and not self.unknown_words

    @property
    def may_be_a_move(self) -> bool:
        """Whether the words of the game in it are too many to be there by chance."""
        most_unknown = 0 if self.is_signature else _UNKNOWN_FOR_A_TERM * len(self.terms)
        is_by_chance = len(self.unknown_words) > most_unknown
        return bool(self.terms and not is_by_chance) or is_bare_detail(self.words)

    @property
    def is_no_name(self) -> bool:
        """Whether it is a move or a second thought, although it stands where a name would."""
        is_surname = len(self.words) == 1 and self.text.istitle()
        is_move = self.is_spelled_out and not is_surname
        return not self.unknown_words and (is_move or self.is_second_thought)


def sentences_in(lines: Sequence[str], lexicon: Lexicon, own_names: Set[str]) -> list[Sentence]:
    """List what the writer says. `own_names` are those that they may sign with, in lower case."""
    found: list[Sentence] = []
    has_begun = is_closed = may_sign = says_yes = False
    words = 0
    for line in _without_bullets(lines):
        if len(found) > _MOST_SENTENCES or words > _MOST_WORDS:
            return [*found[:_MOST_SENTENCES], sentence_of(CUT, lexicon)]
        own = [sentence_of(text, lexicon) for text in _END_OF_SENTENCE.split(line)]
        words += sum(len(sentence.words) for sentence in own)
        is_about_game = any(sentence.terms for sentence in own)
        # "OK" and "Thanks" may open a message as well as make up a whole one.
        if not has_begun and any(each.terms and each.is_no_name for each in own):
            is_closed = False
        if POSTSCRIPT.match(line):
            found += own
        elif is_closed:
            is_card = boilerplate.is_like_a_card(line) and all(
                len(each.terms) < 2 and not each.is_no_name for each in own
            )
            if not (is_card or _is_signed(line, own_names)):
                found += [sentence._replace(is_signature=True) for sentence in own]
        elif boilerplate.is_closing(line) and (has_begun or not is_about_game):
            is_closed, may_sign = has_begun or says_yes, True
            name = sentence_of(boilerplate.after_closing(line), lexicon)
            if name.is_no_name and not _is_signed(name.text, own_names):
                found.append(name._replace(is_signature=True))
        elif (has_begun or may_sign or says_yes) and _is_signed(line, own_names):
            is_closed = True
            # Someone who is called Pas may also be passing.
            found += [each._replace(is_signature=True) for each in own if each.is_spelled_out][:1]
        elif is_about_game or found or not _is_greeting(line, own):
            found += own
            has_begun = has_begun or any(each.terms or not each.is_plain for each in own)
            says_yes = says_yes or any(common.YES in each.hints for each in own)
    return found


def sentence_of(text: str, lexicon: Lexicon) -> Sentence:
    return Sentence(text, lexicon.words(text))


def _is_greeting(line: str, own: Sequence[Sentence]) -> bool:
    return boilerplate.is_greeting(line) and not any(each.is_second_thought for each in own)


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
