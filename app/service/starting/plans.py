"""The name under which a game's own tests import `Guest`."""

from app.service.starting.new_games import Guest

__all__ = ["Guest"]
