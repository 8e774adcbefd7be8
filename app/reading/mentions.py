"""A text as the things that it mentions, each with the small words around it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.engine.vocabulary import REMARK
from app.reading import common_words as common
from app.reading.lexicon import MARK, NUMBER, PLUS, Word

# How strongly each separates two mentions. They add up, as in ", and then".
FULL_STOP, AND_GAP, COMMA = 4.0, 1.0, 0.75
_MARK_GAPS = {",": COMMA, ";": 2.0, "/": COMMA}
_OTHER_MARK_GAP = 0.25
_WORD_GAPS = {common.AND: AND_GAP, common.THEN: 0.5, common.BECAUSE: 2.0}
# How strongly each says that its clause is no move.
_AGAINST = {common.NOT: 4.0, common.KEEP: 4.0, common.BECAUSE: 1.5}
_AGAINST_REMARK = 1.5
_AGAINST_UNKNOWN = 0.25
_MOST_AGAINST_UNKNOWN = 1.0
_AGAINST_QUESTION = 1.0
_FEW_UNKNOWN, _AGAINST_FOREIGN = 4, 2.5
"""A sentence with many unknown words, such as a firm's footer, has a game's words by chance."""


@dataclass(eq=False)
class Clause:
    """The words between two marks or joining words."""

    sentence: int
    hints: set[str] = field(default_factory=set)
    unknown: int = 0
    remarks: int = 0
    against: float = 0
    """How strongly its words say that it is no move."""
    heading: frozenset[str] = frozenset()
    """The terms before the colon under which it stands."""


@dataclass(eq=False)
class Mention:
    terms: frozenset[str]
    hints: set[str]
    number: int | None
    is_unsure: bool
    """Whether its word was mistyped, or has other meanings too."""
    gap: float
    """How strongly it is separated from the mention before it."""
    clause: Clause


def mentions_in(sentences: Sequence[tuple[str, Sequence[Word]]]) -> list[Mention]:
    """List the mentions in sentences that are given as typed and as words."""
    mentions: list[Mention] = []
    for number, (typed, words) in enumerate(sentences):
        found = _in_sentence(number, words)
        unknown = sum(not word.is_known for word in words)
        is_foreign = unknown > _FEW_UNKNOWN and unknown > len(found)
        doubt = is_foreign * _AGAINST_FOREIGN + typed.endswith("?") * _AGAINST_QUESTION
        for mention in found:
            mention.clause.against = _against(mention.clause) + doubt
        _share_objections(found)
        mentions += found
    return mentions


def _in_sentence(number: int, words: Sequence[Word]) -> list[Mention]:
    found: list[Mention] = []
    clause, gap, hints = Clause(number), FULL_STOP, set[str]()
    for word in words:
        terms, own_hints, is_loose, value = word.meaning
        is_contrast = word.typed.lower() == "maar" and common.NOT in clause.hints
        if width := gap_of(word) or is_contrast * _OTHER_MARK_GAP:
            if found and found[-1].clause is clause:
                found[-1].hints |= hints - {common.UP_TO, common.ONE}
            heading = clause.heading
            if word.typed == ":":
                heading = frozenset(
                    t for each in found if each.clause is clause for t in each.terms
                )
            clause, gap, hints = Clause(number, heading=heading), gap + width, set()
        clause.hints |= own_hints
        clause.unknown += not word.is_known
        clause.remarks += REMARK in own_hints
        hints |= own_hints
        if terms:
            is_unsure = is_loose or word.is_mistyped
            found.append(Mention(terms, hints, value, is_unsure, min(gap, FULL_STOP), clause))
            gap, hints = 0, set()
    if found and found[-1].clause is clause:
        found[-1].hints |= hints - {common.UP_TO, common.ONE}
    for mention in found:
        if PLUS in mention.hints and NUMBER in mention.terms and mention.gap < FULL_STOP:
            mention.gap -= AND_GAP - _OTHER_MARK_GAP  # As in "A1 +1".
    return found


def gap_of(word: Word) -> float:
    """How strongly a mark or a joining word separates two clauses. Any other word gives 0."""
    if word.meaning.terms:
        return 0
    if MARK in word.meaning.hints:
        is_smiley = common.COURTESY in word.meaning.hints
        return _MARK_GAPS.get(";" if is_smiley else word.typed, _OTHER_MARK_GAP)
    return max((_WORD_GAPS.get(hint, 0) for hint in word.meaning.hints), default=0)


def _against(clause: Clause) -> float:
    return (
        max((_AGAINST.get(hint, 0) for hint in clause.hints), default=0)
        + min(clause.remarks, 2) * _AGAINST_REMARK
        + min(clause.unknown * _AGAINST_UNKNOWN, _MOST_AGAINST_UNKNOWN)
    )


def _share_objections(found: Sequence[Mention]) -> None:
    """Let what is said of the last of a list count for all, as in "horns and speed I keep"."""
    for at in reversed(range(len(found) - 1)):
        mention, following = found[at : at + 2]
        if mention.gap and common.AND in following.clause.hints and following.gap == AND_GAP:
            mention.clause.against = max(mention.clause.against, following.clause.against)
            mention.clause.hints |= following.clause.hints & {common.KEEP}
