"""The refereed game: the game master asks and scores, and Turnpost does the rest."""

from app.games.refereed.rules import Refereed

__all__ = ["Refereed"]
