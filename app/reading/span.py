"""A few neighbouring mentions that may together stand for a move."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from app.engine.vocabulary import SEVERAL, Verb
from app.reading import common_words as common
from app.reading.lexicon import ACTION
from app.reading.mentions import FULL_STOP, Mention

_STRONG_CUE = 1.5
_WITHIN_A_NOUN = {
    common.FILLER,
    common.ONE,
    common.MORE,
    common.IT,
    common.OR,
    common.OTHER,
    SEVERAL,
    ACTION,
}
_LOOK_BACK = 6
LONGEST_SPAN = 12
_WIDEST = FULL_STOP + 1


class Span:
    def __init__(self, text: Sequence[Mention], start: int, end: int) -> None:
        self.mentions = mentions = text[start:end]
        self.sentence = mentions[0].clause.sentence
        self.clauses = list(dict.fromkeys(mention.clause for mention in mentions))
        self.terms = frozenset().union(*(mention.terms for mention in mentions))
        self.hints = frozenset().union(*(mention.hints for mention in mentions))
        self.terms_at = [mention.terms | mention.hints for mention in mentions]
        """The terms and hints of each mention. A player's name may be either."""
        self.before = text[max(start - _LOOK_BACK, 0) : start]
        self.against = sum(clause.against for clause in self.clauses)
        self.verbs = sum(ACTION in clause.hints for clause in self.clauses)
        self.cues: dict[str, float] = {}
        """What `fit` has worked out for each verb."""
        self.counts = {
            at: 2 if mention.number is None else mention.number
            for at, mention in enumerate(mentions)
            if mention.number is not None or common.BOTH in mention.terms
        }
        """The number that each counting word gives, by its place."""
        self.numbers = set(self.counts.values())
        self.speaks_of_all = bool(self.terms & {common.EACH, common.BOTH, common.ALL})
        self.speaks_of_others = common.OTHER in self.hints or common.ALL in self.terms

    @property
    def has_two_actions(self) -> bool:
        """Whether it has two verbs, and not the two halves of one, as in "gooi het weg"."""
        verbs = [(at, each.terms) for at, each in enumerate(self.mentions) if ACTION in each.hints]
        return any(a[1] != b[1] or a[0] + 1 == b[0] for a, b in pairwise(verbs))

    def counted(self, at: int) -> frozenset[str]:
        """The terms of what follows a number, which it may be counting."""
        following = self.mentions[at + 1 : at + 2]
        is_next = following and not following[0].gap and following[0].hints <= _WITHIN_A_NOUN
        return following[0].terms if is_next else frozenset()

    def counts_a_group(self, at: int) -> bool:
        """Whether a number may say how many take part: "both eat", "the other three eat"."""
        return common.BOTH in self.mentions[at].terms or common.OTHER in self.mentions[at].hints

    def count_of(self, parts: Sequence[str | None]) -> int | None:
        """The number right before the last of two parts, as in "two horns on A1"."""
        last = parts[-1] if len(parts) > 1 else None
        return next((n for at, n in self.counts.items() if last in self.counted(at)), None)

    def last_said(self, terms: set[str]) -> str | None:
        """The one of these terms that came last before the span."""
        said = (each.terms & terms for each in reversed(self.before))
        return next((min(each) for each in said if each), None)

    def are_listed(self, first: int, second: int, verb: Verb, named: Mapping[int, int]) -> bool:
        """Whether two mentions are neighbours in a list, with no verb or other part between."""
        for at in range(first + 1, second):
            terms = self.mentions[at].terms
            is_own_count = at == second - 1 and named[second] and self.counted(at)
            if at in named or (at in self.counts and not is_own_count):
                return False
            if any(verb.cues.get(term, 0) >= _STRONG_CUE for term in terms):
                return False
        return True


def spans_to(text: Sequence[Mention], end: int) -> Iterator[Span]:
    """The spans that end before this place, the shortest first."""
    width = 0.0
    for start in range(end - 1, max(end - LONGEST_SPAN, 0) - 1, -1):
        yield Span(text, start, end)
        if (width := width + max(text[start].gap - 0.5, 0)) >= _WIDEST:
            return
