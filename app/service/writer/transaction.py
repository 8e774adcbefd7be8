"""The one way in which a game is written: lock it, collect the changes, store them, commit."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from app.engine.refusals import Refusal
from app.service.matches import find_game
from app.service.notices import destinations
from app.service.site import Site
from app.service.writer import alarms, repairs
from app.service.writer.changes import TURN_NOTICES, GameChanges
from app.service.writer.faults import blaming
from app.service.writer.freezing import freezing_if_diverged
from app.service.writer.league_points import book_game
from app.service.writer.news import Outline, news_since, outline_of
from app.store import entries, game_texts, games, news, outbox, rulings, seats
from app.store.games import StoredGame
from app.store.outbox import Priority

logger = logging.getLogger(__name__)


@contextmanager
def writing(site: Site, game_id: str) -> Iterator[GameChanges]:
    """Lock a game, enter what is overdue, let the caller add to it, and commit.

    A `Refusal` from the caller is raised after the commit: what was collected by then stands.
    """
    refusal = None
    with freezing_if_diverged(site, game_id), site.database.write() as tx:
        before = find_game(tx, game_id, lock=True)
        players = seats.of_game(tx, game_id)
        seats_before, match = seats.rows_of(players), site.matches.load(tx, before, len(players))
        # The time is read under the lock, so that the entries' times never run backwards.
        changes = GameChanges(tx, site.settings, site.clock(), replace(before.game), players, match)
        outline = outline_of(changes)
        with blaming(match.rules):
            repairs.thaw(site, changes)
            repairs.fill_seats_of_the_erased(changes)
            alarms.catch_up(changes)
        try:
            yield changes
        except Refusal as refused:
            refusal = refused
        with blaming(match.rules):
            after = store(changes, before, seats_before, outline)
    announce(site, changes, after)
    if refusal:
        raise refusal


def store(
    changes: GameChanges,
    before: StoredGame,
    seats_before: Mapping[str, tuple[Any, ...]],
    outline_before: Outline,
) -> StoredGame:
    """Write all that was collected, with what follows: plans, the result and the next alarm."""
    alarms.settle(changes)
    tx, match, game_id = changes.tx, changes.match, before.game.id
    entries.append(tx, game_id, changes.entries)
    rulings.add(tx, game_id, changes.rulings)
    game_texts.add(tx, game_id, changes.texts)
    if changes.entries and (result := match.sealed.result()):
        for place in result:
            player = changes.players[place.seat]
            player.score, player.rank, player.points = place.score, place.rank, place.points
        book_game(changes, result)
    alarms.set_next(changes)
    after = StoredGame(changes.game, before.secret, match.length, match.digest())
    games.save(tx, before, after)
    seats.save(tx, seats_before, changes.players)
    for seat in changes.told_again:
        outbox.drop_waiting(tx, game_id, seat, TURN_NOTICES, changes.now)
    changes.notices = destinations.addressed(tx, game_id, changes.notices)
    outbox.queue(tx, changes.notices, changes.now)
    news.add(tx, news_since(outline_before, changes), changes.now)
    return after


def announce(site: Site, changes: GameChanges, stored: StoredGame) -> None:
    """After the commit, tell the cache, the server's log and the background work."""
    site.matches.remember(stored, changes.match)
    game = stored.game
    for entry in (entry for entry in changes.entries if entry.event):
        logger.info("Game %s: %s", game.id, f"{entry.event} {entry.seat or ''}".rstrip())
    if changes.entries and game.status == "finished":
        logger.info("Game %s: finished", game.id)
    for notice in changes.notices:
        if notice.priority <= Priority.URGENT or not site.sweeps.are_behind:
            (site.mail_waiting if notice.queue == "mail" else site.posts_waiting).set()
    if game.computer_due_at:
        site.computer_waiting.set()
