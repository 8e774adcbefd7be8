"""Why a post did not arrive. Only these words are kept: an answer's own could quote the address."""

from enum import StrEnum

from app.engine.phrase import Phrase, _


class Trouble(StrEnum):
    GONE = "gone"
    FORBIDDEN = "forbidden"
    MOVED = "moved"
    UNLISTED = "unlisted"
    REJECTED = "rejected"
    BUSY = "busy"
    UNREACHABLE = "unreachable"
    UNTRUSTED = "untrusted"
    FAULT = "fault"

    @property
    def is_final(self) -> bool:
        """Whether nothing more is to be posted to that address."""
        return self in (Trouble.GONE, Trouble.FORBIDDEN, Trouble.MOVED, Trouble.UNLISTED)

    @property
    def reason(self) -> Phrase:
        return {
            Trouble.GONE: _("The service says that the address does not exist."),
            Trouble.FORBIDDEN: _("The service does not let Turnpost post there."),
            Trouble.MOVED: _("The service points to another address, which is not followed."),
            Trouble.UNLISTED: _("The operator no longer allows that server."),
            Trouble.REJECTED: _("The service refused the message."),
            Trouble.BUSY: _("The service asked Turnpost to wait."),
            Trouble.UNREACHABLE: _("The service is down or cannot be reached."),
            Trouble.UNTRUSTED: _("The server’s certificate is not trusted."),
            Trouble.FAULT: _("Something went wrong on our side."),
        }[self]
