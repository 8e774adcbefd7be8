"""Reading the mail that comes back: what kind it is, and which moves it holds."""

from app.replies.incoming import LARGEST_MAIL, Incoming, read_mail
from app.replies.parsing import ParsedReply, read_orders

__all__ = ["LARGEST_MAIL", "Incoming", "ParsedReply", "read_mail", "read_orders"]
