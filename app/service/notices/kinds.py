"""Declaring a kind of notice.

A notice is queued with a few facts, and worded when it is sent, by a function that these classes
decorate. The function's name is the kind's, and is stored in the outbox. Its docstring is the
manual's line about it. It returns None if the notice is out of date, which drops the notice.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from app.engine.phrase import Phrase
from app.engine.turns import Seat
from app.language import Voice
from app.service.site import Site
from app.service.visitor_view import VisitorView
from app.store.database import Tx
from app.store.leagues import League
from app.store.outbox import Notice, Priority, Queue
from app.store.people import Person

Wording = TypeVar("Wording", bound=Callable[..., object])
Values = dict[str, Any]

KINDS: dict[str, "NoticeKind[Any]"] = {}


class Letter(NamedTuple):
    """A mail before it is rendered. Its templates are `templates/mail/KIND.*`."""

    address: str | None
    voice: Voice
    values: Values
    name: str = ""
    headers: dict[str, str] | None = None


@dataclass(kw_only=True, eq=False)
class NoticeKind(Generic[Wording]):
    is_urgent: bool = False
    """Somebody is waiting for it, so it passes the rest of the queue."""
    name: str = field(init=False)
    word: Wording = field(init=False)
    queue: ClassVar[Queue] = "mail"

    def __call__(self, word: Wording) -> Self:
        self.name, self.word = word.__name__, word
        KINDS[self.name] = self
        return self

    @property
    def priority(self) -> Priority:
        return Priority.URGENT if self.is_urgent else Priority.USUAL

    def to(
        self,
        person_id: str | None,
        game_id: str | None = None,
        seat: Seat | None = None,
        /,
        **facts: Any,
    ) -> Notice:
        """Make a notice of this kind. With a seat, it is dropped if the person loses that seat."""
        return Notice(self.name, self.queue, self.priority, person_id, game_id, seat, facts)


@dataclass(kw_only=True, eq=False)
class AccountMail(NoticeKind[Callable[[Site, Notice, Person], Letter | None]]):
    """A mail that shows no table. It is sent at once, also to someone who has unsubscribed."""

    is_to_own_address: bool = True
    """If so, a failure marks the person's address as bouncing."""

    @property
    def priority(self) -> Priority:
        """An urgent one goes before even the turn mails, since someone sits waiting for it."""
        return Priority.FIRST if self.is_urgent else Priority.USUAL


@dataclass(kw_only=True, eq=False)
class GameMail(NoticeKind[Callable[[Site, Notice, VisitorView], Values | None]]):
    """A mail about a game. Its function adds values for its templates to those of the table."""

    takes_replies: bool = False
    is_needed_to_play: bool = False
    """If it does not arrive, the game master is told."""
    holds_clock: bool = False
    """The clock of an awaited player stands still until the mail server has taken it."""
    is_answer: bool = False
    """It answers the reader's own mail, so it ignores quiet hours and unsubscribing."""


@dataclass(kw_only=True, eq=False)
class LeagueMail(NoticeKind[Callable[[Tx, Notice, League], Values | None]]):
    """A mail about the league whose id is in its fact `league_id`.

    If its function gives a value `reply_to`, replies go to that address.
    """

    is_answer: bool = False
    """The reader asked for it, so it ignores unsubscribing."""


class ChannelPost(NoticeKind[Callable[[Notice, VisitorView], list[Phrase] | None]]):
    """A few public lines, for each channel of a person or, with no person, of the game."""

    queue = "web"


def holds_clock(notice: Notice) -> bool:
    """Whether an awaited player needs this mail to go on. A link that replaces all is one."""
    kind = KINDS[notice.kind]
    return isinstance(kind, GameMail) and (
        kind.holds_clock or bool(notice.facts.get("is_needed_now"))
    )
