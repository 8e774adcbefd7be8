"""A game as one visitor may see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from app.engine.match import Match
from app.engine.phrase import Phrase, _, joined
from app.engine.rules import Level
from app.engine.scores import Placing, points_for
from app.engine.seat_view import SeatView
from app.engine.turns import Seat, Turns
from app.language import Voice
from app.service.crowds import some_of
from app.service.log_limits import why_no_rewind, why_no_undo
from app.service.reserves import reserve_left
from app.service.terms import ends_unless_back
from app.service.visitors import Visitor
from app.store.games import Game
from app.store.leagues import League
from app.store.people import Person
from app.store.rulings import RulingRecord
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
    stood_in_for: frozenset[Seat]
    """The seats that the computer plays until their person is back."""
    due: Mapping[Seat, datetime | None]
    seconds_used: Mapping[Seat, float]
    away_until: Mapping[Seat, datetime]
    reserves: Mapping[Seat, timedelta]
    """What each person has left, in a game with a reserve."""
    on_reserve: frozenset[Seat]
    """The seats whose turn has run over."""
    clocks_stopped: frozenset[Seat] = frozenset()
    """The seats whose clocks stand still until their mail has left."""
    rulings: Mapping[int, RulingRecord] = field(default_factory=dict)
    """By the number of their entry."""
    league: League | None = None
    try_out: str | None = None
    """For a game that is not stored: the token that holds all of it."""

    @classmethod
    def of(
        cls,
        game: Game,
        players: Mapping[Seat, Player],
        match: Match,
        visitor: Visitor,
        now: datetime,
    ) -> "VisitorView":
        player, person = visitor.seat_among(players), visitor.person
        # Nobody sees their cards before they have taken the seat for good.
        own = player.seat if player and game.started_at else None
        playable = game.status == "playing" and own not in match.turns.resigned
        gone = match.turns.resigned + match.turns.out
        return cls(
            game,
            names={seat: each.name for seat, each in players.items()},
            player=player,
            seat_view=SeatView(match, own, playable),
            master_id=game.master_id if person and person.id == game.master_id else None,
            levels={seat: each.level for seat, each in players.items() if each.level},
            states={seat: each.state for seat, each in players.items()},
            stood_in_for=frozenset(seat for seat, each in players.items() if each.stand_in),
            due={s: None if game.idle_since else each.turn_due for s, each in players.items()},
            seconds_used={seat: each.seconds_used for seat, each in players.items()},
            away_until={s: each.away_until for s, each in players.items() if each.away_until},
            reserves={
                seat: reserve_left(game, each, now)
                for seat, each in players.items()
                if game.reserve and each.person and seat not in gone
            },
            on_reserve=frozenset(seat for seat, each in players.items() if each.reserve_lent),
        )

    def without_cards(self) -> "VisitorView":
        """The same visitor, shown no more of the table than a spectator."""
        return replace(self, seat_view=replace(self.seat_view, seat=None))

    @property
    def turns(self) -> Turns:
        return self.seat_view.turns

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that the game waits for: none before its start or after its end."""
        return self.turns.awaited if self.game.status in ("playing", "paused") else ()

    @property
    def seats_on_turn(self) -> tuple[Seat, ...]:
        """Whose turn the visitor is told it is: their own if awaited, else every awaited seat's."""
        own = self.player.seat if self.player else ""
        return (own,) if own in self.awaited else self.awaited

    @property
    def turn_due(self) -> datetime | None:
        """When the time runs out for the last of `seats_on_turn`."""
        return max(filter(None, (self.due[seat] for seat in self.seats_on_turn)), default=None)

    def whose_turn(self, voice: Voice) -> Phrase | None:
        """A sentence that says whom a running game waits for, and until when."""
        if until := self.game.idle_until:
            waits = _("Everyone is away, so the game waits.")
            return joined(waits, ends_unless_back(voice.moment(until)))
        if self.game.status == "playing" and self.turns.awaits_referee:
            return _("The game waits for the game master.")
        if self.turn_due is None:
            return None
        names, due = [self.names[seat] for seat in self.seats_on_turn], voice.moment(self.turn_due)
        if self.player and self.player.seat in self.seats_on_turn:
            return _("It is your turn, until {due}.", due=due)
        if len(names) > 1:
            return _("Waiting for {names}, until {due}.", names=some_of(names), due=due)
        return _("It is {name}’s turn, until {due}.", name=names[0], due=due)

    @property
    def may_plan(self) -> bool:
        """Whether the visitor is waiting for a turn of theirs."""
        seat = self.seat_view.seat
        if seat is None or seat in self.turns.resigned or self.try_out or not self.awaited:
            return False
        if self.seat_view.rules.own_order:
            return False
        return self.turns.next_turn_of(seat) not in (None, self.turns.finished)

    @property
    def to_answer(self) -> list[Seat]:
        """The seats that have yet to answer a take-back."""
        request = self.game.take_back
        return [s for s in request["voters"] if s not in request["agreed"]] if request else []

    @property
    def may_take_back(self) -> bool:
        """Whether the visitor can ask for their last turn back."""
        is_in_time = bool(self.player and self.player.may_take_back and not self.game.take_back)
        return is_in_time and not why_no_rewind(self.seat_view)

    @property
    def undo_limit(self) -> Phrase | None:
        """The limit that keeps the visitor from undoing any more moves, if they have reached it."""
        return why_no_undo(self.seat_view, self.seat_view.seat)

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
        return self.player.voice(self.game.timezone)

    @property
    def ranking(self) -> list[Placing]:
        """The result, best first, with the points of the game's own league."""
        ranking = sorted(self.seat_view.result or (), key=lambda placing: placing.rank)
        earned = points_for([placing.rank for placing in ranking], self.game.points_table or ())
        return [place._replace(points=each) for place, each in zip(ranking, earned, strict=True)]

    @property
    def verdict(self) -> Phrase | None:
        """Who has won, as a sentence."""
        winners = [self.names[place.seat] for place in self.ranking if place.rank == 1]
        if self.seat_view.is_draw:
            return _("It is a draw.")
        if len(winners) > 1:
            return _("{names} share the win.", names=some_of(winners))
        return _("{name} wins.", name=winners[0]) if winners else None

    def name_in_result(self, seat: Seat) -> str | Phrase:
        name = self.names[seat]
        return _("{name} (resigned)", name=name) if seat in self.turns.resigned else name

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
            for event in (self.seat_view.log_events if self.rulings else ())
            if event.seat and (ruling := self.rulings.get(event.entry)) and ruling.former_name
        ]

    def voice_of(self, visitor: Person) -> Voice:
        if self.player:
            return self.voice
        zone = ZoneInfo(visitor.timezone or self.game.timezone)
        return Voice(visitor.language or self.game.language, zone)
