"""What happened since a reader last moved, in a few lines."""

from typing import NamedTuple

from app.engine.entries import NOTE_KINDS, NoteKind
from app.engine.events import GAME_OVER, LAST_ROUND, SeenEvent, SeenTurn
from app.engine.phrase import Phrase, ngettext
from app.engine.turns import Seat
from app.language import Voice
from app.rendering.story import explained, sentence
from app.service.table.scenes import Scene

_MOST_NOTES = 3
_MOST_SENTENCES = 2
_PLAYED_BY_OTHERS = (NoteKind.TIMEOUT, NoteKind.MOVE_ENTERED)
_TOLD_NOTES = NOTE_KINDS - {NoteKind.ROUND_LIMIT}
_NO_PLAY = (*NOTE_KINDS, LAST_ROUND, GAME_OVER)


class TurnLine(NamedTuple):
    seat: Seat
    name: str
    gain: int | None
    """None for the reader, who saw their own score change."""
    deeds: str


class Summary(NamedTuple):
    to_reader: list[Phrase]
    turns: list[TurnLine]
    notes: list[Phrase]
    """Rulings, absences and time-outs."""
    can_be_watched: bool

    def __bool__(self) -> bool:
        return bool(self.to_reader or self.turns or self.notes)


def summary_of(scene: Scene, voice: Voice) -> Summary:
    sight = scene.sight
    first, finished, turns = sight.first_unseen_turn, sight.turns.finished, sight.seen_turns
    unseen = [event for turn in turns[first:] for event in turn.events]
    lines = [_line(scene, voice, turn, sight.gain(turn.seat)) for turn in turns[first:finished]]
    to_reader, meanwhile = _done_to_reader(scene, unseen), []
    if first and (own := turns[first - 1]).seat == sight.seat:
        # The reader's own turn is news until a person has moved, or if someone else played it.
        taken_over = [event for event in own.events if event.kind in _PLAYED_BY_OTHERS][-1:]
        to_reader = [*(explained(scene, event) for event in taken_over), *to_reader]
        if taken_over or all(line.seat in scene.levels for line in lines):
            lines.insert(0, _line(scene, voice, own, None))
        # Their last mail went out before these.
        meanwhile = [event for event in own.events if event.seat != sight.seat]
    notes = _notes(scene, meanwhile + unseen)
    return Summary(to_reader, lines, notes, can_be_watched=first < finished)


def is_first_turn(scene: Scene) -> bool:
    """Whether the reader is on turn and has yet to finish a turn of their own in this game."""
    sight = scene.sight
    if not sight.on_turn:
        return False
    seated = [each for each in sight.events if each.kind == NoteKind.REPLACED]
    since = max((each.entry for each in seated if each.seat == sight.seat), default=-1)
    return not any(
        turn.seat == sight.seat and following.entry > since and not turn.facts_of(NoteKind.TIMEOUT)
        for turn, following in zip(sight.seen_turns, sight.seen_turns[1:], strict=False)
    )


def _line(scene: Scene, voice: Voice, turn: SeenTurn, gain: int | None) -> TurnLine:
    name = scene.names_at(turn.events[-1].entry if turn.events else turn.entry)[turn.seat]
    clauses = scene.sight.rules.summarise_turn(turn, scene.sight.seat)
    if clauses is not None:
        return TurnLine(turn.seat, name, gain, f"{', '.join(map(voice.say, clauses))}.")
    told = [voice.say(sentence(scene, event)) for event in _last_plays(turn.events)]
    deeds = [each.removeprefix(f"{name} ").removesuffix(".") for each in told]
    return TurnLine(turn.seat, name, gain, f"{'; '.join(deeds)}." if deeds else "")


def _done_to_reader(scene: Scene, unseen: list[SeenEvent]) -> list[Phrase]:
    sight = scene.sight
    if sight.seat is None:
        return []
    if sight.seat == sight.turns.to_move:
        unseen = [event for event in unseen if event.entry <= sight.this_turn.entry]
    told = sight.rules.summarise_for(sight.seat, unseen, scene.names)
    if told is not None:
        return list(told)
    touching = [event for event in unseen if sight.seat in (event.seat, *event.facts.values())]
    return [sentence(scene, event) for event in _last_plays(touching)]


def _last_plays(events: list[SeenEvent]) -> list[SeenEvent]:
    return [event for event in events if event.kind not in _NO_PLAY][-_MOST_SENTENCES:]


def _notes(scene: Scene, unseen: list[SeenEvent]) -> list[Phrase]:
    notes = [each for each in unseen if each.kind in _TOLD_NOTES]
    told = [explained(scene, note) for note in notes[-_MOST_NOTES:]]
    if more := len(notes) - len(told):
        told.append(ngettext("The log has {n} more notice.", "The log has {n} more notices.", more))
    return told
