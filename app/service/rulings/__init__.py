"""What a game master can do to a game. Each ruling is a public entry, with a reason."""

from app.service.log_events import SENTENCES
from app.service.rulings import on_game, on_player, on_seating, on_time, refereeing, rewinding
from app.service.rulings.ruling import RULINGS

# Importing these modules declares every ruling, and the sentences of their log events.
__all__ = [
    "RULINGS",
    "SENTENCES",
    "on_game",
    "on_player",
    "on_seating",
    "on_time",
    "refereeing",
    "rewinding",
]
