"""The runs of like moves that a few neighbouring mentions may stand for.

"Feed A1 and A2 twice" is one run: two members, each repeated.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from app.engine.vocabulary import SEVERAL, Choice, Verb
from app.reading import common_words as common
from app.reading.span import Span
from app.reading.stage import Stage

_LONGEST_RUN = 24
_MOST_GUESSES = 5
_WHILE_NEEDED, _WHILE_LEGAL = -1, -2
# What it costs to fill in a part that the words leave out.
_ONLY_ONE, _SAID_JUST_NOW, _SAID_EARLIER, _MENTIONED, _GUESSED = 0.25, 0.25, 0.75, 1.0, 2.25

_DESCRIBED, _ALL_UNASKED = -0.5, 0.5

Parts = tuple[str | None, ...]


class Context(NamedTuple):
    """What the moves before have been about."""

    verb: str = ""
    sentence: int = -1
    parts: tuple[tuple[str, str], ...] = ()
    """The latest term for each role."""


class Run(NamedTuple):
    members: tuple[tuple[Choice, ...], ...]
    stage: Stage
    named: Mapping[int, int]
    """The role of each mention that names a part, by its place in the span."""
    cost: float
    repeats: int
    """What was asked of each member: a number, or below 0 for as often as it needs or can."""
    is_spread: bool = False
    """Whether it goes over all that the words do not name, as "everyone eats" does."""

    @property
    def choices(self) -> list[Choice]:
        return [choice for member in self.members for choice in member]

    @property
    def is_filled(self) -> bool:
        return self.repeats == _WHILE_NEEDED

    @property
    def is_exhausted(self) -> bool:
        return self.repeats == _WHILE_LEGAL


def runs(span: Span, name: str, verb: Verb, stage: Stage, context: Context) -> Iterator[Run]:
    for named in _castings(span, verb, stage.names(name)):
        said = _members(span, named, stage.names(name))
        if not said:
            continue
        for members, cost, is_spread in _completed(span, said, name, verb, stage, context):
            for repeats in _repeats(span, members, stage.choices(name)):
                for played, after in _play(span, name, members, repeats, stage, is_spread):
                    yield Run(played, after, named, cost, repeats, is_spread)


def _castings(span: Span, verb: Verb, names: Sequence[set[str]]) -> Iterator[dict[int, int]]:
    """Each way to give a role to the mentions that can have one. Those of one role form a list."""
    options = {
        at: roles
        for at, mention in enumerate(span.mentions)
        if (roles := [role for role, terms in enumerate(names) if terms & span.terms_at[at]])
    }
    if sum(len(roles) > 1 for roles in options.values()) > 3:
        return
    castings = [dict(zip(options, roles, strict=True)) for roles in product(*options.values())]
    for casting in castings:
        kept: dict[int, int] = {}
        for role in range(len(names)):
            places = [at for at in casting if casting[at] == role]
            listed = places[:1]
            for before, at in pairwise(places):
                if span.terms_at[at] & span.terms_at[before] & names[role]:
                    continue
                if not span.are_listed(listed[-1], at, verb, casting):
                    break
                listed.append(at)
            kept |= dict.fromkeys(listed, role)
        yield kept


def _members(span: Span, named: Mapping[int, int], names: Sequence[set[str]]) -> list[Parts]:
    lists: list[list[str | None]] = [
        [min(span.terms_at[at] & terms) for at in named if named[at] == role] or [None]
        for role, terms in enumerate(names)
    ]
    # A name that two players share is left for the details, or a question.
    for at, role in named.items():
        if len(span.terms_at[at] & names[role]) > 1:
            lists[role] = [None]
    lengths = {len(each) for each in lists} - {1}
    if len(lengths) > 1:
        return []
    length = max(lengths, default=1)
    return [tuple(each[at % len(each)] for each in lists) for at in range(length)]


def _fits(choice: Choice, parts: Parts) -> bool:
    return all(part in (None, own) for part, own in zip(parts, choice.parts, strict=True))


def _described(terms: frozenset[str], choice: Choice) -> int:
    return sum(1 + bool(choice.details[term]) for term in terms & choice.details.keys())


def _completed(
    span: Span, said: list[Parts], name: str, verb: Verb, stage: Stage, context: Context
) -> Iterator[tuple[list[Parts], float, bool]]:
    """Fill in the parts that the words leave out, in each likely way, with what that costs."""
    stage.budget.spend(1 + len(stage.choices(name)) // 10)
    open_to = [choice for choice in stage.choices(name) if _fits(choice, said[0])]
    missing = [role for role, part in enumerate(said[0]) if part is None]
    if not open_to or not missing:
        yield from [(said, 0, False)] * bool(open_to)
        return
    if missing == [0] and len(said) == 1:
        is_asked = span.speaks_of_all or span.speaks_of_others
        wanted = [each for each in open_to if each.is_needed] or open_to * span.speaks_of_all
        if wanted and (is_asked or not span.counts) and (wanted[1:] or wanted[0].is_needed):
            yield [each.parts for each in wanted], _ONLY_ONE if is_asked else _ALL_UNASKED, True
    others = span.terms - {part for parts in said for part in parts}
    described = [_described(others, choice) for choice in open_to]
    most = max(described)
    best = [each.parts for each, n in zip(open_to, described, strict=True) if n == most]
    is_settled = {role: len({each[role] for each in best}) == 1 for role in missing}
    last_said = [span.last_said(names) for names in stage.names(name)]
    earlier = dict(context.parts)
    is_near = context.sentence == span.sentence or common.IT in span.hints

    def cost(parts: tuple[str, ...], role: int) -> float:
        is_same = earlier.get(verb.roles[role]) == parts[role]
        if is_settled[role]:
            return _DESCRIBED if len(best) < len(open_to) else _ONLY_ONE
        if parts[role] in span.clauses[0].heading:
            return _SAID_JUST_NOW
        if is_same:
            return _SAID_JUST_NOW if is_near else _SAID_EARLIER
        return _MENTIONED if parts[role] == last_said[role] or span.speaks_of_others else _GUESSED

    costs = {parts: sum(cost(parts, role) for role in missing) for parts in best}
    for parts in sorted(costs, key=costs.__getitem__)[:_MOST_GUESSES]:
        filled = [tuple(own or part for own, part in zip(m, parts, strict=True)) for m in said]
        yield list(filled), costs[parts], False


def _repeats(span: Span, members: Sequence[Parts], choices: Sequence[Choice]) -> list[int]:
    first = next((choice for choice in choices if _fits(choice, members[0])), choices[0])
    counts = {1}
    for number in span.numbers:
        counts |= {number, number // len(members), number - (first.level or number) + 1}
    if SEVERAL in span.hints:
        counts.add(2)
    if first.is_needed or common.FULL in span.terms:
        counts.add(_WHILE_NEEDED)
    if span.terms & {common.ALL, common.FULL} and not first.parts[1:]:
        counts.add(_WHILE_LEGAL)
    return sorted(count for count in counts if count in (-1, -2) or 0 < count <= _LONGEST_RUN)


def _play(
    span: Span, name: str, members: Sequence[Parts], repeats: int, stage: Stage, is_spread: bool
) -> Iterator[tuple[tuple[tuple[Choice, ...], ...], Stage]]:
    """Play the run. One move alone is tried in each of its forms, such as each way to pay."""
    if len(members) == 1 and repeats == 1 and span.count_of(members[0]) in (None, 1):
        for form in stage.choices(name):
            if form.parts == members[0]:
                yield ((form,),), stage.after(form.moves)
        return
    played = []
    for parts in members:
        is_own = repeats == 1 and sum(each[-1:] == parts[-1:] for each in members) == 1
        wanted = (is_own and span.count_of(parts)) or repeats
        if len(members) > 1 and wanted * len(members) > _LONGEST_RUN:
            return
        own: list[Choice] = []
        while len(own) != wanted and len(own) < _LONGEST_RUN:
            choice = _next(span, stage.choices(name), parts, is_repeat=bool(own))
            if choice is None or not choice.moves or (wanted == -1 and not choice.is_needed):
                break
            stage.budget.spend(1 + len(stage.choices(name)) // 10)
            own.append(choice)
            stage = stage.after(choice.moves)
        if len(own) < max(wanted, 1) and not (is_spread and wanted < 0):
            return
        played.append(tuple(own))
    if any(played):
        yield tuple(played), stage


def _next(span: Span, choices: Sequence[Choice], parts: Parts, *, is_repeat: bool) -> Choice | None:
    """The member's next move. A last part that is not named may change: "the other two cards"."""
    fitting = [choice for choice in choices if choice.parts == parts]
    if not fitting and is_repeat and len(parts) > 1 and parts[-1] not in span.terms:
        fitting = [choice for choice in choices if choice.parts[:-1] == parts[:-1]]
    return max(fitting, key=lambda each: (_described(span.terms, each), -each.cost), default=None)
