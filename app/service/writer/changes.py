"""A game while it is being written: new entries, and what follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from app.engine.batch import Batch
from app.engine.entries import LogEvent, NoteKind
from app.engine.match import Match
from app.engine.turns import Seat
from app.service.quiet_hours import QuietHours
from app.service.refusals import no_seat, not_now
from app.service.visitors import Visitor
from app.settings import Settings
from app.store import outbox, seats
from app.store.database import Tx
from app.store.entries import Author, StoredEntry
from app.store.games import Game, Status
from app.store.outbox import Kind, Notice
from app.store.seats import Player

_LONGEST_WARNING = timedelta(hours=12)


@dataclass(repr=False)
class GameChanges:
    """Made by `log.writing`, which holds the lock and stores all that is added here."""

    tx: Tx
    settings: Settings
    now: datetime
    game: Game
    players: dict[Seat, Player]
    match: Match
    entries: list[StoredEntry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def on_turn(self) -> Player:
        assert self.match.turns.to_move is not None
        return self.players[self.match.turns.to_move]

    @property
    def quiet_hours(self) -> QuietHours:
        """Those of the seat on turn."""
        player = self.on_turn
        zone = player.timezone or self.game.timezone
        return QuietHours(player.quiet_from, player.quiet_until, zone)

    def require(self, *statuses: Status) -> None:
        if self.game.status not in statuses:
            raise not_now(self.game)

    def seat_of(self, visitor: Visitor) -> Player:
        player = visitor.seat_among(self.players)
        if player is None:
            raise no_seat()
        return self.change_seat(player.seat, is_used=True)

    # Entries

    def add_moves(self, batch: Batch, author: Author, request: str | None = None) -> None:
        for number, (seat, move) in enumerate(batch.entries, start=self.match.length + 1):
            self.entries.append(StoredEntry(number, self.now, author, seat, move, request=request))
        self._advance(batch.match)

    def add_event(self, note: LogEvent, author: Author, request: str | None = None) -> int:
        """Returns the entry's number."""
        match, facts = self.match.append(note), dict(note.facts) or None
        self.entries.append(
            StoredEntry(match.length, self.now, author, note.seat, None, note.kind, facts, request)
        )
        self._advance(match)
        return match.length

    # Columns

    def change(self, **values: Any) -> None:
        self.game = replace(self.game, **values)

    def change_seat(self, seat: Seat, **values: Any) -> Player:
        if any(getattr(self.players[seat], name) != value for name, value in values.items()):
            seats.change(self.tx, self.game.id, seat, **values)
            self.players = seats.of_game(self.tx, self.game.id)
        return self.players[seat]

    # Notices

    def tell_person(
        self, person_id: str | None, kind: Kind, seat: Seat | None = None, /, **facts: Any
    ) -> None:
        if person_id and not self.game.is_practice:
            self.notices.append(Notice(kind, person_id, self.game.id, seat, facts))

    def tell(self, seat: Seat, kind: Kind, /, **facts: Any) -> None:
        self.tell_person(self.players[seat].person_id, kind, seat, **facts)

    def tell_all(self, kind: Kind, /, **facts: Any) -> None:
        for seat in self.players:
            self.tell(seat, kind, **facts)

    def tell_master(self, kind: Kind, unless_among: Iterable[Seat] = (), /, **facts: Any) -> None:
        if all(self.players[seat].person_id != self.game.master_id for seat in unless_among):
            self.tell_person(self.game.master_id, kind, **facts)

    def mail_turn_again(self) -> None:
        """In the place of a turn mail that has not gone out yet."""
        for kind in (Kind.TURN, Kind.PUSH):
            outbox.drop_waiting(self.tx, self.game.id, kind, self.now)
            self.notices = [notice for notice in self.notices if notice.kind != kind]
        self._mail_turn()

    # Turns and seats

    def start_turn(self) -> None:
        """Start the clock of the seat that has come on turn, and tell it."""
        self._start_clock()
        self._mail_turn()

    def restart_turn(self) -> None:
        if self.game.status in ("playing", "paused"):
            self._start_clock()
            self.mail_turn_again()

    def take_back_seat(self, seat: Seat, author: Author) -> None:
        """The seat's person is back, if they were away at all."""
        if self.players[seat].stand_in:
            self.add_event(LogEvent(NoteKind.RETURNED, seat), author)
        self.change_seat(seat, stand_in=False, away_until=None, missed=0)

    def end(self, status: Status) -> None:
        self.change(
            status=status, finished_at=self.now, to_move=None, turn_due=None, paused_until=None
        )
        self._post(status)

    def _start_clock(self) -> None:
        quiet, limit, turns = self.quiet_hours, self.game.turn_limit, self.match.turns
        self.change(
            to_move=turns.to_move,
            round=turns.round,
            turn_started_at=self.now,
            turn_due=quiet.after(self.now, limit),
            remind_at=quiet.after(self.now, limit - min(limit / 4, _LONGEST_WARNING)),
            settled_at=self.now,
            mail_seconds_given=0,
        )

    def _mail_turn(self) -> None:
        player, turn = self.on_turn, self.match.turns.finished
        if player.level is None:
            self.tell(player.seat, Kind.TURN, turn=turn)
            if player.has_ntfy:
                self.tell(player.seat, Kind.PUSH, turn=turn)
            self._post("turn")

    def _post(self, news: str) -> None:
        if self.game.has_webhook:
            facts = {"news": news, "turn": self.match.turns.finished}
            self.notices.append(Notice(Kind.CHAT, None, self.game.id, None, facts))

    def _advance(self, match: Match) -> None:
        before, after = self.match.turns, match.turns
        if after.finished != before.finished:
            self._book_time_used()
        self.match = match
        if after.over and not before.over:
            self.end("finished")
            self.tell_all(Kind.RESULT)
            return
        if after.last_round and not before.last_round:
            self.tell_all(Kind.LAST_ROUND)
            self._post("last_round")
        if after.finished != before.finished:
            self.start_turn()

    def _book_time_used(self) -> None:
        game, seat = self.game, self.on_turn.seat
        left = self.quiet_hours.between(self.now, game.turn_due or self.now)
        used = max((game.turn_limit - left).total_seconds(), 0) + game.seconds_used.get(seat, 0)
        self.change(seconds_used={**game.seconds_used, seat: round(used)})
