"""A game while it is being changed: new entries, and what follows from them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from app.engine.batch import Batch
from app.engine.entries import LogEvent
from app.engine.match import Match
from app.engine.texts import hash_of
from app.engine.turns import Seat
from app.service import log_events
from app.service.notices import game_mails, posts, referee_mails
from app.service.notices.kinds import NoticeKind, holds_clock
from app.service.refusals import no_seat, not_now
from app.service.reserves import reserve_left
from app.service.visitors import Visitor
from app.service.writer import turn_clocks
from app.settings import Settings
from app.store import game_texts
from app.store.database import Tx
from app.store.entries import Author, StoredEntry
from app.store.game_texts import GameText
from app.store.games import Game, Status
from app.store.outbox import Notice
from app.store.rulings import NewRuling
from app.store.seats import Player

TURN_NOTICES = (game_mails.turn.name, posts.your_turn.name)


def mark_ended(game: Game, players: Iterable[Player], status: Status, now: datetime) -> None:
    """Give a game its final status, and stop all that it and its seats were waiting for."""
    game.status, game.finished_at, game.paused_until = status, now, None
    game.idle_since = game.idle_until = None
    game.referee_since = game.referee_remind_at = None
    for player in players:
        turn_clocks.clear(player)
        player.plan, player.passes, player.may_take_back = None, False, False


@dataclass(repr=False)
class GameChanges:
    """Collects all that one transaction does to a game. It runs no SQL: `transaction` stores it.

    To change a column, assign to `game` or to one of `players`.
    """

    tx: Tx
    """For callers that must read, or write what is not the game's: a rate, a new person."""
    settings: Settings
    now: datetime
    game: Game
    players: dict[Seat, Player]
    match: Match
    entries: list[StoredEntry] = field(default_factory=list)
    rulings: list[NewRuling] = field(default_factory=list)
    texts: list[GameText] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    told_again: set[Seat] = field(default_factory=set)
    """The seats whose unsent turn notices make way for new ones."""

    @property
    def awaited(self) -> list[Player]:
        is_under_way = self.game.status in ("playing", "paused")
        return [self.players[seat] for seat in self.match.turns.awaited if is_under_way]

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: player.name for seat, player in self.players.items()}

    @property
    def on_the_clock(self) -> list[Player]:
        """The awaited players, and those who have handed in a turn that they can still undo."""
        return [player for player in self.players.values() if player.turn_due]

    @property
    def this_turn(self) -> dict[str, int]:
        """The facts by which a notice names the turn in progress, whose number may come again."""
        return {"turn": self.match.turns.finished, "rewinds": len(self.match.rewinds)}

    def require(self, *statuses: Status) -> None:
        if self.game.status not in statuses:
            raise not_now(self.game)

    def seat_of(self, visitor: Visitor) -> Player:
        """Find the visitor's seat, which counts as used from now on."""
        player = visitor.seat_among(self.players)
        if player is None:
            raise no_seat()
        player.is_used = True
        return player

    # Entries

    def add_moves(
        self, batch: Batch, author: Author, request: str | None = None, *, is_planned: bool = False
    ) -> None:
        for number, (seat, move) in enumerate(batch.entries, start=self.match.length + 1):
            self.entries.append(StoredEntry(number, self.now, author, seat, move, request=request))
            player = self.players[seat]
            player.has_unseen_turn = bool(player.person) and (is_planned or author != Author.PLAYER)
        turns = self.match.turns
        if batch.match.turns.finished != turns.finished:
            # A turn that follows by itself comes too soon to cost anyone their take-back.
            follows_at_once = is_planned or author == Author.COMPUTER
            for seat, player in self.players.items():
                if seat in turns.seats_in(turns.finished):
                    player.may_take_back = not (player.level or self.match.rules.is_refereed)
                elif not follows_at_once:
                    player.may_take_back = False
        self._advance(batch.match)

    def add_event(self, event: LogEvent, author: Author, request: str | None = None) -> int:
        """Add a log event, and return its entry's number."""
        match, facts = self.match.append(event), dict(event.facts) or None
        self.entries.append(
            StoredEntry(
                match.length, self.now, author, event.seat, None, event.kind, facts, request
            )
        )
        self._advance(match)
        return match.length

    def add_text(self, person_id: str, text: str) -> str:
        """Keep someone's words beside the log, and return the hash that stands for them."""
        salt = secrets.token_hex(16)
        self.texts.append(GameText(str(hash_of(salt, text)), salt, person_id, text))
        return self.texts[-1].hash

    def text_of(self, text_hash: str) -> str | None:
        """Fetch a text that an earlier transaction has stored."""
        return game_texts.by_hash(self.tx, self.game.id).get(text_hash)

    # Notices

    def tell_person(
        self,
        person_id: str | None,
        kind: NoticeKind[Any],
        seat: Seat | None = None,
        /,
        **facts: Any,
    ) -> None:
        if person_id and not self.game.is_practice:
            self.notices.append(kind.to(person_id, self.game.id, seat, **facts))

    def tell(self, seat: Seat, kind: NoticeKind[Any], /, **facts: Any) -> None:
        player = self.players[seat]
        self.tell_person(player.person_id, kind, seat, **facts)
        is_mailed = player.gets_mail and not self.game.is_practice
        if is_mailed and holds_clock(self.notices[-1]) and player in self.awaited:
            turn_clocks.wait_for_mail(player, self.now)

    def tell_all(self, kind: NoticeKind[Any], /, **facts: Any) -> None:
        for seat in self.players:
            self.tell(seat, kind, **facts)

    def tell_master(self, entry: int, unless_among: Iterable[Seat]) -> None:
        """Mail the game master a log event, unless they have one of these seats and so know."""
        if all(self.players[seat].person_id != self.game.master_id for seat in unless_among):
            self.tell_person(self.game.master_id, game_mails.news, entry=entry)

    def tell_channels(self, kind: NoticeKind[Any], /, **facts: Any) -> None:
        """Post to the game's own channels, such as its chat."""
        if not self.game.is_practice:
            self.notices.append(kind.to(None, self.game.id, **facts))

    def tell_turn_again(self, *players: Player) -> None:
        """Tell those of these players who are awaited, in the place of what is still unsent."""
        seats = [player.seat for player in self.awaited if player in players]
        self.told_again.update(seats)
        self.notices = [n for n in self.notices if not (n.seat in seats and n.kind in TURN_NOTICES)]
        self._tell_turn(seats)

    # Turns and seats

    def start_turn(self) -> None:
        """Start the clocks of the seats that are awaited now, and tell them."""
        self.game.round = self.match.turns.round
        for player in self.awaited:
            turn_clocks.start(self.game, player, self.now)
        self._tell_turn(self.match.turns.awaited)
        self.wait_for_referee()

    def wait_for_referee(self) -> None:
        """Start the wait for the game master afresh and tell them, if the turn is theirs."""
        game = self.game
        game.referee_since = game.referee_remind_at = None
        if self.match.turns.awaits_referee and game.started_at:
            game.referee_since = self.now
            remind_at = self.now + turn_clocks.until_reminder(game.turn_limit)
            is_sooner = game.deadline and self.now < game.deadline < remind_at
            game.referee_remind_at = game.deadline if is_sooner else remind_at
            self.tell_person(game.master_id, referee_mails.referee_turn, **self.this_turn)

    def restart_turn(self, *players: Player) -> None:
        """Give a whole turn to those of these players who are on the clock."""
        for player in players:
            if player.turn_due:
                turn_clocks.start(self.game, player, self.now)
        self.tell_turn_again(*players)

    def take_back_seat(self, player: Player, author: Author) -> None:
        """Let the seat's person play again, if they were away at all."""
        if player.is_away:
            self.add_event(LogEvent(log_events.RETURNED, player.seat), author)
            # Only the player's own return goes before a holiday that is under way.
            holiday = player.person and player.person.holiday(self.now)
            if holiday and holiday.start <= self.now and author == Author.PLAYER:
                player.holiday_seen, player.has_left_holiday = holiday.key, True
            elif not player.has_left_holiday:
                player.holiday_seen = None
        player.forget_absence()
        player.missed = 0

    def reseat(self, new: Player) -> None:
        """Give a seat to someone who inherits only its cards and its turn."""
        old = self.players[new.seat]
        new.turn_due, new.handed_in_at = old.turn_due, old.handed_in_at
        if new.person_id == old.person_id:
            new.reserve_spent = (
                self.game.reserve - reserve_left(self.game, old, self.now)
            ).total_seconds()
        self.players[new.seat] = new
        self.restart_turn(new)

    def open_seat(self, seat: Seat) -> None:
        self.reseat(Player(self.game.id, seat, "", self.game.language, state="open"))

    def end(self, status: Status) -> None:
        mark_ended(self.game, self.players.values(), status, self.now)
        self.tell_channels(posts.game_finished if status == "finished" else posts.game_cancelled)

    def _tell_turn(self, seats: Iterable[Seat]) -> None:
        people = [seat for seat in seats if self.players[seat].level is None]
        for seat in people:
            self.tell(seat, game_mails.turn, **self.this_turn)
            self.tell(seat, posts.your_turn, **self.this_turn)
        if people:
            self.tell_channels(posts.game_turn, **self.this_turn)

    def _advance(self, match: Match) -> None:
        before, after = self.match.turns, match.turns
        self.match, is_next_turn = match, after.finished != before.finished
        for player in self.on_the_clock:
            if is_next_turn:
                turn_clocks.stop(self.game, player, self.now)
                if player.plan and player.plan["turn"] == before.finished:
                    player.plan = None
            elif player.seat in after.handed_in:
                player.handed_in_at = player.handed_in_at or self.now
            else:
                player.handed_in_at = None
        if after.over and not before.over:
            self.end("finished")
            self.tell_all(game_mails.result)
            return
        for seat in after.out:
            if seat not in (*before.out, *after.resigned):
                self.tell(seat, game_mails.eliminated)
        if after.last_round and not before.last_round:
            self.tell_all(game_mails.last_round)
            self.tell_channels(posts.game_last_round)
        if is_next_turn:
            self.start_turn()
