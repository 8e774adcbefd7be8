"""Dam: collect animals and spend them on building cards. After the Bebras Cards."""

from app.games.dam.rules import Dam

__all__ = ["Dam"]
