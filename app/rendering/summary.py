"""What happened since a reader last moved, in a few lines."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from app.engine.entries import PLAYED_BY_OTHERS
from app.engine.events import GAME_OVER, LAST_ROUND, SeenEvent, SeenLogEvent, SeenTurn
from app.engine.phrase import Phrase, _, ngettext
from app.engine.turns import Seat
from app.language import Voice
from app.rendering.story import explained, sentence
from app.service.log_events import ROUND_LIMIT, TAKE_BACK_ASKED, TIMEOUT
from app.service.rulings.on_seating import REPLACED
from app.service.visitor_view import VisitorView

_MOST_ASIDES = 3
_MOST_SENTENCES = 2
_TOLD_ELSEWHERE = (ROUND_LIMIT, TAKE_BACK_ASKED)


class TurnLine(NamedTuple):
    seat: Seat
    name: str
    gain: int | None
    """On a seat's last line, in a game with scores. The reader saw their own score change."""
    deeds: str


class Summary(NamedTuple):
    to_reader: list[Phrase]
    turns: list[TurnLine]
    asides: list[Phrase]
    """Rulings, absences and time-outs."""
    can_be_watched: bool

    def __bool__(self) -> bool:
        return bool(self.to_reader or self.turns or self.asides)


def summary_of(seen: VisitorView, voice: Voice) -> Summary:
    seat_view = seen.seat_view
    first, finished, turns = (
        seat_view.first_unseen_turn,
        seat_view.turns.finished,
        seat_view.seen_turns,
    )
    unseen = [event for turn in turns[first:] for event in turn.events]
    parts = [part for turn in turns[first:finished] for part in turn.parts()]
    lasts = {part.seat: place for place, part in enumerate(parts) if seat_view.has_scores}
    gains = {place: seat_view.gain(seat) for seat, place in lasts.items()}
    (to_reader, told), meanwhile = _done_to_reader(seen, unseen), []
    lines = [_line(seen, voice, part, gains.get(place), told) for place, part in enumerate(parts)]
    if first and (own := turns[first - 1]).seat == seat_view.seat:
        # The reader's own turn is news until a person has moved, or if someone else played it.
        taken_over = [event for event in own.events if event.kind in PLAYED_BY_OTHERS][-1:]
        to_reader = [*(explained(seen, event) for event in taken_over), *to_reader]
        if taken_over or all(line.seat in seen.levels for line in lines):
            lines.insert(0, _line(seen, voice, own, None, []))
        # Their last mail went out before these.
        meanwhile = [event for event in own.events if event.seat != seat_view.seat]
    asides = _asides(seen, meanwhile + unseen)
    lines = [line for line in lines if line.deeds or line.gain]
    return Summary(to_reader, lines, asides, can_be_watched=first < finished)


def is_first_turn(seen: VisitorView) -> bool:
    """Whether the reader is on turn and has yet to finish a turn of their own in this game."""
    seat_view = seen.seat_view
    if not seat_view.on_turn:
        return False
    seated = [each for each in seat_view.log_events if each.kind == REPLACED]
    since = max((each.entry for each in seated if each.seat == seat_view.seat), default=-1)
    return not any(
        part.seat == seat_view.seat and following.entry > since and not part.facts_of(TIMEOUT)
        for turn, following in pairwise(seat_view.seen_turns)
        for part in turn.parts()
    )


def _line(
    seen: VisitorView, voice: Voice, turn: SeenTurn, gain: int | None, told: list[SeenEvent]
) -> TurnLine:
    name = seen.names_at(turn.events[-1].entry if turn.events else turn.entry)[turn.seat]
    clauses = seen.seat_view.rules.summarise_turn(turn, seen.seat_view.seat)
    if clauses is not None:
        return TurnLine(turn.seat, name, gain, f"{', '.join(map(voice.say, clauses))}.")
    plays = [each for each in _plays(turn.events) if each not in told]
    quoted = [voice.say(sentence(seen, event)) for event in plays[-_MOST_SENTENCES:]]
    deeds = _after_name(name, quoted, voice) if quoted else ""
    if more := len(plays) - len(quoted):
        deeds += " " + voice.say(_("({n} more in the log)", n=more))
    return TurnLine(turn.seat, name, gain, deeds)


def _after_name(name: str, sentences: list[str], voice: Voice) -> str:
    """Word sentences to follow a name. From the first that is about another, they stay whole."""
    own = list(takewhile(lambda each: each.startswith(f"{name} "), sentences))
    clauses = [each.removeprefix(f"{name} ").removesuffix(".") for each in own]
    opening = "; ".join(clauses) or voice.say(_("had a turn"))
    return " ".join([f"{opening}.", *sentences[len(own) :]])


def _done_to_reader(
    seen: VisitorView, unseen: list[SeenEvent]
) -> tuple[list[Phrase], list[SeenEvent]]:
    """What the others did to the reader, and the events that this quotes."""
    seat_view = seen.seat_view
    if seat_view.seat is None:
        return [], []
    if seat_view.seat in seat_view.turns.seats_in(seat_view.turns.finished):
        unseen = [event for event in unseen if event.entry <= seat_view.this_turn.entry]
    told = seat_view.rules.summarise_for(seat_view.seat, unseen, seen.names)
    if told is not None:
        return list(told), []
    turns, touching = seat_view.seen_turns[seat_view.first_unseen_turn :], []
    for turn in turns:
        if turn.seat:
            touching += [e for e in turn.events if seat_view.seat in (e.seat, *e.facts.values())]
        else:  # Played at once. Each seat has a line, which leaves what concerns all.
            touching += [e for e in turn.events if e.seat is None and e.entry > turns[0].entry]
    quoted = _plays([e for e in touching if e in unseen])[-_MOST_SENTENCES:]
    return [sentence(seen, event) for event in quoted], quoted


def _plays(events: list[SeenEvent]) -> list[SeenEvent]:
    plays = [event for event in events if not isinstance(event, SeenLogEvent)]
    return [event for event in plays if event.kind not in (LAST_ROUND, GAME_OVER)]


def _asides(seen: VisitorView, unseen: list[SeenEvent]) -> list[Phrase]:
    asides = [
        each
        for each in unseen
        if isinstance(each, SeenLogEvent) and each.kind not in _TOLD_ELSEWHERE
    ]
    told = [explained(seen, aside) for aside in asides[-_MOST_ASIDES:]]
    if more := len(asides) - len(told):
        told.append(ngettext("The log has {n} more notice.", "The log has {n} more notices.", more))
    return told
