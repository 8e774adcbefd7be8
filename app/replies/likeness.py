"""Whether text is a move, or may have been meant as one. The game's own reader decides."""

import re
from collections.abc import Iterator
from itertools import combinations
from string import ascii_lowercase

from app.engine.moves import read_command, tidy
from app.engine.phrase import Phrase
from app.engine.refusals import UnreadableMove
from app.engine.rules import AnyRules

_MOST_WORDS_IN_A_MOVE = 5
_LONGEST_VERB = 14


def objection(text: str, rules: AnyRules) -> Phrase | None:
    """Why this is no move, or None if it is one."""
    if read_command(text):
        return None
    try:
        rules.read_move(text)
    except UnreadableMove as refusal:
        return refusal.reason
    return None


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['’]t)?", tidy(text))


def has_verb(text: str, rules: AnyRules) -> bool:
    # A game has more to say about a verb without its details than about no words at all.
    reason, plain = objection(text, rules), objection("", rules)
    return reason is None or plain is None or reason.text != plain.text


def resembles_move(line: str, rules: AnyRules) -> bool:
    """Whether it has a verb of the game, or is short and has a number or a verb with a typo."""
    words = words_of(line)
    if any(has_verb(word, rules) for word in words):
        return True
    if not 0 < len(words) <= _MOST_WORDS_IN_A_MOVE:
        return False
    if any(map(str.isdigit, line)):
        return True
    first, *rest = words
    if len(first) > _LONGEST_VERB:
        return False
    if rest:
        return any(not objection(" ".join([meant, *rest]), rules) for meant in _corrections(first))
    return any(has_verb(meant, rules) for meant in _corrections(first))


def _corrections(word: str) -> Iterator[str]:
    """The word with a letter added, changed or moved, or with one or two left out."""
    for at in range(len(word) + 1):
        before, after = word[:at], word[at:]
        for letter in ("", *ascii_lowercase):
            yield before + letter + after
            yield before + letter + after[1:]
        without = before + after[1:]
        yield from (without[:to] + after[:1] + without[to:] for to in range(len(word)))
    yield from map("".join, combinations(word, max(len(word) - 2, 0)))
