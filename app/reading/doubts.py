"""Telling a sentence that plainly orders moves from one that may mean something else."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from app.engine.moves import AUTO
from app.engine.vocabulary import DONE, REMARK, is_player
from app.reading import common_words as common
from app.reading.lexicon import ACTION, NUMBER, Word, hints_of
from app.reading.mentions import gap_of

SECOND_THOUGHTS = frozenset([common.RETRACT, common.NOT, common.NO])
_DOUBTS = SECOND_THOUGHTS | {common.DOUBT, REMARK}
_BEFORE_OF = ("pair", "pairs", "top", "out", "both", "all", "each", "end", "left", "right", "rid")
_LONGEST_IDLE_CLAUSE = 2
_MOST_BARE_NUMBERS = 2
"""More are a telephone number."""


def raises_doubt(text: str, words: Sequence[Word]) -> bool:
    """Whether a sentence may be a question, a condition, a remark or a joke."""
    clauses = [list(group) for is_gap, group in groupby(words, key=_is_gap) if not is_gap]
    hints = hints_of(words)
    return (
        "?" in text
        or "~~" in text  # Struck through.
        or bool(hints & _DOUBTS)
        or (common.HEDGE in hints and any(word.meaning.terms for word in words))
        or _has_alternatives(words)
        or is_bare_detail(words)
        or any(common.ASKS in clause[0].meaning.hints for clause in clauses)
        or any(_is_idle(clause) or _may_be_a_saying(clause) for clause in clauses)
        or (common.COURTESY not in hints and any(map(_is_about_someone, clauses)))
    )


def is_bare_detail(words: Sequence[Word]) -> bool:
    """Whether a name or a count is all that the words give: "twice", "with Carla then"."""
    terms = [term for word in words for term in word.meaning.terms]
    return (
        0 < len(terms) <= _MOST_BARE_NUMBERS
        and all(term == NUMBER or is_player(term) for term in terms)
        and all(word.is_known for word in words)
        and common.COURTESY not in hints_of(words)
    )


def corrects_itself(words: Sequence[Word]) -> bool:
    """Whether a "no" stands between two things that it names: "on A1, no, A2"."""
    named = [at for at, word in enumerate(words) if word.meaning.terms]
    return any(
        common.NO in words[at].meaning.hints
        and (common.NOT not in words[at].meaning.hints or _is_gap(words[at + 1]))
        for at in (range(named[0], named[-1]) if named else ())
    )


def _is_gap(word: Word) -> bool:
    return bool(gap_of(word))


def _has_alternatives(words: Sequence[Word]) -> bool:
    """Whether there is an "or". The Dutch one is spelt as the English "of"."""
    for before, word in pairwise(words):
        is_english = before.meaning.number or before.typed.lower() in _BEFORE_OF
        if common.OR in word.meaning.hints and (word.typed.lower() == "or" or not is_english):
            return True
    return common.OR in hints_of(words[:1])


def _is_idle(clause: Sequence[Word]) -> bool:
    """Whether it says something that names nothing: "do the other one too"."""
    is_excused = hints_of(clause) & {common.COURTESY, common.KEEP, common.YES}
    names_nothing = not any(word.meaning.terms for word in clause)
    return len(clause) > _LONGEST_IDLE_CLAUSE and names_nothing and not is_excused


def _is_about_someone(clause: Sequence[Word]) -> bool:
    """Whether it starts with a player's name, or names nothing else."""
    named = [word.meaning.terms for word in clause if word.meaning.terms]
    is_name = [all(map(is_player, terms)) for terms in named]
    return bool(named) and (all(is_name) or (is_name[0] and bool(clause[0].meaning.terms)))


def _may_be_a_saying(clause: Sequence[Word]) -> bool:
    """Whether its only word of the game is a verb among other words: "well done", "pas op"."""
    named = [at for at, word in enumerate(clause) if word.meaning.terms]
    if len(named) != 1 or any(map(is_player, hints_of(clause))):
        return False
    verb, others = clause[named[0]].meaning, [*clause[: named[0]], *clause[named[0] + 1 :]]
    is_verb = ACTION in verb.hints or verb.terms & {DONE, AUTO}
    return bool(is_verb) and any(common.ORDERS not in word.meaning.hints for word in others)
