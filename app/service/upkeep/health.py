"""How the service is doing, for monitors and the operator."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from app.engine.phrase import Phrase
from app.service import missing_games
from app.service.mailing import pace
from app.service.mailing.causes import Cause
from app.service.site import Site
from app.store import games, installation, mail_history, mail_troubles, outages, outbox
from app.store.database import Tx
from app.store.mail_troubles import MailTrouble, Part

_SWEEP_IS_LATE = timedelta(minutes=1)
_MAIL_IS_LATE = timedelta(minutes=15)
_IS_SLOW = timedelta(minutes=2)
_TROUBLES_SHOWN = 10


class Problem(NamedTuple):
    """What is wrong with sending mail or with reading replies."""

    part: Part
    cause: Cause
    since: datetime
    words: str = ""
    retry_at: datetime | None = None
    """When the server is tried again. None if the server does not fail."""
    until: datetime | None = None

    @property
    def status(self) -> Literal["failing", "slow"]:
        return "failing" if self.retry_at or self.cause == Cause.FAULT else "slow"


class HealthReport(NamedTuple):
    last_sweep: datetime
    """When this process last swept."""
    oldest_waiting_mail: datetime | None
    """Since when the oldest mail has waited, leaving out mail held for quiet hours."""
    sweep_is_stuck: bool
    silent_since: datetime | None
    """Set if no heartbeat is being stored, as on a full disk. All clocks then stand still."""
    mail_is_late: bool
    problems: dict[Part, Problem | None]
    """For each part that is in use."""
    game_troubles: list[Phrase]
    """Packages that do not load, and games that are frozen."""

    @property
    def mail_is_troubled(self) -> bool:
        return self.mail_is_late or any(self.problems.values())

    @property
    def is_degraded(self) -> bool:
        return self.mail_is_troubled or bool(self.game_troubles)


class MailHistory(NamedTuple):
    waiting: int
    last_taken_at: datetime | None
    refused_since: str | None
    """The server's words, if it has refused an address since then."""
    polled_at: datetime | None
    earlier: list[Problem]


def report(site: Site) -> HealthReport:
    """Report on the sweep, the mail and the installed games. Raises `DatabaseAway`."""
    now, last_sweep = site.clock(), site.sweeps.last_at
    with site.database.read() as tx:
        oldest = outbox.oldest_waiting_mail(tx, now)
        problems: dict[Part, Problem | None] = {"sender": _of_sender(site, tx, now)}
        if site.settings.imap_url:
            problems["mailbox"] = _of_mailbox(site, tx, now)
        game_troubles = missing_games.health_in(tx)
        last_beat = outages.last_beat(tx)
    patience = max(site.settings.longest_silence, _SWEEP_IS_LATE)
    return HealthReport(
        last_sweep,
        oldest,
        # A sweep in the future was the last before the clock was set back.
        sweep_is_stuck=abs(now - last_sweep) > patience,
        silent_since=last_beat if last_beat and now - last_beat > patience else None,
        mail_is_late=oldest is not None and now - oldest > _MAIL_IS_LATE,
        problems=problems,
        game_troubles=game_troubles,
    )


def history(site: Site) -> MailHistory:
    with site.database.read() as tx:
        taken_at = mail_history.last_taken_at(tx)
        return MailHistory(
            outbox.count_waiting(tx)["mail"],
            taken_at,
            mail_history.last_refusal_since(tx, taken_at),
            installation.polled_at(tx),
            [_as_problem(each) for each in mail_troubles.latest_ended(tx, _TROUBLES_SHOWN)],
        )


def counts(site: Site) -> tuple[dict[str, int], dict[str, int]]:
    """Count games by status, and waiting notices by channel."""
    with site.database.read() as tx:
        return games.count_by_status(tx), outbox.count_waiting(tx)


def _of_sender(site: Site, tx: Tx, now: datetime) -> Problem | None:
    if trouble := mail_troubles.current(tx, "sender"):
        return _as_problem(trouble)
    if since := outbox.oldest_waiting_with(tx, Cause.FAULT):
        return Problem("sender", Cause.FAULT, since)
    since = outbox.longest_due_mail(tx, now)
    if since is None or now - since <= _IS_SLOW + site.settings.longest_silence:
        return None
    return Problem(
        "sender", Cause.OWN_RATE if pace.rate_is_used_until(site, tx, now) else Cause.SLOW, since
    )


def _of_mailbox(site: Site, tx: Tx, now: datetime) -> Problem | None:
    if trouble := mail_troubles.current(tx, "mailbox"):
        return _as_problem(trouble)
    since = installation.polled_at(tx)
    if since is None or now - since <= _IS_SLOW + 2 * site.settings.longest_silence:
        return None
    return Problem("mailbox", Cause.UNREAD, since)


def _as_problem(trouble: MailTrouble) -> Problem:
    _id, part, cause, words, began_at, retry_at, ended_at = trouble
    return Problem(part, Cause(cause), began_at, words, retry_at, ended_at)
