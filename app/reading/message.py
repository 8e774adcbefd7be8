"""Taking a player's message apart: table talk, an absence, a request, and what may be moves."""

import re
from collections.abc import Callable, Sequence, Set
from itertools import takewhile
from typing import Literal, NamedTuple

from app.engine.moves import tidy
from app.reading import boilerplate
from app.reading import common_words as common
from app.reading.absences import Absence, absence_in, is_back
from app.reading.lexicon import Lexicon
from app.reading.lines import whole_lines
from app.reading.sentences import Sentence, sentence_of, sentences_in

Request = Literal["help", "status", "back", "drop plan", "turn back"]

_REQUESTS: dict[str, Request] = {
    **dict.fromkeys(["help", "hulp", "?"], "help"),
    **dict.fromkeys(["status", "stand"], "status"),
}
_PLEASE = r"(?:(?:please|graag|aub|sorry|oeps|oops),? )?(?:{})(?:,? (?:please|aub|graag|maar))?\??"
_PHRASES: dict[Request, re.Pattern[str]] = {
    "drop plan": re.compile(
        _PLEASE.format(
            r"(?:drop|cancel|delete|remove|forget|schrap|annuleer|verwijder|wis|vergeet)"
            r" (?:(?:my|the|that|mijn|m['’]?n|het|dat) )?plan"
            r"|(?:mijn )?plan (?:schrappen|annuleren|verwijderen|wissen)|(?:no|geen) plan"
        )
    ),
    "turn back": re.compile(
        _PLEASE.format(
            r"(?:(?:ik )?(?:vraag|wil|neem)(?: graag)?|mag ik|kan ik) (?:mijn|m['’]?n)"
            r" (?:laatste )?beurt terug(?:nemen|krijgen| nemen)?"
            r"|(?:(?:i )?(?:ask for|want)|(?:can|may) i (?:have|take|get)|take)"
            r" my (?:last )?turn back|take-?back"
        )
    ),
}


class Message(NamedTuple):
    sentences: Sequence[Sentence]
    """All that may be about moves."""
    talk: Sequence[str] = ()
    absence: Absence | None = None
    requests: frozenset[Request] = frozenset()

    @property
    def opens_with(self) -> str | None:
        """`YES` or `NO`, if that is the first thing that it says after any courtesies."""
        words = (word for sentence in self.sentences for word in sentence.words)
        for word in takewhile(lambda word: not word.meaning.terms, words):
            if said := word.meaning.hints & {common.YES, common.NO}:
                return min(said)
        return None

    @property
    def adds_something(self) -> bool:
        """Whether it has a word like "and", "also" or "again"."""
        adding = {common.AND, common.THEN, common.MORE, common.AGAIN}
        return any(adding & (each.hints | each.terms) for each in self.sentences)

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
    for line in whole_lines(lines, lexicon):
        if said := boilerplate.talk_in(line):
            talk.append(said)
        else:
            rest.append(line)
    sentences, absence, requests = [], None, set[Request]()
    for sentence in sentences_in(rest, lexicon, own_names):
        word = tidy(sentence.text)
        asked = "back" if is_back(word) else _REQUESTS.get(word.rstrip("? ") or word[:1])
        phrased = next((name for name, says in _PHRASES.items() if says.fullmatch(word)), None)
        requests.update(filter(None, [asked, phrased]))
        # With moves beside it, a question is text that was not understood.
        if asked == "back" or phrased or (not asked and is_harmless(sentence.text)):
            continue
        if not (absence or sentence.is_signature) and (
            absence := absence_in(sentence.text, lexicon)
        ):
            sentence = sentence_of(absence.rest, lexicon)
        sentences.append(sentence)
    return Message(sentences, talk, absence, frozenset(requests))
