"""A game as one visitor may see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from app.engine.match import Match
from app.engine.sight import Sight
from app.engine.turns import Seat
from app.language import Voice
from app.service.freezing import freezing_if_diverged, frozen
from app.service.refusals import no_such_game
from app.service.site import Site
from app.service.visitors import Visitor
from app.store import games, seats
from app.store.games import Game
from app.store.seats import Player


@dataclass(frozen=True)
class Scene:
    """All that a page, a mail or an API answer is made from. It holds no one else's address."""

    game: Game
    names: Mapping[Seat, str]
    player: Player | None
    """The visitor's own seat."""
    sight: Sight
    is_master: bool

    @classmethod
    def of(
        cls, game: Game, players: Mapping[Seat, Player], match: Match, visitor: Visitor
    ) -> "Scene":
        names = {seat: other.name for seat, other in players.items()}
        player = visitor.seat_among(players)
        is_master = visitor.person is not None and visitor.person.id == game.master_id
        return cls(game, names, player, Sight(match, player.seat if player else None), is_master)

    @property
    def person_id(self) -> str | None:
        """Who the visitor is, if they play or run this game."""
        if self.player:
            return self.player.person_id
        return self.game.master_id if self.is_master else None

    @property
    def voice(self) -> Voice:
        if self.player is None:
            return Voice(self.game.language, ZoneInfo(self.game.timezone))
        return Voice(self.player.language, ZoneInfo(self.player.timezone or self.game.timezone))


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
    return Scene.of(stored.game, players, match, visitor)
