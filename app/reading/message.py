"""Taking a player's message apart: table talk, an absence, a request, and what may be moves."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import takewhile
from typing import Literal, NamedTuple

from app.engine.moves import tidy
from app.reading import boilerplate
from app.reading import common_words as common
from app.reading.absences import Absence, absence_in
from app.reading.lexicon import Lexicon
from app.reading.sentences import BULLET, Sentence, sentences_in
from app.replies.quotes import is_quoted, was_wrapped

Request = Literal["help", "status", "back"]

_REQUESTS: dict[str, Request] = {
    **dict.fromkeys(["help", "hulp", "?"], "help"),
    **dict.fromkeys(["status", "stand"], "status"),
    **dict.fromkeys(["i am back", "i'm back", "i’m back", "ik ben terug"], "back"),
}
_TALK = re.compile(
    r"(?:(?:table )?talk|chat|say|(?:tell|to|for) (?:the (?:table|others)|everyone|all)"
    r"|(?:tafel)?praat|praten|zeg"
    r"|(?:zeg )?(?:aan|tegen|voor) (?:(?:de )?tafel|de anderen|iedereen)) ?: ?(?=\S)",
    re.I,
)
_WIDEST_WRAP = 80


class Message(NamedTuple):
    sentences: Sequence[Sentence]
    """All that may be about moves."""
    talk: Sequence[str] = ()
    absence: Absence | None = None
    request: Request | None = None

    @property
    def opens_with(self) -> str | None:
        """`YES` or `NO`, if that is the first thing that it says after any courtesies."""
        words = (word for sentence in self.sentences for word in sentence.words)
        for word in takewhile(lambda word: not word.meaning.terms, words):
            if said := word.meaning.hints & {common.YES, common.NO}:
                return min(said)
        return None

    @property
    def is_only_yes(self) -> bool:
        is_bare = all(each.is_plain and not each.terms for each in self.sentences)
        return self.opens_with == common.YES and is_bare and not self.absence


def read_message(
    lines: Sequence[str],
    lexicon: Lexicon,
    own_names: Set[str],
    is_harmless: Callable[[str], bool] = lambda _text: False,
) -> Message:
    """Read what a player wrote. `is_harmless` names the sentences to pass over."""
    talk, rest = [], []
    for line in _whole_lines(lines, lexicon):
        if label := _TALK.match(line):
            talk.append(line[label.end() :])
        else:
            rest.append(line)
    sentences, absence, request = [], None, None
    for sentence in sentences_in(rest, lexicon, own_names):
        if is_harmless(sentence.text):
            continue
        if not absence and (found := absence_in(sentence.text)):
            absence = found
            sentence = Sentence(found.rest, lexicon.words(found.rest), sentence.is_signature)
        word = tidy(sentence.text)
        asked = _REQUESTS.get(word.rstrip("? ") or word[:1])
        request = request or asked
        # With moves beside it, a question is text that was not understood.
        sentences += [sentence] * (asked != "back")
    return Message(sentences, talk, absence, request)


def _whole_lines(lines: Sequence[str], lexicon: Lexicon) -> Iterator[str]:
    """The writer's own lines, whole again where a mail program has wrapped them."""
    whole = before = ""
    for typed in takewhile(lambda line: line.strip() != "--", lines):
        line = " ".join(typed.split())
        if is_quoted(line) or boilerplate.is_from_device(line):
            line = ""
        goes_on = was_wrapped(before, line) and len(before) <= _WIDEST_WRAP
        if _TALK.match(whole):
            # A move that is taken for talk would be lost, and could show a card to the table.
            goes_on = goes_on and not Sentence(line, lexicon.words(line)).terms
        elif goes_on:
            goes_on = before[-1] not in ".!?:" and not _TALK.match(line)
        if goes_on and not BULLET.match(line):
            whole += f" {line}"
        else:
            yield whole
            whole = line
        before = line
    yield whole
