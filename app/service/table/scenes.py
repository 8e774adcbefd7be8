"""A game as one visitor may see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from zoneinfo import ZoneInfo

from app.engine.match import Match
from app.engine.rules import Level
from app.engine.sight import Sight
from app.engine.turns import Seat
from app.language import Voice
from app.service.logbook.freezing import freezing_if_diverged, frozen
from app.service.refusals import no_such_game, not_now
from app.service.site import Site
from app.service.visitors import Visitor
from app.store import games, leagues, rulings, seats
from app.store.games import Game
from app.store.leagues import League
from app.store.people import Person
from app.store.rulings import Ruling
from app.store.seats import Player, SeatState


@dataclass(frozen=True)
class Scene:
    """All that a page, a mail or an API answer is made from. It holds no one else's address."""

    game: Game
    names: Mapping[Seat, str]
    player: Player | None
    """The visitor's own seat."""
    sight: Sight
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
    ) -> "Scene":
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
        sight = Sight(match, seat, playable)
        return cls(game, names, player, sight, master_id, levels, states, stood_in_for)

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
            for event in (self.sight.events if self.rulings else ())
            if event.seat and (ruling := self.rulings.get(event.entry)) and ruling.former_name
        ]

    def voice_of(self, visitor: Person) -> Voice:
        if self.player:
            return self.voice
        zone = ZoneInfo(visitor.timezone or self.game.timezone)
        return Voice(visitor.language or self.game.language, zone)


def look(site: Site, game_id: str, visitor: Visitor) -> Scene:
    """Looking plays nothing, and enters nothing that is overdue."""
    with freezing_if_diverged(site, game_id), site.database.read() as tx:
        stored = games.find(tx, game_id)
        if stored is None:
            raise no_such_game()
        if stored.game.status == "frozen":
            raise frozen()
        players = seats.of_game(tx, game_id)
        match = site.matches.load(tx, stored, len(players))
        scene = Scene.of(stored.game, players, match, visitor)
        if stored.game.has_rulings:
            scene = replace(scene, rulings=rulings.of_game(tx, game_id))
        if stored.game.league_id:
            scene = replace(scene, league=leagues.find(tx, stored.game.league_id))
            if visitor.person and leagues.is_master(tx, stored.game.league_id, visitor.person.id):
                scene = replace(scene, master_id=visitor.person.id)
    return scene


def come_to_table(site: Site, game_id: str, visitor: Visitor) -> Scene:
    """`look`, for a visitor who is there themselves: their address can no longer be corrected."""
    scene = look(site, game_id, visitor)
    if scene.player is None or scene.player.is_used:
        return scene
    with site.database.write() as tx:
        games.find(tx, game_id, lock=True)
        if player := visitor.seat_among(seats.of_game(tx, game_id)):
            seats.change(tx, game_id, player.seat, is_used=True)
    return look(site, game_id, visitor)


def require_started(scene: Scene) -> None:
    if scene.game.started_at is None:
        raise not_now(scene.game)
