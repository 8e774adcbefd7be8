"""All that one seat, or a spectator, may know. Pages, mails and the API are built from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from app.engine.entries import LogEvent, Played
from app.engine.events import TURN, SeenEvent, SeenTurn
from app.engine.exposure import Exposure, exposure_by
from app.engine.match import Match
from app.engine.moves import UNDO, Offer
from app.engine.past import Frame
from app.engine.phrase import Phrase
from app.engine.piles import UnseenPiles
from app.engine.position import Position
from app.engine.rules import AnyRules
from app.engine.scores import Placing, ScorePart
from app.engine.seen_turns import SeenTurns
from app.engine.step import Step
from app.engine.texts import with_texts
from app.engine.turns import Seat, Turns


class Change(NamedTuple):
    """Two views, of which a board marks the difference."""

    before: Any
    after: Any


@dataclass(frozen=True, repr=False)
class SeatView:
    """One seat's view, events and legal moves. Templates know it as `sight`."""

    _match: Match
    seat: Seat | None
    playable: bool = True
    """False while the game is held up, and for a position in the past."""
    texts: Mapping[str, str] | None = None
    """People's words by their hash, in a refereed game. Templates must not read it."""
    is_referee: bool = False

    @property
    def rules(self) -> AnyRules:
        return self._match.rules

    @property
    def turns(self) -> Turns:
        return self._match.turns

    @property
    def on_turn(self) -> bool:
        return self.playable and self.seat in self.turns.awaited

    @property
    def version(self) -> int:
        return self._match.version_for(self.seat)

    @property
    def last_played(self) -> int | None:
        """The version at which an awaited seat's position last changed. Move links hold it."""
        return self._match.fresh_from(self.seat) if self.seat and self.on_turn else None

    @property
    def can_undo(self) -> bool:
        return self.playable and bool(self._match.draft_of(self.seat).moves)

    def undos_of(self, seat: Seat) -> int:
        return self._match.undos_of(seat, self.seat)

    @property
    def rewound_entries(self) -> int:
        return self._match.rewound_entries

    @cached_property
    def view(self) -> Any:
        return self._view_of(self._match.position_for(self.seat))

    def _view_of(self, position: Position, *, cards_open: bool = False) -> Any:
        view = position.view(self.seat, cards_open=cards_open, is_referee=self.is_referee)
        return view if self.texts is None else with_texts(view, self.texts)

    @property
    def view_without_cards(self) -> Any:
        """The viewer's position as a spectator would see it."""
        return self._match.position_for(self.seat).view(None)

    def undone(self) -> "SeatView":
        """The view once the viewer's last move is taken back. Raises `IllegalMove`."""
        return replace(self, _match=self._match.append(Played(self.seat or "", UNDO)))

    @cached_property
    def legal_moves(self) -> list[str]:
        position = self._match.position_for(self.seat)
        return [str(move) for move in position.legal_moves(self.seat)] if self.on_turn else []

    @cached_property
    def offers(self) -> Sequence[Offer]:
        return self.rules.offers(self.view) if self.on_turn else ()

    @cached_property
    def events(self) -> list[SeenEvent]:
        return self.events_between(0, None)

    def events_between(self, first: int, last: int | None) -> list[SeenEvent]:
        """The events of the entries from `first` to `last`, or to the latest."""
        return _events(self._match, self.seat, self.texts, first, last)

    @cached_property
    def log_events(self) -> list[SeenEvent]:
        """Those of `events` that are entries of the log themselves."""
        return [
            _with_texts(event.seen_by(self.seat, told.entry, cards_open=False), self.texts)
            for told in self._match.history
            if told.events and isinstance(event := told.events[0], LogEvent)
        ]

    @property
    def events_by_version(self) -> list[tuple[int, SeenEvent]]:
        """The same events in the order in which the viewer learnt of them, with versions."""
        numbered = self._match.events_by_version(self.seat)
        return [(version, _with_texts(event, self.texts)) for version, event in numbered]

    @cached_property
    def result(self) -> tuple[Placing, ...] | None:
        return self._match.sealed.result()

    @property
    def is_draw(self) -> bool:
        """Whether a game that is not decided by scores has ended with all seats level."""
        ranks = [place.rank for place in self.result or ()]
        return len(ranks) > 1 and max(ranks) == 1 and self.rules.decided_by == "ranks"

    @cached_property
    def has_scores(self) -> bool:
        return any(self.score_parts(seat) for seat in self.turns.seats)

    def score_parts(self, seat: Seat) -> Sequence[ScorePart]:
        return self._match.position_for(self.seat).score_parts(seat)

    @cached_property
    def scores(self) -> dict[Seat, int]:
        """Each seat's score if the game ended now."""
        return self._match.position_for(self.seat).scores()

    @cached_property
    def seen_turns(self) -> Sequence[SeenTurn]:
        """Every turn so far, the one in progress included."""
        match, seat, texts = self._match, self.seat, self.texts  # Not `self`: that makes a cycle.
        return SeenTurns(
            len(match.turn_entries),
            lambda turn: _events(match, seat, texts, *match.entries_of_turn(turn)),
        )

    @property
    def this_turn(self) -> SeenTurn:
        """The turn in progress, or the last of a game that is over."""
        return self.seen_turns[-1] if self.seen_turns else SeenTurn(self.turns.seats[0], 0, [])

    @property
    def own_last_events(self) -> list[SeenEvent]:
        """The events of the viewer's own latest turn."""
        parts = (part for turn in reversed(self.seen_turns) for part in turn.parts())
        return next((part.events for part in parts if part.seat == self.seat), [])

    @property
    def latest_end(self) -> int | None:
        """The round in which the game ends at the latest, by its own rules or its round limit."""
        turns, to_go = self.turns, self.rules.turns_to_last_round(self.view)
        if turns.last_round or turns.over:
            return turns.round
        own_end = None if to_go is None else turns.round_after(to_go)
        return min(filter(None, [own_end, turns.latest_round]), default=None)

    @property
    def waits_from(self) -> int:
        """The version at which the wait for the viewer's next turn began."""
        return self._match.waits_from(self.seat or "")

    @property
    def foreseen(self) -> Position | None:
        """The start of the viewer's next turn, if nobody moved before it. It holds no hidden card.

        None if there is no such turn, or the game has no planner.
        """
        rules, seat, sealed = self.rules, self.seat, self._match.sealed
        turn = self.turns.next_turn_of(seat) if seat else None
        if rules.planner is None or seat is None or turn is None:
            return None
        is_started, turns = turn == self.turns.finished, self.turns.at_start_of(turn)
        board = rules.planner.board_for(sealed.view(seat), is_started=is_started)
        step = Step(turns, UnseenPiles.of(sealed.piles.sizes()), seat)
        if not is_started:
            board = rules.planner.known_part(rules.start_turn(board, step), seat)
        return Position(rules, board, turns, step.piles)

    def closed_events_of(self, turn: int) -> list[SeenEvent]:
        """A turn's events, from its start on, as a spectator saw them while the game ran."""
        events = self._match.events_for(None, *self._match.entries_of_turn(turn), closed=True)
        starts = [place for place, event in enumerate(events) if event.kind == TURN]
        return events[starts[0] : starts[1] if starts[1:] else None]

    def turn_headings(self) -> list[SeenEvent]:
        """The event with which each turn began."""
        history, began = self._match.history, set(self._match.turn_entries)
        return [
            event.seen_by(None, told.entry, cards_open=False)
            for told in history
            if told.entry in began
            for event in told.events
            if event.kind == TURN
        ]

    def is_taken_back(self, turn: int, earlier_rewinds: int) -> bool:
        """Whether the turn that had this number after that many rewinds is gone."""
        return any(each.turn <= turn for each in self._match.rewinds[earlier_rewinds:])

    def exposure(self, turns: int) -> Exposure:
        """Who has seen cards that they would not have, if that many turns are taken back."""
        return exposure_by(self.rules, self._match.told_since(self.turns.finished - turns))

    @property
    def taken_back(self) -> list[SeenEvent]:
        """What happened in the turns that were taken back, as a spectator saw it."""
        return [
            event.seen_by(None, told.entry, cards_open=self.turns.over)
            for rewound in self._match.rewinds
            for told in rewound.undone
            for event in told.events
        ]

    def question_before(self, offer: Offer) -> Phrase | None:
        return self.rules.ask_before(offer, self.view, self.this_turn)

    # Since the viewer last moved

    @cached_property
    def first_unseen_turn(self) -> int:
        """The number of the first turn that is news: the one after the viewer's own last turn.

        A turn that was played at once is news itself. For a spectator, the whole last round is.
        """
        recent = self.turns.recent
        own = [turn for turn in recent if self.seat in self.turns.seats_in(turn)]
        if not own:
            return recent.start
        return own[-1] + (self.turns.seats_in(own[-1]) == (self.seat,))

    @cached_property
    def compared(self) -> tuple["SeatView", "SeatView"]:
        """The table before and after the others' turns, without the viewer's moves of this one."""
        is_own_turn = self.seat in self.turns.awaited
        after = self._start_of(self.turns.finished) if is_own_turn else self._match.sealed
        return self._at(self._handed_over(self.first_unseen_turn)), self._at(after)

    @property
    def change(self) -> Change:
        return Change(*(seat_view.view for seat_view in self.compared))

    def gain(self, seat: Seat) -> int:
        """The change in a seat's score over the turns that the others have finished."""
        before = self._handed_over(self.first_unseen_turn)
        return self._handed_over(self.turns.finished).score(seat) - before.score(seat)

    def unseen_frames(self) -> list[Frame]:
        """The positions from the end of the viewer's last turn to the start of their next."""
        last_entry = self._match.turn_began if self.seat in self.turns.awaited else inf
        return [
            frame
            for frame in self._match.recent
            if frame.position.turns.finished >= self.first_unseen_turn and frame.entry <= last_entry
        ]

    def _at(self, position: Position) -> "SeatView":
        return replace(self, _match=Match(position, ()), playable=False)

    def _start_of(self, turn: int) -> Position:
        positions = (frame.position for frame in self._match.recent)
        return next((each for each in positions if each.turns.finished == turn), self._match.sealed)

    def _handed_over(self, turn: int) -> Position:
        start = self._start_of(turn)
        return start.handed_over or start


def _events(
    match: Match, seat: Seat | None, texts: Mapping[str, str] | None, first: int, last: int | None
) -> list[SeenEvent]:
    events = match.events_for(seat, first, last)
    return events if texts is None else [_with_texts(event, texts) for event in events]


def _with_texts(event: SeenEvent, texts: Mapping[str, str] | None) -> SeenEvent:
    return event if texts is None else event._replace(facts=with_texts(event.facts, texts))
