"""Letting the computer move. It thinks outside every transaction, from its seat's view alone."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from app.computer.thinking import Question, think
from app.engine.batch import play_batch
from app.engine.moves import AUTO
from app.engine.seat_view import SeatView
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.writer.transaction import writing
from app.store import games
from app.store.entries import Author

logger = logging.getLogger(__name__)

Thinker = Callable[[Question], list[str]]
_LEASE = timedelta(seconds=10)


def play_computer_turns(
    site: Site, thinker: Thinker = think, should_stop: Callable[[], bool] = lambda: False
) -> None:
    """Until the computer is on turn nowhere. Any number of processes may do so."""
    while not should_stop():
        with site.database.write() as tx:
            game_id = games.lease_computer_turn(tx, site.clock(), site.clock() + _LEASE)
        if game_id is None:
            return
        with suppress(Frozen):
            _move(site, game_id, thinker)


def _move(site: Site, game_id: str, thinker: Thinker) -> None:
    with writing(site, game_id) as changes:
        if changes.game.status != "playing" or (level := changes.on_turn.level) is None:
            return
    seat_view = SeatView(changes.match, seat := changes.on_turn.seat)
    rules = seat_view.rules
    try:
        moves = thinker(Question(rules.name, rules.version, level, seat_view.view, seat_view.turns))
    except Exception as fault:
        # The fault's text may name a card.
        logger.error("The computer failed in game %s with %s", game_id, type(fault).__name__)
        moves = []
    with writing(site, game_id) as changes:
        is_unchanged = changes.match.last_played == seat_view.last_played
        if changes.game.status == "playing" and is_unchanged and changes.on_turn.level:
            batch = play_batch(changes.match, seat, moves)
            if not batch.entries:
                logger.error("The computer found no move in game %s, and is cautious", game_id)
                batch = play_batch(changes.match, seat, [AUTO])
            changes.add_moves(batch, Author.COMPUTER)
