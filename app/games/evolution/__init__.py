"""Evolution: breed species, feed them and keep them from being eaten."""

from app.games.evolution.rules import Evolution

__all__ = ["Evolution"]
