"""A game while it is being written: new entries, and what follows from them."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from app.engine.batch import Batch
from app.engine.entries import Note
from app.engine.match import Match
from app.engine.turns import Seat
from app.store.database import Tx
from app.store.entries import Author, StoredEntry
from app.store.games import Game
from app.store.outbox import Kind, Notice
from app.store.seats import Player


@dataclass(repr=False)
class Ledger:
    """Made by `app.service.log`, which holds the game's lock and stores all that is added here."""

    tx: Tx
    now: datetime
    game: Game
    players: dict[Seat, Player]
    match: Match
    entries: list[StoredEntry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def add_moves(self, batch: Batch, author: Author, request: str | None = None) -> None:
        for number, (seat, move) in enumerate(batch.entries, start=self.match.length + 1):
            self.entries.append(StoredEntry(number, self.now, author, seat, move, request=request))
        self._advance(batch.match)

    def add_note(self, note: Note, author: Author) -> None:
        match = self.match.append(note)
        facts = dict(note.facts) or None
        self.entries.append(
            StoredEntry(match.length, self.now, author, note.seat, event=note.kind, facts=facts)
        )
        self._advance(match)

    def change(self, **values: Any) -> None:
        self.game = replace(self.game, **values)

    def tell(self, seat: Seat, kind: Kind, **facts: Any) -> None:
        self.notices.append(Notice(kind, self.players[seat].person_id, self.game.id, seat, facts))

    def tell_all(self, kind: Kind) -> None:
        for seat in self.players:
            self.tell(seat, kind)

    def start_turn(self) -> None:
        """Start the clock of the seat that has come on turn, and tell it."""
        turns = self.match.turns
        assert turns.to_move is not None
        due = self.now + self.game.turn_limit
        self.change(
            to_move=turns.to_move, round=turns.round, turn_started_at=self.now, turn_due=due
        )
        self.tell(turns.to_move, Kind.TURN, turn=turns.finished)

    def _advance(self, match: Match) -> None:
        before, after = self.match.turns, match.turns
        self.match = match
        if after.over and not before.over:
            self.change(status="finished", finished_at=self.now, to_move=None, turn_due=None)
            self.tell_all(Kind.RESULT)
            return
        if after.last_round and not before.last_round:
            self.tell_all(Kind.LAST_ROUND)
        if after.finished != before.finished:
            self.start_turn()
