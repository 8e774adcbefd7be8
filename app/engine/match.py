"""A game as its log has made it. Replay is a fold of `Match.append` over the entries."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine.entries import Entry, LogEvent, NoteKind, Played
from app.engine.events import LAST_ROUND, Event, SeenEvent
from app.engine.moves import UNDO, Move
from app.engine.phrase import _
from app.engine.position import Position, Setup, opening
from app.engine.refusals import IllegalMove, Refusal
from app.engine.rules import AnyRules
from app.engine.turns import Seat, Turns


class EntryEvents(NamedTuple):
    entry: int
    events: tuple[Event, ...]


class DraftMove(NamedTuple):
    position: Position
    told: EntryEvents


class Frame(NamedTuple):
    entry: int
    """The number of the move that led here; 0 for the opening."""
    position: Position


class Match(NamedTuple):
    sealed: Position
    """What everyone may see: the position after the last move that cannot be undone."""
    history: tuple[EntryEvents, ...]
    draft: tuple[DraftMove, ...] = ()
    """The moves since then, which only their player sees."""
    length: int = 0
    public_length: int = 0
    last_played: int = 0
    """The number of the last move or undo. A request from before it is stale."""
    last_sealed: int = 0
    """The number of the last move that sealed."""
    turn_began: int = 0
    """The number of the move that passed the turn."""
    recent: tuple[Frame, ...] = ()
    """The sealed positions of this turn and of each seat's last, so that news needs no replay."""

    @classmethod
    def start(cls, setup: Setup) -> "Match":
        position, events, _seals = opening(setup)
        return cls(position, (EntryEvents(0, events),), recent=(Frame(0, position),))

    @property
    def position(self) -> Position:
        return self.draft[-1].position if self.draft else self.sealed

    @property
    def rules(self) -> AnyRules:
        return self.sealed.rules

    @property
    def turns(self) -> Turns:
        return self.sealed.turns

    def append(self, entry: Entry) -> "Match":
        """The match after one more entry. Raises a `Refusal` if the entry cannot follow."""
        if self.turns.over:
            raise IllegalMove(_("The game is over."))
        if isinstance(entry, LogEvent):
            return self._note(entry)
        if entry.seat != self.turns.to_move:
            raise IllegalMove(_("It is seat {seat}’s turn.", seat=self.turns.to_move))
        return self._undo() if entry.move == UNDO else self._play(self.rules.read_move(entry.move))

    def position_for(self, viewer: Seat | None) -> Position:
        return self.position if viewer == self.turns.to_move else self.sealed

    def version_for(self, viewer: Seat | None) -> int:
        """How many entries the viewer may know of."""
        return self.length if viewer == self.turns.to_move else self.public_length

    def events_for(self, viewer: Seat | None) -> list[SeenEvent]:
        drafted = [move.told for move in self.draft] if viewer == self.turns.to_move else []
        cards_open = self.turns.over
        return [
            event.seen_by(viewer, told.entry, cards_open=cards_open)
            for told in sorted([*self.history, *drafted], key=lambda told: told.entry)
            for event in told.events
        ]

    def stands(self, entry: int) -> bool:
        """Whether the move with this number is part of the game, and has not been undone."""
        return any(told.entry == entry for told in (*self.history, *(m.told for m in self.draft)))

    def _play(self, move: Move) -> "Match":
        number = self.length + 1
        position, events, seals = self.position.play(move)
        draft = (*self.draft, DraftMove(position, EntryEvents(number, events)))
        if not seals:
            return self._replace(draft=draft, length=number, last_played=number)
        history = self.history + tuple(move.told for move in draft)
        began = self.turn_began if position.turns.finished == self.turns.finished else number
        recent = self.recent + tuple(Frame(told.entry, reached) for reached, told in draft)
        if began == number:
            oldest = position.turns.finished - len(position.turns.seats)
            recent = tuple(frame for frame in recent if frame.position.turns.finished >= oldest)
        return Match(position, history, (), number, number, number, number, began, recent)

    def _undo(self) -> "Match":
        if not self.draft:
            raise IllegalMove(
                _(
                    "There is no move to take back: a move stands once a card has been drawn "
                    "or turned up, or the turn has passed."
                )
            )
        number = self.length + 1
        return self._replace(draft=self.draft[:-1], length=number, last_played=number)

    def _note(self, note: LogEvent) -> "Match":
        if note.seat is not None and note.seat not in self.turns.seats:
            raise IllegalMove(_("There is no seat {seat}.", seat=note.seat))
        turns, events = _turns_after(self.turns, note), [Event(note.kind, note.seat, note.facts)]
        if turns.last_round and not self.turns.last_round:
            events.append(Event(LAST_ROUND, None, {}))
        return self._replace(
            sealed=self.sealed._replace(turns=turns),
            draft=tuple(
                DraftMove(drafted._replace(turns=_turns_after(drafted.turns, note)), told)
                for drafted, told in self.draft
            ),
            history=(*self.history, EntryEvents(self.length + 1, tuple(events))),
            length=self.length + 1,
            public_length=self.public_length + 1,
        )


def _turns_after(turns: Turns, note: LogEvent) -> Turns:
    match note.kind:
        case NoteKind.DEADLINE | NoteKind.LAST_ROUND_CALLED:
            return turns._replace(last_round=True)
        case NoteKind.RESIGNED:
            if note.seat is None:
                raise IllegalMove(_("A resignation needs a seat."))
            return turns._replace(resigned=tuple(sorted({*turns.resigned, note.seat})))
        case NoteKind.ROUND_LIMIT:
            rounds = note.facts.get("rounds")
            if type(rounds) is not int or rounds < 1:
                raise IllegalMove(_("The number of rounds must be a whole number from 1 up."))
            turns = turns._replace(round_limit=rounds)
            return turns._replace(last_round=turns.last_round or turns.is_at_round_limit)
    return turns


class BadEntry(Refusal):
    """A log that does not replay. The reason may name a hidden card; `number` does not."""

    def __init__(self, number: int, entry: Entry, refusal: Refusal) -> None:
        text = f"{entry.seat}: {entry.move[:60]}" if isinstance(entry, Played) else str(entry.kind)
        super().__init__(
            _("Entry {number} ({entry}): {why}", number=number, entry=text, why=refusal.reason)
        )
        self.number = number


def replay(match: Match, entries: Iterable[Entry]) -> Match:
    """Append each entry in turn. Raises `BadEntry` for the first that cannot follow."""
    for entry in entries:
        try:
            match = match.append(entry)
        except Refusal as refusal:
            raise BadEntry(match.length + 1, entry, refusal) from None
    return match
