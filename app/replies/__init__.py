"""Reading the mail that comes back: what kind it is, and what its writer added."""

from app.replies.incoming import LARGEST_MAIL, Incoming, read_mail

__all__ = ["LARGEST_MAIL", "Incoming", "read_mail"]
