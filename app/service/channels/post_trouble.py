"""Why a post did not arrive. Only these words are kept: an answer's own could quote the address."""

from enum import StrEnum
from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.store import posts
from app.store.database import Tx
from app.store.outbox import Notice, NoticeState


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


class Standing(NamedTuple):
    """What whoever set an address is shown of it."""

    host: str | None
    """None if nothing is being posted."""
    trouble: Trouble | None
    is_retried: bool = False


def standing_of(tx: Tx, like: Notice, host: str | None) -> Standing:
    last = posts.last_tried(tx, like)
    if last is None or last.problem is None or last.state == NoticeState.SENT:
        return Standing(host, None)

    return Standing(host, Trouble(last.problem), last.state == NoticeState.WAITING)
