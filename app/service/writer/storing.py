"""Storing what was collected for some games, with one statement for each table."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from app.service.notices import destinations
from app.service.site import Site
from app.service.writer import alarms
from app.service.writer.changes import TURN_NOTICES, GameChanges
from app.service.writer.faults import blaming
from app.service.writer.league_points import book_game
from app.service.writer.news import Outline, news_since
from app.store import entries, game_texts, games, news, outbox, rulings, seats
from app.store.database import Tx
from app.store.games import StoredGame
from app.store.outbox import Priority

logger = logging.getLogger(__name__)


class Before(NamedTuple):
    """A game as it was found, so that only the differences are stored. A new one has no seats."""

    stored: StoredGame
    seats: Mapping[str, Mapping[str, Any]] = {}
    outline: Outline = Outline()


class Finished(NamedTuple):
    before: Before
    changes: GameChanges
    after: StoredGame


def finish(before: Before, changes: GameChanges) -> Finished:
    """Add what follows from the changes: plans, the result and the next alarm."""
    with blaming(changes.match.rules):
        alarms.settle(changes)
        match = changes.match
        if changes.entries and (result := match.sealed.result()):
            for place in result:
                player = changes.players[place.seat]
                player.score, player.rank, player.points = place.score, place.rank, place.points
            book_game(changes, result)
        alarms.set_next(changes)
        digest = match.digest() if changes.entries else before.stored.digest
    return Finished(
        before, changes, StoredGame(changes.game, before.stored.secret, match.length, digest)
    )


def store(tx: Tx, finished: Sequence[Finished], now: datetime) -> None:
    by_id = {each.after.game.id: each.changes for each in finished}
    entries.append(tx, {game_id: changes.entries for game_id, changes in by_id.items()})
    games.save_all(tx, [(each.before.stored, each.after) for each in finished])
    seats.save_all(tx, [(each.before.seats, each.changes.players) for each in finished])
    for game_id, changes in by_id.items():  # These are rare.
        rulings.add(tx, game_id, changes.rulings)
        game_texts.add(tx, game_id, changes.texts)
        for seat in changes.told_again:
            outbox.drop_waiting(tx, game_id, seat, TURN_NOTICES, now)
    addressed = destinations.addressed(tx, [(each.game, each.notices) for each in by_id.values()])
    for changes, notices in zip(by_id.values(), addressed, strict=True):
        changes.notices = notices
    outbox.queue(tx, [notice for notices in addressed for notice in notices], now)
    items = [item for each in finished for item in news_since(each.before.outline, each.changes)]
    news.add(tx, items, now)


def announce(site: Site, finished: Finished) -> None:
    """After the commit, tell the server's log and the background work."""
    changes, game = finished.changes, finished.after.game
    for entry in (entry for entry in changes.entries if entry.event):
        logger.info("Game %s: %s", game.id, f"{entry.event} {entry.seat or ''}".rstrip())
    if changes.entries and game.status == "finished":
        logger.info("Game %s: finished", game.id)
    for notice in changes.notices:
        if notice.priority <= Priority.URGENT or not site.sweeps.are_behind:
            (site.mail_waiting if notice.queue == "mail" else site.posts_waiting).set()
    if game.computer_due_at:
        site.computer_waiting.set()
