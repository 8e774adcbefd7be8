"""Whether text is a move, or may have been meant as one. The game's own reader decides."""

import re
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
    if len(rest) > 1:  # In a sentence, a word that is near a verb is mostly chance.
        return is_nearly_move(line, rules)
    return any(has_verb(meant, rules) for meant in _corrections(first))


def is_nearly_move(line: str, rules: AnyRules) -> bool:
    """Whether it has a move's verb and length, or is a move but for a typo in its verb."""
    first, *rest = words_of(line) or [""]
    if not 0 < len(rest) < _MOST_WORDS_IN_A_MOVE or len(first) > _LONGEST_VERB:
        return False
    # Not with a comma, as in an address.
    if len(rest) > 1 and has_verb(first, rules) and re.fullmatch(r"[^,]*\d[^,]*", line[:80]):
        return True
    return any(not objection(" ".join([meant, *rest]), rules) for meant in _corrections(first))


def _corrections(word: str) -> set[str]:
    """Respell a word with a letter added or changed, or with up to two swapped or left out."""
    changed = {
        word[:at] + letter + word[at + replaced :]
        for at in range(len(word) + 1)
        for letter in ascii_lowercase
        for replaced in (0, 1)
    }
    once = _swaps_and_omissions(word)
    return changed.union(once, *map(_swaps_and_omissions, once))


def _swaps_and_omissions(word: str) -> set[str]:
    return {
        word[:at] + pair + word[at + 2 :]
        for at in range(len(word))
        for pair in (word[at + 1 : at + 2], word[at : at + 2][::-1])
    }
