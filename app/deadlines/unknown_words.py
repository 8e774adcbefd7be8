"""Finding the words that keep a text from being read."""

import re
from collections.abc import Iterator
from functools import cache

from app.deadlines.filler import without_lead_in, without_marks
from app.deadlines.from_now import span_from_now
from app.deadlines.grammar import KINDS, pieces_at, start_of_pieces, written_out
from app.deadlines.iso import ISO
from app.deadlines.words import normalise

_WORD = re.compile(r"[^ ]+ ?")
_LONGEST_SPAN = 12  # In words.


def unknown_words(text: str, typed: str) -> str:
    """The words of normalised `text` that its fullest reading leaves over, spelled as `typed`."""
    text = written_out(text)
    known_at = cache(lambda position: list(_known_at(text, position)))

    @cache
    def left_over(position: int, found: frozenset[str]) -> tuple[range, ...]:
        word = _WORD.match(text, position)
        if word is None:
            return ()
        choices = [
            left_over(end, found | kinds) for kinds, end in known_at(position) if not kinds & found
        ]
        choices.append((range(*word.span()), *left_over(word.end(), found)))
        return min(choices, key=len)

    spelling = {normalise(word).strip(","): word for word in without_marks(typed).split()}
    words: list[str] = []
    end = 0
    for place in left_over(start_of_pieces(text), frozenset()):
        if words and place.start != end:
            words.append("…")
        word, end = text[place.start : place.stop].strip(), place.stop
        words.append(spelling.get(word.strip(",."), word))
    return " ".join(words).rstrip(",.")


def _known_at(text: str, position: int) -> Iterator[tuple[frozenset[str], int]]:
    """List what can be read from `position`: the kinds of piece that it takes up, and its end."""
    for kind, _piece, end in pieces_at(text, position):
        yield frozenset([kind]), end
    for word in list(_WORD.finditer(text, position))[:_LONGEST_SPAN]:
        run = without_lead_in(text[position : word.end()].rstrip(", "))
        if ISO.fullmatch(run) or span_from_now(run):
            yield KINDS, word.end()
