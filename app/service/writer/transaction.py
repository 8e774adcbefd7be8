"""The one way in which a game's log is written."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from app.engine.refusals import Refusal
from app.service.refusals import no_such_game
from app.service.site import Site
from app.service.writer import alarms
from app.service.writer.changes import GameChanges
from app.service.writer.freezing import freezing_if_diverged
from app.service.writer.league_points import book_game
from app.store import entries, games, outbox, seats
from app.store.games import StoredGame

logger = logging.getLogger(__name__)


@contextmanager
def writing(site: Site, game_id: str) -> Iterator[GameChanges]:
    """Lock a game, enter what is overdue, let the caller add to it, and commit.

    A `Refusal` from the caller is raised after the commit: what the changes holds by then stands.
    """
    refusal = None
    with freezing_if_diverged(site, game_id), site.database.write() as tx:
        before = games.find(tx, game_id, lock=True)
        if before is None:
            raise no_such_game()
        players = seats.of_game(tx, game_id)
        match = site.matches.load(tx, before, len(players))
        # The time is read under the lock, so that the entries' times never run backwards.
        changes = GameChanges(tx, site.settings, site.clock(), before.game, players, match)
        if changes.game.status == "frozen":
            # It replays again, so the fault has been mended. The turn starts afresh.
            changes.change(status="playing" if changes.game.started_at else "waiting")
            changes.restart_turn()
        alarms.catch_up(changes)
        try:
            yield changes
        except Refusal as refused:
            refusal = refused
        after = store(changes, before)
    announce(site, changes, after)
    if refusal:
        raise refusal


def announce(site: Site, changes: GameChanges, stored: StoredGame) -> None:
    """After the commit: tell the cache, the server's log and the background work."""
    site.matches.remember(stored, changes.match)
    game = stored.game
    for entry in (entry for entry in changes.entries if entry.event):
        logger.info("Game %s: %s", game.id, f"{entry.event} {entry.seat or ''}".rstrip())
    if changes.entries and game.status == "finished":
        logger.info("Game %s: finished", game.id)
    for kind in {notice.kind for notice in changes.notices}:
        if kind in outbox.URGENT or not site.sweeps.are_behind:
            (site.mail_waiting if kind.channel == "mail" else site.posts_waiting).set()
    if stored.game.computer_due_at:
        site.computer_waiting.set()


def store(changes: GameChanges, before: StoredGame) -> StoredGame:
    tx, match, game_id = changes.tx, changes.match, before.game.id
    if changes.entries and (result := match.sealed.result()):
        for seat, score, rank, points in result:
            seats.change(tx, game_id, seat, score=score, rank=rank, points=points)
        book_game(changes, result)
    alarms.set_alarm(changes)
    after = StoredGame(changes.game, before.secret, match.length, match.position.digest())
    entries.append(tx, game_id, changes.entries)
    games.save(tx, before, after)
    outbox.queue(tx, changes.notices, changes.now)
    return after
