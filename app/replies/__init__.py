"""Reading the mail that comes back: what kind it is, and which moves it holds."""

from app.replies.incoming import LARGEST_MAIL, Incoming, read_mail
from app.replies.parsing import ParsedReply, parse_reply

__all__ = ["LARGEST_MAIL", "Incoming", "ParsedReply", "parse_reply", "read_mail"]
