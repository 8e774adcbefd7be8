"""How well a run of moves fits the words that it is to account for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.engine.vocabulary import SEVERAL, Verb, is_player
from app.reading import common_words as common
from app.reading.lexicon import ACTION, PLUS
from app.reading.mentions import AND_GAP, COMMA, Mention
from app.reading.runs import Context, Run
from app.reading.span import Span
from app.reading.stage import Stage

_PART, _DETAIL, _DESCRIPTION, _COUNT = 2.0, 1.0, 0.25, 1.5
_MOVE, _FURTHER_MEMBER, _LOOSE_MEMBER, _SECOND_VERB = 1.5, 0.75, 0.5, 1.5
_SAME_VERB, _ELLIPSIS, _AGAIN = 0.5, 1.0, 2.25
_LEFT_OVER, _NAME_LEFT_OVER, _WRONG_COUNT = 1.5, 0.25, 2.0
_ENOUGH_CUES = 3.5
"""Further cues count for half, or two moves would fit as one."""
_OTHER_PART = 3.75
"""The cost of a word left over that may be the part which was filled in with something else."""
_UNASKED_REPEAT = 2.0
_LEAST_TO_BE_SURE = 0.75
_COUNTING = frozenset([common.EACH, common.ALL, common.FULL, common.AGAIN])


class Fit(NamedTuple):
    score: float
    is_sure: bool
    """Whether it accounts for every word, and rests on no guess."""


def fit(span: Span, name: str, verb: Verb, run: Run, context: Context) -> Fit:
    amounts = Counter[str]()
    for choice in run.choices:
        amounts.update(choice.details)
    points, gaps = list(_points(span, verb, run, amounts)), _gaps(span, verb, run, amounts)
    continuity = _continuity(span, name, context)
    score = _cues(span, name, verb) + continuity + sum(points)
    score -= _costs(span, verb, run) + _unasked(span, run) + sum(gaps)
    is_sure = (
        score >= _LEAST_TO_BE_SURE
        and min(points) >= 0
        and (continuity > 0 or _is_outspoken(span, verb, run))
        and not _is_guessed(span, run)
        and not _departs_unasked(name, verb, run, context)
        and not _may_be_more(span, run, gaps)
    )
    return Fit(score, is_sure)


def _is_outspoken(span: Span, verb: Verb, run: Run) -> bool:
    """Whether a word names the kind of move or one of its parts, beyond doubt."""
    return any(
        not each.is_unsure and (at in run.named or any(verb.cues.get(t, 0) > 0 for t in each.terms))
        for at, each in enumerate(span.mentions)
    )


def _is_guessed(span: Span, run: Run) -> bool:
    is_uncounted = SEVERAL in span.hints and not span.counts and run.repeats > 1
    is_guess = any(choice.is_guess for choice in run.choices)
    is_loose = all(each.is_unsure for each in span.mentions)
    # "A new species with horns and speed" may be one species.
    is_uncounted |= sum(bool(each.introduces) for each in run.choices) > max(
        span.numbers, default=1
    )
    return is_guess or is_uncounted or is_loose or not all(run.members)


def _departs_unasked(name: str, verb: Verb, run: Run, context: Context) -> bool:
    """Whether a part that goes unsaid is not that of the like move before: "on A1 and A2"."""
    unsaid = [role for role in range(len(verb.roles)) if role not in run.named.values()]
    earlier = dict(context.parts) if name == context.verb else {}
    return any(
        earlier.get(verb.roles[role], each.parts[role]) != each.parts[role]
        for role in unsaid
        for each in run.choices
    )


def _may_be_more(span: Span, run: Run, gaps: Sequence[float]) -> bool:
    """Whether the span may as well be two moves, or a label with a value, as in our own mails."""
    is_label = span.clauses[0].heading != span.clauses[-1].heading
    return (
        span.verbs > 1
        or span.has_two_actions
        or sum(gaps) >= (AND_GAP if len(run.choices) < 2 else COMMA)
        or (is_label and len(run.named) < len(span.mentions))
    )


def _points(span: Span, verb: Verb, run: Run, amounts: Counter[str]) -> Iterator[float]:
    """The points for each mention. Saying a thing twice brings none."""
    described = amounts.keys() | {part for choice in run.choices for part in choice.parts}
    is_filled_in = len(set(run.named.values())) < len(verb.roles)
    said: set[object] = set()
    for at, mention in enumerate(span.mentions):
        terms, amount = mention.terms, max(amounts[term] for term in mention.terms)
        if at in run.named:
            points = _PART
        elif at in span.counts:
            count = span.counts[at], span.counted(at).intersection(amounts)
            points = min(_count(span, at, run, amounts), 0 if count in said else _COUNT)
            said.add(count)
        elif terms & described:
            points = 0 if terms & described & said else _DETAIL if amount else _DESCRIPTION
        elif terms & _COUNTING:
            points = _extent(terms, run) if amounts or common.AGAIN in terms else -_LEFT_OVER
        else:
            points = _left_over(mention, verb)
            if points == -_LEFT_OVER and is_filled_in:
                points = -_OTHER_PART
        if SEVERAL in mention.hints and amount == 1:
            points -= _WRONG_COUNT
        if common.ONE in mention.hints and amount:
            points += _DESCRIPTION if amount == 1 else -_DETAIL * (len(run.members) == 1)
        said |= terms
        yield points


def at_best(span: Span, name: str, verb: Verb, stage: Stage) -> float:
    """A quick estimate of the most that a run of this kind can score."""
    names, details = stage.names(name), stage.details(name)
    score = _cues(span, name, verb) - _MOVE - verb.cost - span.against
    score += _AGAIN if common.AGAIN in span.terms else _ELLIPSIS
    for at, mention in enumerate(span.mentions):
        gap = mention.gap * bool(at)
        if any(span.terms_at[at] & each for each in names):
            score += _PART - max(gap - 1, 0)
        elif at in span.counts:
            score += _COUNT - max(gap - 1, 0)
        elif mention.terms & details or mention.terms & _COUNTING:
            score += (_COUNT if common.EACH in mention.terms else _DETAIL) - max(gap - 1, 0)
        else:
            score += _left_over(mention, verb) - gap
    return score


def _left_over(mention: Mention, verb: Verb) -> float:
    """The points for a mention that is no part or detail: none for a cue, and else a penalty."""
    if any(verb.cues.get(term, -1) >= 0 for term in mention.terms):
        return 0
    return -_NAME_LEFT_OVER if all(map(is_player, mention.terms)) else -_LEFT_OVER


def _cues(span: Span, name: str, verb: Verb) -> float:
    """What the words say for this kind of move."""
    if name not in span.cues:
        unsure = {term for each in span.mentions if each.is_unsure for term in each.terms}
        said = span.terms | span.hints
        points = [verb.cues.get(term, 0) * (0.75 if term in unsure else 1) for term in said]
        heading = (verb.cues.get(term, 0) for term in span.clauses[0].heading - said)
        total = sum(points) + max(heading, default=0) * 0.75
        span.cues[name] = min(total, (total + _ENOUGH_CUES) / 2)
    return span.cues[name]


def _continuity(span: Span, name: str, context: Context) -> float:
    """What speaks for the same kind of move as the one before."""
    if name != context.verb:
        return 0
    if common.AGAIN in span.terms and span.mentions[0].gap:
        return _AGAIN
    is_near = context.sentence == span.sentence
    if is_near and not span.verbs:
        return _ELLIPSIS
    return _SAME_VERB * (is_near or common.MORE in span.hints)


def _gaps(span: Span, verb: Verb, run: Run, amounts: Counter[str]) -> list[float]:
    """The cost of each break within the span. The "and" in a list of parts is none."""
    listed = [at for at, role in run.named.items() if role in _roles_before(run, at)]
    joins = {at - (at - 1 in span.counts and not span.mentions[at].gap) for at in listed}
    last_and = max((at for at in joins if common.AND in span.mentions[at].clause.hints), default=0)
    gaps = []
    for at, mention in list(enumerate(span.mentions))[1:]:
        has_own_words = mention.hints & (verb.cues.keys() | {common.IT})
        if (
            _goes_on_counting(span, at, amounts)
            and len(run.members) == 1 == run.repeats
            and not has_own_words
            and at not in joins
            and at - 1 not in run.named
        ):
            gaps.append(min(mention.gap, _DESCRIPTION))
        elif at not in joins:
            gaps.append(mention.gap)
        elif at <= last_and and mention.gap <= AND_GAP and not has_own_words:
            gaps.append(0)
        else:
            gaps.append(mention.gap + _LOOSE_MEMBER)
    return gaps


def _goes_on_counting(span: Span, at: int, amounts: Counter[str]) -> bool:
    """Whether a list of details goes on here, as in "one beaver and two birds"."""
    before, mention = span.mentions[at - 1 : at + 1]
    following = span.counted(at) if at in span.counts else mention.terms
    is_counted = all(any(amounts[term] for term in terms) for terms in (before.terms, following))
    return is_counted and mention.gap <= AND_GAP and ACTION not in mention.clause.hints


def _costs(span: Span, verb: Verb, run: Run) -> float:
    further = len(run.named) - len(set(run.named.values()))
    return (
        _MOVE
        + verb.cost
        + run.cost
        + span.against
        + sum(member[0].cost for member in run.members if member)
        + _FURTHER_MEMBER * further
        + _SECOND_VERB * max(span.verbs - 1, 0)
    )


def _roles_before(run: Run, place: int) -> list[int]:
    return [role for at, role in run.named.items() if at < place]


def _count(span: Span, at: int, run: Run, amounts: Counter[str]) -> float:
    """The points for a number: it may count a detail or the moves, or be a level."""
    number, hints = span.counts[at], span.mentions[at].hints
    lengths = {len(member) for member in run.members}
    total, last = sum(map(len, run.members)), run.members[-1][-1:]
    is_level = bool(last) and last[0].level == number
    follows_its_noun = at and not span.mentions[at].gap and _counted(span, at - 1, amounts)
    says_level = common.UP_TO in hints or (follows_its_noun and not span.counted(at))
    if says_level and last and last[0].level and not hints & {PLUS, common.TIMES}:
        if is_level:
            return _COUNT
        if not span.counted(at) & amounts.keys():
            return -_DESCRIPTION if number == total else -_WRONG_COUNT
    if counted := [amounts[term] for term in span.counted(at) if amounts[term]]:
        total = max(counted)
    if not amounts:
        return -_LEFT_OVER
    if number == total:
        is_trivial = number == 1 and not counted
        if common.EACH in span.terms and len(run.members) > 1:
            return _DESCRIPTION
        return _DETAIL if is_trivial else _COUNT
    if len(run.members) > 1:
        if span.counts_a_group(at) and len(run.members) == number:
            return _COUNT
        if lengths == {number}:
            return _COUNT if span.speaks_of_all or number == 1 else _DETAIL
    return _DESCRIPTION if is_level else -_WRONG_COUNT


def _counted(span: Span, at: int, amounts: Counter[str]) -> bool:
    return any(amounts[term] for term in span.mentions[at].terms)


def _extent(terms: frozenset[str], run: Run) -> float:
    """The points for a word like "each" or "all"."""
    if common.EACH in terms:
        return _COUNT if len(run.members) > 1 or run.is_spread else -_LEFT_OVER
    if common.FULL in terms:
        return _DETAIL if run.is_filled else _DESCRIPTION if run.is_exhausted else -_DESCRIPTION
    if common.ALL in terms:
        if run.is_spread or run.is_exhausted:
            return _DETAIL
        return _DESCRIPTION if sum(map(len, run.members)) > 1 else -_DESCRIPTION
    return 0


def _unasked(span: Span, run: Run) -> float:
    """The cost of a number of repeats that the words do not give."""
    if run.is_filled or run.is_exhausted:
        return _DESCRIPTION * 2 * (run.is_exhausted and run.is_spread)
    if any(not (run.is_spread and span.counts_a_group(at)) for at in span.counts):
        return 0
    if run.repeats == 1:
        return _DESCRIPTION * 2 * any(member[0].is_needed for member in run.members)
    return _DESCRIPTION if SEVERAL in span.hints else _UNASKED_REPEAT
