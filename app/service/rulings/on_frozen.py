"""Cancelling a frozen game, which takes no replay and so no rules."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.phrase import _
from app.service import log_events
from app.service.matches import find_game
from app.service.notices import account_mails
from app.service.permissions import is_master_of
from app.service.refusals import NotAllowed, about_field, not_now
from app.service.rulings.ruling import read_reason
from app.service.site import Site
from app.service.visitors import Visitor
from app.service.writer.changes import mark_ended
from app.store import entries, games, news, outbox, rulings, seats
from app.store.database import Tx
from app.store.entries import Author, StoredEntry
from app.store.games import Game
from app.store.news import NewsItem, NewsKind
from app.store.people import Person
from app.store.rulings import NewRuling
from app.store.seats import Player


class FrozenGame(NamedTuple):
    game: Game
    player: Player | None
    may_cancel: bool


def look_at_frozen(site: Site, game_id: str, visitor: Visitor) -> FrozenGame:
    with site.database.read() as tx:
        game = find_game(tx, game_id).game
        is_master = visitor.person is not None and _may_cancel(tx, visitor.person, game)
        player = visitor.seat_among(seats.of_game(tx, game_id))
    return FrozenGame(game, player, is_master and game.status == "frozen")


def cancel_frozen(site: Site, master: Person, game_id: str, reason: str) -> None:
    """Add the entry that any cancelling does. It changes no position, so the digest stands."""
    with site.database.write() as tx:
        before = find_game(tx, game_id, lock=True)
        if not _may_cancel(tx, master, before.game):
            raise NotAllowed(_("Only this game’s game master can do that."))
        if before.game.status != "frozen":
            raise not_now(before.game)
        with about_field("reason"):
            reason = read_reason(reason)
        now, number = site.clock(), before.log_length + 1
        entry = StoredEntry(number, now, Author.MASTER, None, event=log_events.CANCELLED)
        entries.append(tx, {game_id: [entry]})
        rulings.add(tx, game_id, [NewRuling(number, master.id, reason)])
        game = replace(before.game, has_rulings=True, take_back=None)
        players = seats.of_game(tx, game_id)
        rows = seats.rows_of(players)
        mark_ended(game, players.values(), "cancelled", now)
        for player in players.values():
            player.asked_from = None
        games.save(tx, before, replace(before, game=game, log_length=number))
        seats.save(tx, rows, players)
        news.add(tx, [NewsItem(game_id, kind) for kind in (NewsKind.UPDATE, NewsKind.END)], now)
        told = [p.person_id for p in players.values() if p.person_id and not game.is_practice]
        notices = [account_mails.frozen.to(each, game_id, ruling=number) for each in told]
        outbox.queue(tx, notices, now)
    site.mail_waiting.set()


def _may_cancel(tx: Tx, person: Person, game: Game) -> bool:
    # A practice game has no game master, so its player may.
    return game.master_id == person.id or is_master_of(tx, person, game)
