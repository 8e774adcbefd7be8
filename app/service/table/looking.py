"""Looking at a stored game."""

from dataclasses import replace

from app.service.refusals import game_is_frozen, no_such_game, not_now
from app.service.site import Site
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.service.writer.freezing import freezing_if_diverged
from app.store import games, leagues, rulings, seats


def look(site: Site, game_id: str, visitor: Visitor) -> VisitorView:
    """Load a game as this visitor may see it. It plays nothing, and enters nothing overdue."""
    with freezing_if_diverged(site, game_id), site.database.read() as tx:
        if not (found := seats.with_game(tx, game_id)):
            raise no_such_game()
        stored, players = found
        if stored.game.status == "frozen":
            raise game_is_frozen()
        match = site.matches.load(tx, stored, len(players))
        seen = VisitorView.of(stored.game, players, match, visitor)
        if stored.game.has_rulings:
            seen = replace(seen, rulings=rulings.of_game(tx, game_id))
        if stored.game.league_id:
            seen = replace(seen, league=leagues.find(tx, stored.game.league_id))
            if visitor.person and leagues.is_master(tx, stored.game.league_id, visitor.person.id):
                seen = replace(seen, master_id=visitor.person.id)
    return seen


def come_to_table(site: Site, game_id: str, visitor: Visitor) -> VisitorView:
    """Look, and mark the visitor's seat as used, so its address can no longer be corrected."""
    seen = look(site, game_id, visitor)
    if seen.player is None or seen.player.is_used:
        return seen
    with site.database.write() as tx:
        games.find(tx, game_id, lock=True)
        players = seats.of_game(tx, game_id)
        if player := visitor.seat_among(players):
            seats.save(tx, seats.rows_of(players), {player.seat: replace(player, is_used=True)})
    return look(site, game_id, visitor)


def come_to_started_table(site: Site, game_id: str, visitor: Visitor) -> VisitorView:
    seen = come_to_table(site, game_id, visitor)
    require_started(seen)
    return seen


def require_started(seen: VisitorView) -> None:
    if seen.game.started_at is None:
        raise not_now(seen.game)
