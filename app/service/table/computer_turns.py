"""Letting the computer move. It thinks outside every transaction, from its seat's view alone."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta

from app.computer.thinking import MoveRequest, NoAnswer
from app.engine.batch import Batch
from app.engine.match import Match
from app.service.refusals import Busy, Frozen
from app.service.site import Site
from app.service.writer.changes import GameChanges
from app.service.writer.faults import RulesFailed, cautious_turn, tried
from app.service.writer.queue import write
from app.store import computer_queue
from app.store.computer_queue import Lane
from app.store.entries import Author
from app.store.seats import Player

logger = logging.getLogger(__name__)

Thinker = Callable[[MoveRequest], list[str]]
_LEASE = timedelta(seconds=10)


def lease_turn(
    site: Site,
    lanes: Sequence[Lane] = tuple(Lane),
    *,
    busy: Sequence[str] = (),
    slow: Sequence[str] = (),
) -> tuple[str, Lane] | None:
    """Claim the game that has waited longest in these lanes, but none that is `busy`."""
    with site.database.write() as tx:
        now = site.clock()
        return computer_queue.lease(tx, now, now + _LEASE, lanes, busy, slow)


def play_turn(site: Site, game_id: str, thinker: Thinker) -> None:
    with suppress(Frozen, Busy):
        _move(site, game_id, thinker)


def _next_to_think(changes: GameChanges) -> tuple[Match, Player | None]:
    computers = (each for each in changes.awaited if each.level and changes.game.is_running)
    return changes.match, min(computers, key=lambda each: each.level != "easy", default=None)


def _move(site: Site, game_id: str, thinker: Thinker) -> None:
    asked, player = write(site, game_id, _next_to_think)
    if not (player and player.level):
        return
    seat = player.seat
    try:
        moves = thinker(MoveRequest.for_seat(asked, seat, player.level))
    except Exception as fault:
        logger.error("The computer failed in game %s with %s", game_id, NoAnswer.because_of(fault))
        moves = []

    def change(changes: GameChanges) -> None:
        is_unchanged = changes.match.fresh_from(seat) == asked.fresh_from(seat)
        if changes.game.is_running and is_unchanged and changes.players[seat].level:
            batch = Batch(changes.match)
            try:
                batch = tried(changes.match, seat, moves)
            except RulesFailed as fault:
                logger.error("The computer's move fails in game %s: %s", game_id, fault)
            if not batch.entries:
                logger.error("The computer found no move in game %s, and is cautious", game_id)
                batch = cautious_turn(changes.match, seat)
            changes.add_moves(batch, Author.COMPUTER)

    write(site, game_id, change)
