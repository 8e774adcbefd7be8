"""Finding the sequences of legal moves that fit a text best, from left to right."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from app.engine.moves import AUTO
from app.engine.refusals import IllegalMove
from app.engine.vocabulary import DONE, Verb, is_player
from app.reading import common_words as common
from app.reading.fit import at_best, fit
from app.reading.mentions import COMMA, Mention
from app.reading.runs import Context, Run, runs
from app.reading.span import LONGEST_SPAN, Span, spans_to
from app.reading.stage import Stage

_MOST_KEPT = 6
_FURTHEST_BEHIND = 3.5
_CUT, _SOFT_CUT = 2.0, 0.25
"""The cost of ending a move in the middle of a clause, and at a bracket or a colon."""
_IMPLIED, _OUT_OF_ORDER = 0.25, 1.25
_AS_NEAR = 2.0
_COMMAND = 1.5
"""The points for `auto`, and for saying that a turn is done that has ended by itself."""


class Path(NamedTuple):
    """One reading of the text so far."""

    stage: Stage
    score: float = 0
    context: Context = Context()
    used: frozenset[int] = frozenset()
    """The sentences that gave a move."""
    unsure: frozenset[int] = frozenset()
    """The sentences with a mention that is left over, or a move that is guessed."""
    passed_over: tuple[tuple[Span, Stage], ...] = ()
    """The words of the game that gave no move, each with the stage at which they came."""
    ends_with_auto: bool = False

    @property
    def moves(self) -> tuple[str, ...]:
        return (*map(str, self.stage.moves), *[AUTO] * self.ends_with_auto)

    @property
    def outcome(self) -> Hashable:
        return self.stage.outcome, self.ends_with_auto


class _Lead(NamedTuple):
    """A way to go on that may be worth trying: these mentions as this kind of move."""

    at_best: float
    path: Path
    span: Span
    name: str
    stage: Stage


def readings(text: Sequence[Mention], verbs: Mapping[str, Verb], start: Stage) -> list[Path]:
    """List the best readings that differ in outcome, the best first. Raises `TooMuchWork`."""
    kept = [[Path(start)]]
    for end in range(1, len(text) + 1):
        is_cut = end < len(text) and not text[end].gap
        paths: list[Path] = []
        leads: list[_Lead] = []
        for span in spans_to(text, end):
            for path in kept[end - len(span.mentions)]:
                leads += _leads(span, verbs, path)
                if len(span.clauses) == 1:
                    paths += _without_a_choice(span, verbs, path, is_cut=is_cut)
        best = max((path.score for path in paths), default=0)
        for lead in sorted(leads, key=lambda lead: -lead.at_best):
            if lead.at_best < best - _FURTHEST_BEHIND:
                break
            paths += (found := list(_follow(lead, verbs[lead.name])))
            best = max([best, *(path.score for path in found)])
        cut = _CUT if is_cut else _SOFT_CUT * (end < len(text) and text[end].gap < COMMA)
        paths = [path._replace(score=path.score - cut) for path in paths]
        kept.append(_best(paths, with_context=end < len(text)))
    return kept[-1]


def _best(paths: list[Path], *, with_context: bool) -> list[Path]:
    kept: dict[Hashable, Path] = {}
    paths.sort(key=lambda path: (-path.score, len(path.unsure)))
    for path in paths:
        if len(kept) == _MOST_KEPT or path.score < paths[0].score - _FURTHEST_BEHIND:
            break
        kept.setdefault((path.outcome, with_context and path.context), path)
    return list(kept.values())


def _without_a_choice(
    span: Span, verbs: Mapping[str, Verb], path: Path, *, is_cut: bool
) -> Iterator[Path]:
    """Go on by reading the rest of a clause as no move, or as the command `auto`."""
    clause, is_over = span.clauses[0], path.stage.is_over or path.ends_with_auto
    if span.terms - {common.ALL} == {AUTO} and not is_over:
        score = path.score + _COMMAND - clause.against
        used = path.used | {span.sentence}
        is_unsure = not span.mentions[0].gap or any(each.is_unsure for each in span.mentions)
        unsure = path.unsure | {span.sentence} if is_unsure else path.unsure
        yield path._replace(score=score, used=used, unsure=unsure, ends_with_auto=True)
    if is_cut and len(span.mentions) < LONGEST_SPAN:  # A longer clause is passed over in parts.
        return
    terms = span.terms - {DONE} if is_over else span.terms
    is_address = all(map(is_player, terms))
    has_verb = any(verb.cues.get(term, 0) >= 2 for verb in verbs.values() for term in terms)
    if is_address or (common.KEEP in clause.hints and not has_verb):
        yield path._replace(score=path.score + _COMMAND * (terms != span.terms))
    else:
        yield path._replace(
            unsure=path.unsure | {span.sentence},
            passed_over=(*path.passed_over, (span, path.stage)),
        )


def _leads(span: Span, verbs: Mapping[str, Verb], path: Path) -> Iterator[_Lead]:
    if path.ends_with_auto:
        return
    for stage, cost in [*_with_implied(path.stage, verbs), *_before_implied(path.stage, verbs)]:
        stage.budget.spend(len(verbs))
        for name, verb in verbs.items():
            is_too_late = stage in path.stage.earlier
            lacks_cue = verb.needs_cue and verb.cues.keys().isdisjoint(span.terms | span.hints)
            if lacks_cue or (is_too_late and verb.is_implied) or not stage.choices(name):
                continue
            if (most := at_best(span, name, verb, stage) - cost) > 0:
                before = path._replace(score=path.score - cost)
                yield _Lead(path.score + most, before, span, name, stage)


def _follow(lead: _Lead, verb: Verb) -> Iterator[Path]:
    _at_best, path, span, name, stage = lead
    sentences = {clause.sentence for clause in span.clauses}
    told_too_soon = path.stage.moves[len(stage.moves) :]
    for run in runs(span, name, verb, stage, path.context):
        stage.budget.spend(2 * len(span.mentions))
        score, is_sure = fit(span, name, verb, run, path.context)
        if score > 0:
            with suppress(IllegalMove):
                yield Path(
                    run.stage.after(told_too_soon),
                    path.score + score,
                    _context_after(span, name, verb, run, path.context),
                    path.used | sentences,
                    path.unsure if is_sure and not told_too_soon else path.unsure | sentences,
                    path.passed_over,
                )


def _with_implied(stage: Stage, verbs: Mapping[str, Verb]) -> Iterator[tuple[Stage, float]]:
    """The stage, and those after a move that may go unsaid, each with its cost."""
    yield stage, 0
    for name, verb in verbs.items():
        for choice in stage.choices(name) if verb.is_implied else ():
            yield stage.after(choice.moves), _IMPLIED + choice.cost


def _before_implied(stage: Stage, verbs: Mapping[str, Verb]) -> Iterator[tuple[Stage, float]]:
    """The stage before a move that closed a part of the turn, for what is told too late."""
    for earlier, move in zip(stage.earlier, stage.moves, strict=True):
        if move.verb in verbs and verbs[move.verb].is_implied and not move.details:
            yield earlier, _OUT_OF_ORDER


def _context_after(span: Span, name: str, verb: Verb, run: Run, before: Context) -> Context:
    last = next(member[-1] for member in reversed(run.members) if member)
    parts = (
        dict(before.parts) | dict(zip(verb.roles, last.parts, strict=True)) | {**last.introduces}
    )
    return Context(name, span.clauses[-1].sentence, tuple(sorted(parts.items())))


def nearest(
    text: Sequence[Mention], verbs: Mapping[str, Verb], start: Stage
) -> list[tuple[str, ...]]:
    """List the single moves that have most in common with the text."""
    said = {term for mention in text for term in mention.terms}
    points = {}
    for stage, _cost in _with_implied(start, verbs):
        for name, verb in verbs.items():
            cues = sum(max(verb.cues.get(term, 0), 0) for term in sorted(said))
            for choice in stage.choices(name):
                shared = 2 * len(said & set(choice.parts)) + len(said & choice.details.keys()) / 2
                if choice.moves and cues + shared > 0:
                    points[tuple(map(str, (*stage.moves, *choice.moves)))] = cues + shared
    least = max(points.values(), default=0) - _AS_NEAR
    return sorted((each for each in points if points[each] > least), key=lambda each: -points[each])
