"""A game as one visitor may see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from zoneinfo import ZoneInfo

from app.engine.match import Match
from app.engine.rules import Level
from app.engine.seat_view import SeatView
from app.engine.turns import Seat, Turns
from app.language import Voice
from app.service.visitors import Visitor
from app.store.games import Game
from app.store.leagues import League
from app.store.people import Person
from app.store.rulings import Ruling
from app.store.seats import Player, SeatState


@dataclass(frozen=True)
class VisitorView:
    """All that a page, a mail or an API answer is made from. It holds no one else's address."""

    game: Game
    names: Mapping[Seat, str]
    player: Player | None
    """The visitor's own seat."""
    seat_view: SeatView
    master_id: str | None
    """The visitor's id, if they run this game or its league."""
    levels: Mapping[Seat, Level]
    """The seats that the computer plays now."""
    states: Mapping[Seat, SeatState]
    stood_in_for: frozenset[Seat] = frozenset()
    """The seats that the computer plays until their person is back."""
    rulings: Mapping[int, Ruling] = field(default_factory=dict)
    """By the number of their entry."""
    league: League | None = None
    try_out: str | None = None
    """For a game that is not stored: the token that holds all of it."""

    @classmethod
    def of(
        cls, game: Game, players: Mapping[Seat, Player], match: Match, visitor: Visitor
    ) -> "VisitorView":
        names = {seat: other.name for seat, other in players.items()}
        player = visitor.seat_among(players)
        master_id = (
            game.master_id if visitor.person and visitor.person.id == game.master_id else None
        )
        # Nobody sees their cards before they have taken the seat for good.
        seat = player.seat if player and game.started_at else None
        playable = game.status == "playing" and seat not in match.turns.resigned
        levels = {seat: other.level for seat, other in players.items() if other.level}
        states = {seat: other.state for seat, other in players.items()}
        stood_in_for = frozenset(seat for seat, other in players.items() if other.stand_in)
        seat_view = SeatView(match, seat, playable)
        return cls(game, names, player, seat_view, master_id, levels, states, stood_in_for)

    @property
    def turns(self) -> Turns:
        return self.seat_view.turns

    @property
    def person_id(self) -> str | None:
        """Who the visitor is, if they play or run this game."""
        return self.player.person_id if self.player else self.master_id

    @property
    def is_master(self) -> bool:
        return self.master_id is not None

    @property
    def voice(self) -> Voice:
        if self.player is None:
            return Voice(self.game.language, ZoneInfo(self.game.timezone))
        return Voice(self.player.language, ZoneInfo(self.player.timezone or self.game.timezone))

    def names_at(self, entry: int) -> Mapping[Seat, str]:
        """Who sat where when that entry was made: a substitute is not told another's story."""
        if entry == 0 and (start := self.game.started_at):
            # Whoever gave up a seat before the start never had its cards.
            entry = max((n for n, ruling in self.rulings.items() if ruling.at <= start), default=0)
        later = [(seat, name) for number, seat, name in self._replacements if number > entry]
        return {**self.names, **dict(reversed(later))} if later else self.names

    @cached_property
    def _replacements(self) -> list[tuple[int, Seat, str]]:
        return [
            (event.entry, event.seat, ruling.former_name)
            for event in (self.seat_view.events if self.rulings else ())
            if event.seat and (ruling := self.rulings.get(event.entry)) and ruling.former_name
        ]

    def voice_of(self, visitor: Person) -> Voice:
        if self.player:
            return self.voice
        zone = ZoneInfo(visitor.timezone or self.game.timezone)
        return Voice(visitor.language or self.game.language, zone)
