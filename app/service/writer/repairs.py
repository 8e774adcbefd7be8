"""Setting a game right after what happened while it could not be written."""

from app.engine.entries import LogEvent
from app.service import log_events
from app.service.site import Site
from app.service.writer.changes import GameChanges
from app.service.writer.faults import RulesFailed, cautious_turn
from app.store.entries import Author

_MOST_FAULTS = 2


def thaw(site: Site, changes: GameChanges) -> None:
    """Let a frozen game that replays again go on as it was, with a whole turn.

    Raises `RulesFailed` if it would only freeze again, which would mail everyone twice more.
    """
    game, match = changes.game, changes.match
    if game.status == "frozen":
        if site.faults[game.id] >= _MOST_FAULTS:
            raise RulesFailed("it has frozen twice, and waits for a restart")
        for seat in match.turns.awaited if game.started_at else ():
            match = cautious_turn(match, seat).match
        game.status = "paused" if game.paused_until else "playing" if game.started_at else "waiting"
        for player in changes.awaited:
            player.turn_due = changes.now  # An earlier release cleared it on freezing.
        changes.restart_turn(*changes.on_the_clock)
        changes.wait_for_referee()


def fill_seats_of_the_erased(changes: GameChanges) -> None:
    """Give the computer each seat whose person is gone, or before the start, free the seat."""
    for seat, player in list(changes.players.items()):
        is_held = player.state in ("taken", "invited") and not changes.game.finished_at
        if not is_held or player.person or player.computer:
            continue
        if changes.game.started_at:
            player.computer = "easy"
            player.forget_absence()
        elif player.is_claimed:
            changes.open_seat(seat)
        else:
            player.state = "declined"
        changes.tell_master(changes.add_event(LogEvent(log_events.LEFT, seat), Author.PLAYER), [])
