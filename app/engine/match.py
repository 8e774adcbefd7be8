"""A game as its log has made it. Replay is a fold of `Match.append` over the entries."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from types import MappingProxyType
from typing import NamedTuple

from app.engine import entries
from app.engine.entries import Entry, LogEvent, Played
from app.engine.events import LAST_ROUND, TURN, Event, SeenEvent
from app.engine.log_effects import is_ended_by_resigning, turns_after, without_resigned
from app.engine.moves import UNDO, Move
from app.engine.past import EntryEvents, Frame, Rewound, last_round_of, split_at
from app.engine.phrase import _
from app.engine.position import Position, Setup, opening, turn_event
from app.engine.refusals import IllegalMove, Refusal
from app.engine.rules import AnyRules
from app.engine.turns import Seat, Turns


class DraftMove(NamedTuple):
    move: Move
    position: Position
    told: EntryEvents


class Draft(NamedTuple):
    """One seat's moves since the last seal. Only that seat sees them, and it can undo them."""

    moves: tuple[DraftMove, ...] = ()
    length: int = 0
    """How many entries it took, with undone moves and their undos."""
    version: int = 0
    """The seat's version after the last of those entries."""


class Match(NamedTuple):
    """A game after some number of entries: what is public, and each seat's draft."""

    sealed: Position
    """What everyone may see: the position after the last move that cannot be undone."""
    history: tuple[EntryEvents, ...]
    drafts: Mapping[Seat, Draft] = MappingProxyType({})
    length: int = 0
    last_sealed: int = 0
    """The number of the last move that sealed."""
    turn_began: int = 0
    """The number of the move that passed the turn, or of the rewind that gave it back."""
    recent: tuple[Frame, ...] = ()
    """The sealed positions of this turn and of each seat's last, so that news needs no replay."""
    turn_starts: tuple[Frame, ...] = ()
    """The position with which each turn began, to rewind to. A game that is over keeps none."""
    rewinds: tuple[Rewound, ...] = ()
    turn_entries: tuple[int, ...] = ()
    """The number of the entry with which each turn began. They divide the history."""
    undos: Mapping[Seat, int] = MappingProxyType({})
    """How many moves each seat has undone, also in its hidden draft."""

    @classmethod
    def start(cls, setup: Setup) -> "Match":
        position, events, _seals = opening(setup)
        frames = (Frame(0, position),)
        history = (EntryEvents(0, events),)
        return cls(position, history, recent=frames, turn_starts=frames, turn_entries=(0,))

    @property
    def position(self) -> Position:
        """The position of the first awaited seat."""
        return self.position_for(self.turns.to_move)

    @property
    def rules(self) -> AnyRules:
        return self.sealed.rules

    @property
    def turns(self) -> Turns:
        return self.sealed.turns

    @property
    def last_rewind(self) -> int:
        """The number of the last entry that rewound the game, or 0."""
        return self.rewinds[-1].entry if self.rewinds else 0

    def append(self, entry: Entry) -> "Match":
        """The match after one more entry. Raises a `Refusal` if the entry cannot follow."""
        sealed = self.sealed
        turns = sealed.turns
        if turns.over:
            raise IllegalMove(_("The game is over."))
        if isinstance(entry, LogEvent):
            return self._log(entry)
        (seat, text), playing = entry, turns.seats_in(turns.finished)
        if not playing:
            raise IllegalMove(_("The game waits for the game master."))
        if seat not in playing:
            raise IllegalMove(_("It is seat {seat}’s turn.", seat=turns.to_move))
        if text == UNDO:
            return self._undo(seat)
        if seat in turns.handed_in:
            raise IllegalMove(_("Your turn is over."))
        move = sealed.rules.read_move(text)
        return self._play_apart(seat, move) if len(playing) > 1 else self._play(seat, move)

    def after_next_seal(self, log: Sequence[Entry], start: int) -> "Match | None":
        """Append entries from `start` until one seals, without a match for each in between.

        Returns None unless they are legal moves of the only awaited seat, which has no draft yet.
        """
        position = self.sealed
        turns = position.turns
        if self.drafts or turns.over or len(awaited := turns.seats_in(turns.finished)) != 1:
            return None
        frames, told, read_move = [], [], position.rules.read_move
        for number, index in enumerate(range(start, len(log)), self.length + 1):
            entry = log[index]
            if isinstance(entry, LogEvent) or entry.seat != awaited[0] or entry.move == UNDO:
                break
            try:
                position, events, seals = position.play(read_move(entry.move), entry.seat)
            except Refusal:
                break
            frames.append(Frame(number, position))
            told.append(EntryEvents(number, events))
            if seals:
                return self._seal(frames, told)
        return None

    def after_undone(self, seat: Seat, count: int) -> "Match":
        """The match after the seat has played that many moves, and undone them all."""
        draft, added = self.draft_of(seat), 2 * count
        draft = Draft(draft.moves, draft.length + added, self.version_for(seat) + added)
        undos = {**self.undos, seat: self.undos.get(seat, 0) + count}
        drafts = {**self.drafts, seat: draft}
        return self._replace(drafts=drafts, length=self.length + added, undos=undos)

    def draft_of(self, seat: Seat | None) -> Draft:
        return self.drafts.get(seat or "", _NO_DRAFT)

    def position_for(self, viewer: Seat | None) -> Position:
        moves = self.draft_of(viewer).moves
        position = moves[-1].position if moves else self.sealed
        # Who has handed in is noted once, and not in each of up to 26 drafts.
        if position.turns.handed_in != self.sealed.turns.handed_in:
            return position._replace(turns=self.sealed.turns)
        return position

    def version_for(self, viewer: Seat | None) -> int:
        """How many entries the viewer may know of: all but those in other seats' drafts."""
        version = self.length
        for seat, draft in self.drafts.items():
            if seat != viewer:
                version -= draft.length
        return version

    def fresh_from(self, seat: Seat) -> int:
        """The seat's version when its position last changed. An older request is stale."""
        return self.draft_of(seat).version or self.last_sealed

    def has_begun(self, seat: Seat) -> bool:
        """Whether an awaited seat has made any move in this turn, even one that it undid."""
        return seat in self.drafts or self.last_sealed != self.turn_began

    def waits_from(self, seat: Seat) -> int:
        """The seat's version when its wait for its next turn began. An older plan is stale."""
        if seat in self.turns.handed_in:
            return self.fresh_from(seat)
        if self.turns.over:
            return self.last_sealed
        if (last := self.turns.last_turn_of(seat)) is None:
            return self.last_rewind
        # It began somewhere in a turn that was played at once, when the seat handed in.
        waited_in = last if len(self.turns.seats_in(last)) > 1 else last + 1
        return max(self.turn_starts[waited_in].entry, self.last_rewind)

    def told_since(self, turn: int) -> list[Event | LogEvent]:
        """All that has happened since that turn began."""
        began = self.turn_starts[turn].entry
        return [event for told in self.history if told.entry > began for event in told.events]

    def events_for(
        self, viewer: Seat | None, first: int = 0, last: int | None = None, *, closed: bool = False
    ) -> list[SeenEvent]:
        """The events of all entries, or of those from `first` to `last`.

        With `closed`, the end of the game opens no card in them.
        """
        cards_open = self.turns.over and not closed
        return [
            event.seen_by(viewer, told.entry, cards_open=cards_open)
            for told in self.told_between(viewer, first, self.length if last is None else last)
            for event in told.events
        ]

    def told_between(self, viewer: Seat | None, first: int, last: int) -> list[EntryEvents]:
        """The entries from `first` to `last` that stand and that the viewer may see, in order."""
        # The history is out of order only within a turn, so it can be searched for a turn's bounds.
        history, bounds = self.history, self.turn_entries
        before, after = bisect_left(bounds, first), bisect_left(bounds, last)
        start = bisect_right(history, bounds[before - 1], key=_ENTRY) if before else 0
        end = bisect_right(history, bounds[after], key=_ENTRY) if after < len(bounds) else None
        near = [*history[start:end], *(move.told for move in self.draft_of(viewer).moves)]
        return sorted([told for told in near if first <= told.entry <= last], key=_ENTRY)

    def entries_of_turn(self, turn: int) -> tuple[int, int]:
        """The entry with which a turn began, and the one with which it ended or else the latest."""
        first, *following = self.turn_entries[turn : turn + 2]
        return first, following[0] if following else self.length

    def events_by_version(self, viewer: Seat | None) -> list[tuple[int, SeenEvent]]:
        """List the viewer's events in the order in which they became known to the viewer.

        Each comes with a number above every version that the viewer had without it, and keeps
        that number. Mostly it is the entry's own, which could however count hidden moves.
        """
        numbered, floor = [], 0
        for told in self.history:  # In the order of becoming public.
            if (version := told.version_for(viewer)) < told.entry:
                floor = version + 1  # For the moves that were hidden meanwhile.
            numbered.append((version if version < told.entry else max(version, floor), told))
        drafted = [move.told for move in self.draft_of(viewer).moves]
        numbered += [(told.version_for(viewer), told) for told in drafted]
        return [
            (version, event.seen_by(viewer, told.entry, cards_open=self.turns.over))
            for version, told in sorted(numbered, key=lambda pair: pair[0])
            for event in told.events
        ]

    def stands(self, seat: Seat, entry: int) -> bool:
        """Whether the seat's move with this number is part of the game, and was not undone."""
        return bool(self.told_between(seat, entry, entry))

    def undos_of(self, seat: Seat, viewer: Seat | None) -> int:
        """How many moves the seat has undone, as far as the viewer may know."""
        hidden = _NO_DRAFT if seat == viewer else self.draft_of(seat)
        return self.undos.get(seat, 0) - (hidden.length - len(hidden.moves)) // 2

    @property
    def rewound_entries(self) -> int:
        """How many entries were lost to rewinds. No move or undo changes it, so it is public."""
        standing = len(self.history) - 1 + sum(len(each.moves) for each in self.drafts.values())
        return self.length - standing - 2 * sum(self.undos.values())

    def digest(self) -> str:
        """The digest of every seat's draft, or else of the sealed position."""
        drafting = sorted(seat for seat, draft in self.drafts.items() if draft.moves)
        return "".join(self.position_for(seat).digest() for seat in drafting or [""])

    def _play(self, seat: Seat, move: Move) -> "Match":
        draft, number = self.drafts.get(seat, _NO_DRAFT), self.length + 1
        before = draft.moves[-1].position if draft.moves else self.sealed
        position, events, seals = before.play(move, seat)
        told = EntryEvents(number, events)
        if not seals:
            return self._with_draft(seat, draft, (*draft.moves, DraftMove(move, position, told)))
        frames, history = [], []
        for each in draft.moves:
            frames.append(Frame(each.told.entry, each.position))
            history.append(each.told)
        return self._seal([*frames, Frame(number, position)], [*history, told])

    def _play_apart(self, seat: Seat, move: Move) -> "Match":
        position, events, is_done = self.position_for(seat).play_apart(seat, move)
        draft, drafted = self.draft_of(seat), DraftMove(move, position, self._told_ahead(events))
        after = self._with_draft(seat, draft, (*draft.moves, drafted))
        return after._hand_in(seat) if is_done else after

    def _hand_in(self, seat: Seat) -> "Match":
        """End a seat's part of a simultaneous turn. The last to do so reveals all moves."""
        if self.turns.awaited != (seat,):
            return self._with_handed_in((*self.turns.handed_in, seat))
        moves = [(who, each) for who in self.turns.order for each in self.draft_of(who).moves]
        position, events, _seals = self.sealed.play_together((who, m.move) for who, m in moves)
        # Each move stands, but all are told with this last entry, when they became known.
        told = [EntryEvents(m.told.entry, ()) for _who, m in moves if m.told.entry != self.length]
        return self._seal([Frame(self.length, position)], [*told, EntryEvents(self.length, events)])

    def _seal(self, frames: list[Frame], told: list[EntryEvents]) -> "Match":
        number, position = frames[-1]
        began, recent = self.turn_began, self.recent + tuple(frames)
        starts, bounds = self.turn_starts, self.turn_entries
        if position.turns.finished != self.sealed.turns.finished:
            began, starts = number, () if position.turns.over else (*starts, frames[-1])
            recent = last_round_of(recent, position.turns)
            # A game can end with a turn's last move, or as the next turn starts.
            if starts or any(event.kind == TURN for event in told[-1].events):
                bounds = (*bounds, number)
        history = self.history + tuple(told)
        past = (recent, starts, self.rewinds, bounds, self.undos)
        return Match(position, history, {}, number, number, began, *past)

    def _rewind(self, event: LogEvent) -> "Match":
        """Go back to the start of an earlier turn. Log events stay, and so does what they did."""
        count, now, number = event.facts.get("turns"), self.turns, self.length + 1
        if self.rules.is_refereed:
            raise IllegalMove(_("In this game, no turn can be taken back."))
        if type(count) is not int or not 1 <= count <= now.finished:
            raise IllegalMove(_("Only turns that have been finished can be taken back."))
        starts = self.turn_starts[:-count]
        began, position = starts[-1]
        turns = now.at_start_of(now.finished - count)._replace(schedule=position.turns.schedule)
        turns = without_resigned(turns, self.rules)
        turns = turns._replace(last_round=position.turns.last_round or turns.is_at_round_limit)
        kept, undone = split_at(self.history, began)
        is_called = turns.last_round and not position.turns.last_round
        kept.append(EntryEvents(number, (event, _LAST_ROUND) if is_called else (event,)))
        frames = {each.entry: each for each in (*starts, *self.recent) if each.entry <= began}
        recent = last_round_of((frames[entry] for entry in sorted(frames)), turns)
        told = (EntryEvents(began, (turn_event(turns),)), *undone)
        rewinds = (*self.rewinds, Rewound(number, turns.finished, told))
        sealed = position._replace(turns=turns)
        past = (recent, starts, rewinds, self.turn_entries[:-count], self.undos)
        return Match(sealed, tuple(kept), {}, number, number, number, *past)

    def _undo(self, seat: Seat) -> "Match":
        draft = self.draft_of(seat)
        moves = draft.moves
        if not (moves or self.rules.has_cards):
            raise IllegalMove(
                _("There is no move to take back: all that you have played is final.")
            )
        if not moves:
            raise IllegalMove(
                _(
                    "There is no move to take back: a move stands once a card has been drawn "
                    "or turned up, or the turn has passed."
                )
            )
        undos = {**self.undos, seat: self.undos.get(seat, 0) + 1}
        undone = self._with_draft(seat, draft, moves[:-1])._replace(undos=undos)
        if seat not in self.turns.handed_in:
            return undone
        others = tuple(other for other in self.turns.handed_in if other != seat)
        return undone._with_handed_in(others)

    def _log(self, event: LogEvent) -> "Match":
        if event.seat is not None and event.seat not in self.turns.seats:
            raise IllegalMove(_("There is no seat {seat}.", seat=event.seat))
        if event.kind == entries.REWOUND:
            return self._rewind(event)
        if event.kind in self.rules.referee_events:
            return self._referee(event)
        rules, number = self.rules, self.length + 1
        after = self._with_turns(lambda turns: without_resigned(turns_after(turns, event), rules))
        if event.kind == entries.RESIGNED and is_ended_by_resigning(after.turns, rules):
            end, events, _seals = after.sealed.ended()
            return after._seal([Frame(number, end)], [EntryEvents(number, (event, *events))])
        is_called = after.turns.last_round and not self.turns.last_round
        told = self._told_ahead((event, _LAST_ROUND) if is_called else (event,))
        return after._replace(history=(*self.history, told), length=number)

    def _referee(self, event: LogEvent) -> "Match":
        """Have the rules carry out the event. Only they tell of it, as its facts may be private."""
        position, events, _seals = self.sealed.referee(event)
        told = self._told_ahead(events)
        if position.turns.finished != self.turns.finished:
            return self._seal([Frame(told.entry, position)], [EntryEvents(told.entry, events)])
        drafts = {seat: _replayed_on(position, seat, each) for seat, each in self.drafts.items()}
        history = (*self.history, told)
        return self._replace(sealed=position, history=history, drafts=drafts, length=told.entry)

    def _told_ahead(self, events: tuple[Event | LogEvent, ...]) -> EntryEvents:
        """The events of the next entry, which is seen while the drafts before it stay hidden."""
        if not self.drafts:
            return EntryEvents(self.length + 1, events)
        drafted = {seat: each.length for seat, each in self.drafts.items()}
        return EntryEvents(self.length + 1, events, drafted)

    def _with_draft(self, seat: Seat, draft: Draft, moves: tuple[DraftMove, ...]) -> "Match":
        """The match after an entry that leaves the seat's draft with these moves."""
        drafts = {**self.drafts, seat: Draft(moves, draft.length + 1, self.version_for(seat) + 1)}
        return self._replace(drafts=drafts, length=self.length + 1)

    def _with_handed_in(self, seats: tuple[Seat, ...]) -> "Match":
        turns = self.turns._replace(handed_in=seats)
        return self._replace(sealed=self.sealed._replace(turns=turns))

    def _with_turns(self, change: Callable[[Turns], Turns]) -> "Match":
        """The match with the same change to the turns of every position that can still be seen."""

        def changed(position: Position) -> Position:
            return position._replace(turns=change(position.turns))

        drafts = {
            seat: draft._replace(
                moves=tuple(each._replace(position=changed(each.position)) for each in draft.moves)
            )
            for seat, draft in self.drafts.items()
        }
        return self._replace(sealed=changed(self.sealed), drafts=drafts)


def _replayed_on(position: Position, seat: Seat, draft: Draft) -> Draft:
    moves = []
    for each in draft.moves:
        position = position.play_apart(seat, each.move).position
        moves.append(each._replace(position=position))
    return draft._replace(moves=tuple(moves))


_NO_DRAFT = Draft()
_ENTRY = attrgetter("entry")
_LAST_ROUND = Event(LAST_ROUND, None, {})


class BadEntry(Refusal):
    """A log that does not replay. The reason may name a hidden card; `number` does not."""

    def __init__(self, number: int, entry: Entry, refusal: Refusal) -> None:
        text = f"{entry.seat}: {entry.move[:60]}" if isinstance(entry, Played) else entry.kind[:60]
        super().__init__(
            _("Entry {number} ({entry}): {why}", number=number, entry=text, why=refusal.reason)
        )
        self.number = number


def replay(match: Match, log: Iterable[Entry]) -> Match:
    """Append each entry in turn. Raises `BadEntry` for the first that cannot follow."""
    for entry in log:
        try:
            match = match.append(entry)
        except Refusal as refusal:
            raise BadEntry(match.length + 1, entry, refusal) from None
    return match
