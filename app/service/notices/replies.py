"""The name under which a game's own tests import `receive`."""

from app.service.incoming.replies import receive

__all__ = ["receive"]
