"""Reading a turn from sentences: as the game's notation if they are that, and else as words."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from app.engine.moves import AUTO, UNDO
from app.engine.phrase import Phrase
from app.engine.refusals import IllegalMove
from app.engine.rules import AnyRules
from app.engine.seat_view import SeatView
from app.engine.turns import Seat
from app.engine.vocabulary import Vocabulary
from app.reading import common_words as common
from app.reading.doubts import corrects_itself
from app.reading.lexicon import ACTION
from app.reading.mentions import Mention, mentions_in
from app.reading.notation import as_notation, objection
from app.reading.search import Path, nearest, readings
from app.reading.sentences import Sentence
from app.reading.stage import Budget, Stage, TooMuchWork

Moves = tuple[str, ...]

MOST_OPTIONS = 4
_MOST_MENTIONS = 150
# How far the best reading must be ahead of the next to be proposed, and to be played.
_TO_PROPOSE, _TO_PLAY, _TO_PLAY_OVER_A_WORSE_FIT = 0.2, 1.0, 0.5
_MOST_BLAMED = 3


class Reading(NamedTuple):
    moves: Moves = ()
    """The likely reading, if there is one."""
    is_sure: bool = False
    """Whether everything was understood, and no other reading fits."""
    unclear: Sequence[Sentence] = ()
    """The sentences that were not wholly understood."""
    unused: Sequence[Sentence] = ()
    """Those of them that gave no move."""
    options: Sequence[Moves] = ()
    """With no likely reading, the nearest moves that can be played."""
    refusal: Phrase | None = None
    """The rule that forbids what the words seem to ask."""
    leaves_out: bool = False
    """Whether the likely reading passes over words of the game."""
    notation: Moves = ()
    """The moves as typed, if the text is nothing but notation."""
    used: frozenset[str] = frozenset()
    """The text of each sentence that gave a move."""


def notation_in(sentences: Sequence[Sentence], rules: AnyRules) -> Reading:
    """Read the sentences that are exact notation, whatever the position."""
    moves: list[str] = []
    others = []
    for sentence in sentences:
        if found := _as_notation(sentence, rules):
            moves += found
        elif sentence.terms or not sentence.is_plain:
            others.append(sentence)
    typed = tuple(moves)
    return Reading(typed, bool(typed) and not others, others, others, notation=typed * (not others))


def read_turn(
    sentences: Sequence[Sentence], seat_view: SeatView, seat: Seat, first: Moves = ()
) -> Reading:
    """Read a seat's moves from no more than the view shows, after the moves `first`."""
    rules, exact = seat_view.rules, notation_in(sentences, seat_view.rules)
    if rules.vocabulary is None or seat not in seat_view.turns.awaited:
        if exact.moves:
            return exact._replace(moves=(*first, *exact.moves))
        why = objection(exact.unclear[0].text, rules) if exact.unclear else None
        return exact._replace(refusal=why)
    worded = [each for each in exact.unclear if each.terms or each.may_be_a_move]
    is_all_said = all(each.is_signature for each in worded)
    if is_all_said and (not exact.moves or UNDO in exact.moves):
        return exact
    typed = (*first, *exact.moves)
    try:
        refusal = None if UNDO in exact.moves else _refusal(seat_view, seat, typed)
        if is_all_said and refusal is None:
            return exact._replace(moves=typed)
        reading = _read_words(sentences, seat_view, seat, rules.vocabulary, first)
    except TooMuchWork:
        return Reading(unclear=exact.unclear or sentences, notation=exact.notation)
    except IllegalMove as refused:
        return Reading(unclear=sentences, refusal=refused.reason)
    if not is_all_said:
        # Beside words that give no move, notation means no more than it says.
        is_aside = reading.used and reading.used.isdisjoint(each.text for each in worded)
        stands = is_aside and exact.moves and refusal is None
        return reading._replace(moves=typed) if stands else reading
    # Notation that is refused may be completed, as with the feeding before "done", but not changed.
    is_completed = _is_within(exact.moves[:-1], reading.moves) and (
        exact.moves[-1] in reading.moves or _is_within(reading.moves, exact.moves)
    )
    if reading.is_sure and is_completed:
        return reading
    if reading.moves and not reading.leaves_out:
        why = None if is_completed else refusal
        return reading._replace(is_sure=False, refusal=why, notation=exact.notation)
    listed = [each for each in sentences if each.terms and _as_notation(each, rules)]
    return Reading(
        unclear=listed, options=reading.options, refusal=refusal, notation=exact.notation
    )


def may_be_remembered(sentence: Sentence, rules: AnyRules) -> bool:
    """Whether a sentence that was harmless once is so for good."""
    is_move = sentence.may_be_a_move or as_notation(sentence.text, rules)
    return not (is_move or sentence.is_second_thought)


def _as_notation(sentence: Sentence, rules: AnyRules) -> list[str]:
    # With a colon it is a heading, or the label of a link in our own mail.
    is_set_apart = sentence.is_signature or sentence.text.endswith(":")
    return [] if is_set_apart else as_notation(sentence.text, rules)


def _refusal(seat_view: SeatView, seat: Seat, moves: Moves) -> Phrase | None:
    """The rule that forbids one of the moves, as far as the view can tell."""
    try:
        _stage(seat_view.rules, seat_view.view, seat, moves)
    except IllegalMove as refused:
        return refused.reason
    return None


def _stage(rules: AnyRules, view: Any, seat: Seat, moves: Moves) -> Stage:
    assert rules.vocabulary
    played = moves[: moves.index(AUTO)] if AUTO in moves else moves
    return Stage(rules.vocabulary.rehearse(view, seat), Budget()).after(
        map(rules.read_move, played)
    )


def _read_words(
    sentences: Sequence[Sentence],
    seat_view: SeatView,
    seat: Seat,
    vocabulary: Vocabulary[Any],
    first: Moves,
) -> Reading:
    rules, read = seat_view.rules, [each for each in sentences if not each.is_signature]
    text = mentions_in([(each.text, each.words) for each in read])
    if len(text) > _MOST_MENTIONS or UNDO in first or AUTO in first:
        raise TooMuchWork
    undone: Moves = ()
    while text and text[0].terms == {UNDO} and seat_view.seat and not first:
        seat_view, text, undone = seat_view.undone(), text[1:], (*undone, UNDO)
    start = _stage(rules, seat_view.view, seat, first)
    best, *rivals = readings(text, vocabulary.verbs, start)
    used = frozenset(read[number].text for number in best.used)
    unsure = {read[number].text for number in best.unsure} | _told_too_late(read, text)
    unclear = [each for each in sentences if each.text in unsure or not each.is_plain]
    refusal = _blames_the_hand(best, seat_view, seat)
    if refusal or any(corrects_itself(each.words) for each in read):
        options = _options([], text, vocabulary, start, undone)
        return Reading(unclear=unclear, options=options, refusal=refusal)
    ties = [each for each in rivals if best.score - each.score < _TO_PROPOSE and each.moves]
    if ties or not (best.moves or undone):
        options = _options([best, *ties] if ties else [], text, vocabulary, start, undone)
        return Reading(unclear=unclear or [read[n] for n in sorted(best.used)], options=options)
    is_ahead = all(
        best.score - each.score >= (_TO_PLAY_OVER_A_WORSE_FIT if each.unsure else _TO_PLAY)
        for each in rivals
    )
    unused = [each for each in unclear if each.text not in used]
    moves, is_sure = (*undone, *best.moves), is_ahead and not unclear
    if best.moves and not best.ends_with_auto and (end := best.stage.unsaid_end()):
        moves, is_sure = (*moves, *map(str, end.moves)), is_sure and not end.is_guess
    return Reading(moves, is_sure, unclear, unused, leaves_out=bool(best.passed_over), used=used)


def _told_too_late(sentences: Sequence[Sentence], text: Sequence[Mention]) -> set[str]:
    """The sentences that say "first" after another move: "draw, but first take the mole"."""
    later = [each for each in text[1:] if each.clause is not text[0].clause or ACTION in each.hints]
    within = [sentences[each.clause.sentence] for each in later if common.FIRST in each.hints]
    following = [each for each in sentences if each.terms][1:]
    return {each.text for each in [*within, *following] if common.FIRST in each.hints}


def _blames_the_hand(best: Path, seat_view: SeatView, seat: Seat) -> Phrase | None:
    """Why some words cannot be played, if they would be a plain move with other cards in hand."""
    rules = seat_view.rules
    assert rules.vocabulary
    for span, stage in best.passed_over[:_MOST_BLAMED] if seat_view.seat else ():
        if span.against or stage.describes(span.terms, rules.vocabulary.verbs):
            continue
        with suppress(TooMuchWork, IllegalMove):
            rehearsal = rules.vocabulary.rehearse(seat_view.view_without_cards, seat)
            with_any_hand = Stage(rehearsal, stage.budget).after(stage.moves)
            other = readings(span.mentions, rules.vocabulary.verbs, with_any_hand)[0]
            if not other.unsure and (refusal := _refusal(seat_view, seat, other.moves)):
                return refusal
    return None


def _options(
    ties: Iterable[Path],
    text: Sequence[Mention],
    vocabulary: Vocabulary[Any],
    start: Stage,
    undone: Moves,
) -> list[Moves]:
    found = [path.moves for path in ties if path.moves] or nearest(text, vocabulary.verbs, start)
    return [(*undone, *moves) for moves in found[:MOST_OPTIONS]]


def _is_within(some: Moves, all_moves: Moves) -> bool:
    rest = iter(all_moves)
    return all(move in rest for move in some)
