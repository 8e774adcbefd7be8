"""Hunch: play the card that you hold, or swap it for one that may be worse."""

from app.games.hunch.rules import Hunch

__all__ = ["Hunch"]
