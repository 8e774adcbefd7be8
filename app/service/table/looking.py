"""Looking at a stored game."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from app.engine.turns import Seat
from app.service.refusals import game_is_frozen, no_such_game, not_now
from app.service.site import Site
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.service.writer import telling, turn_clocks
from app.service.writer.freezing import freezing_if_diverged
from app.store import game_texts, games, leagues, rulings, seats
from app.store.database import Tx
from app.store.seats import Player


def look(site: Site, game_id: str, visitor: Visitor) -> VisitorView:
    """Load a game as this visitor may see it. It plays nothing, and enters nothing overdue."""
    with freezing_if_diverged(site, game_id), site.database.read() as tx:
        if not (found := seats.with_game(tx, game_id)):
            raise no_such_game()
        stored, players = found
        if stored.game.status == "frozen":
            raise game_is_frozen()
        match = site.matches.load(tx, stored, len(players))
        seen = VisitorView.of(stored.game, players, match, visitor, site.clock())
        if stored.game.is_running:
            seen = _with_mail_waits(tx, seen, players, site.clock())
        if stored.game.has_rulings:
            seen = replace(seen, rulings=rulings.of_game(tx, game_id))
        if stored.game.league_id:
            seen = replace(seen, league=leagues.find(tx, stored.game.league_id))
            if visitor.person and leagues.is_master(tx, stored.game.league_id, visitor.person.id):
                seen = replace(seen, master_id=visitor.person.id)
        if match.rules.is_refereed:
            texts, is_referee = game_texts.by_hash(tx, game_id), seen.is_master and not seen.player
            own = replace(seen.seat_view, texts=texts, is_referee=is_referee)
            seen = replace(seen, seat_view=own)
    return seen


def _with_mail_waits(
    tx: Tx, seen: VisitorView, players: Mapping[Seat, Player], now: datetime
) -> VisitorView:
    """Move each due time by the wait for mail that the writer has not added yet."""
    for player in players.values():
        if player.is_untold and turn_clocks.is_owed_time(seen.game, player, now):
            player.told_at = telling.mail_left_at(tx, player)
    due = {seat: turn_clocks.due_with_wait(seen.game, each, now) for seat, each in players.items()}
    if due == seen.due and not any(each.mail_seconds_given for each in players.values()):
        return seen
    stopped = (seat for seat, each in players.items() if each.is_untold and not each.waits_until)
    return replace(seen, due=due, clocks_stopped=frozenset(stopped))


def come_to_table(site: Site, game_id: str, visitor: Visitor) -> VisitorView:
    """Look as a player does, which starts a clock that was waiting for their mail.

    It also marks the visitor's seat as used, so that its address can no longer be corrected.
    """
    seen = look(site, game_id, visitor)
    own = seen.player
    is_news = own and (
        not own.is_used or ((own.is_untold or own.has_unseen_turn) and visitor.is_present)
    )
    if not (own and is_news):
        return seen
    with site.database.write() as tx:
        # Only the mark of a first visit is worth waiting for. The next look sees to the rest.
        stored = games.find(tx, game_id, lock=True, wait=not own.is_used)
        if stored is None:
            return seen
        with telling.changing_seats(site, tx, stored.game) as locked:
            if player := visitor.seat_among(locked.players):
                player.is_used = True
                if visitor.is_present:
                    player.has_unseen_turn = False
                    telling.note_told(locked, player)
    return look(site, game_id, visitor)


def come_to_started_table(site: Site, game_id: str, visitor: Visitor) -> VisitorView:
    seen = come_to_table(site, game_id, visitor)
    require_started(seen)
    return seen


def require_started(seen: VisitorView) -> None:
    if seen.game.started_at is None:
        raise not_now(seen.game)
