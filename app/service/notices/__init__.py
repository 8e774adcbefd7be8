"""What people are told: each kind of notice, and the outbox that holds them until sent."""

from app.service.notices import account_mails, game_mails, league_mails, posts, referee_mails
from app.service.notices.kinds import KINDS

# Importing these modules declares every kind.
__all__ = ["KINDS", "account_mails", "game_mails", "league_mails", "posts", "referee_mails"]
