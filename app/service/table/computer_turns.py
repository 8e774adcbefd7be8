"""Letting the computer move. It thinks outside every transaction, from its seat's view alone."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from app.computer.thinking import MoveRequest, think
from app.engine.batch import Batch
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.writer.faults import RulesFailed, cautious_turn, tried
from app.service.writer.transaction import writing
from app.store import games
from app.store.entries import Author

logger = logging.getLogger(__name__)

Thinker = Callable[[MoveRequest], list[str]]
_LEASE = timedelta(seconds=10)


def play_computer_turns(
    site: Site, thinker: Thinker = think, should_stop: Callable[[], bool] = lambda: False
) -> None:
    """Play until no game awaits the computer. Any number of processes may do so."""
    while not should_stop():
        with site.database.write() as tx:
            game_id = games.lease_computer_turn(tx, site.clock(), site.clock() + _LEASE)
        if game_id is None:
            return
        with suppress(Frozen):
            _move(site, game_id, thinker)


def _move(site: Site, game_id: str, thinker: Thinker) -> None:
    with writing(site, game_id) as changes:
        player = next((each for each in changes.awaited if each.level), None)
        if not (changes.game.is_running and player and player.level):
            return
    seat, asked = player.seat, changes.match
    try:
        moves = thinker(MoveRequest.for_seat(asked, seat, player.level))
    except Exception as fault:
        # The fault's text may name a card.
        logger.error("The computer failed in game %s with %s", game_id, type(fault).__name__)
        moves = []
    with writing(site, game_id) as changes:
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
