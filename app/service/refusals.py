"""Why the service turns a request down, apart from the rules of a game."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.store.games import Game
from app.store.waits import Locked


class NotSignedIn(Refusal):
    pass


class NotAllowed(Refusal):
    pass


class NotFound(Refusal):
    pass


class Conflict(Refusal):
    """The request was made for a state of affairs that no longer holds, or not yet."""


class Frozen(Refusal):
    """The game lacks its rules, they fail, or it no longer replays as it was played."""

    def __init__(self, reason: Phrase, game_id: str = "") -> None:
        super().__init__(reason)
        self.game_id = game_id


class ServiceUnavailable(Refusal):
    """The service itself is at fault, for now."""


class Busy(ServiceUnavailable):
    """Something takes too long just now, and may well work in a moment."""


class Unconfirmed(Busy):
    """The work was not done in time, but may still be. `outcome` will tell."""

    def __init__(self, reason: Phrase, outcome: Future[Any]) -> None:
        super().__init__(reason)
        self.outcome = outcome


class TooOften(Refusal):
    pass


class BadFields(Refusal):
    """Every mistake in a form at once, by field: `deadline`, `players.2.email`."""

    def __init__(self, problems: Mapping[str, Phrase]) -> None:
        super().__init__(next(iter(problems.values())))
        self.problems = problems


class FieldProblems:
    """Collects refusals, so that one mistake does not hide the next."""

    def __init__(self) -> None:
        self._problems: dict[str, Phrase] = {}

    @contextmanager
    def checking(self, field: str) -> Iterator[None]:
        try:
            yield
        except ServiceUnavailable:
            raise
        except Refusal as refusal:
            self._problems.setdefault(field, refusal.reason)

    def __contains__(self, field: str) -> bool:
        return field in self._problems

    def raise_any(self) -> None:
        if self._problems:
            raise BadFields(self._problems)


@contextmanager
def about_field(field: str) -> Iterator[None]:
    """Turn a refusal in the block into a mistake in this field."""
    try:
        yield
    except ServiceUnavailable:
        raise
    except Refusal as refusal:
        raise BadFields({field: refusal.reason}) from None


def no_such_game() -> NotFound:
    return NotFound(_("There is no such game."))


def game_is_busy() -> Busy:
    return Busy(_("This game is busy just now, so nothing was changed. Try again in a moment."))


@contextmanager
def busy_if_locked() -> Iterator[None]:
    """Turn a wait for a game's lock that runs out into a refusal, which a form can show."""
    try:
        yield
    except Locked:
        raise game_is_busy() from None


def too_busy() -> Busy:
    return Busy(_("Turnpost is too busy just now, so nothing was changed. Try again in a moment."))


def unconfirmed(outcome: Future[Any]) -> Unconfirmed:
    reason = _("That is taking too long. Look in a moment whether it has gone through.")
    return Unconfirmed(reason, outcome)


def no_seat() -> NotAllowed:
    return NotAllowed(
        _(
            "You have no seat in this game. If you had one, it has a new link or another player: "
            "your newest mail says which."
        )
    )


def has_resigned() -> Conflict:
    return Conflict(_("That seat has resigned, which is final."))


def is_out() -> Conflict:
    return Conflict(_("That seat is out of the game."))


def not_now(game: Game) -> Conflict:
    """The refusal of something that cannot be done in a game with this status."""
    reasons = {
        "waiting": _("The game has not started."),
        "playing": _("The game is being played."),
        "paused": _("The game is paused."),
        "cancelled": _("The game was cancelled."),
    }
    return Conflict(reasons.get(game.status, _("The game is over.")))


def game_is_frozen() -> Frozen:
    return Frozen(
        _(
            "This game is frozen: its rules fail, or it no longer replays as it was played. "
            "Nothing is lost, and nobody can run out of time. The operator can set it right."
        )
    )


class PartlyDone(Refusal):
    """Part of a ruling stands. `remaining` has the fields for another try at the rest."""

    def __init__(self, reason: Phrase, remaining: dict[str, str]) -> None:
        super().__init__(reason)
        self.remaining = remaining
