"""Writing to all of a league's members."""

from datetime import timedelta
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service import rates
from app.service.leagues.access import locked_league
from app.service.notices import league_mails, mail_choices
from app.service.permissions import require_game_master, require_league_master
from app.service.refusals import Conflict, FieldProblems, TooOften
from app.service.site import Site
from app.service.typed import LONGEST_TITLE, lines, one_line
from app.store import league_members, league_messages, outbox
from app.store.database import Tx
from app.store.ids import id_from
from app.store.league_members import Member
from app.store.league_messages import Message
from app.store.people import Person

LONGEST_TEXT = 4000
_MESSAGES = rates.Rate("league message", 3, timedelta(days=1))
_SHOWN = 5


class Audience(NamedTuple):
    reached: list[Member]
    missed: list[Member]
    """Members without an address, or who want no mail."""


def audience(site: Site, master: Person, league_id: str) -> tuple[Audience, list[Message]]:
    """Say whom a message would reach, and list the latest ones."""
    with site.database.read() as tx:
        require_league_master(tx, master, league_id)
        return _audience(tx, league_id), league_messages.latest(tx, league_id, _SHOWN)


def write_to_members(site: Site, master: Person, league_id: str, subject: str, text: str) -> None:
    """Mail all members, or none. The same words go to the same members once a day."""
    require_game_master(site, master)
    with locked_league(site, master, league_id) as (tx, _league):
        problems = FieldProblems()
        with problems.checking("subject"):
            if not (subject := one_line(subject, LONGEST_TITLE)):
                raise Refusal(_("A subject is needed."))
        with problems.checking("text"):
            if not (text := lines(text, LONGEST_TEXT)):
                raise Refusal(_("A message is needed."))
        problems.raise_any()
        if not (reached := _audience(tx, league_id).reached):
            raise Conflict(_("No member can be reached by mail."))
        now = site.clock()
        what = (league_id, subject, text, str(now.date()), *(each.id for each in reached))
        if league_messages.find(tx, message_id := id_from(site.links.digest("message", *what))):
            return
        if not rates.allows(site, tx, _MESSAGES, league_id):
            raise TooOften(
                _("A league can send {most} messages a day. Try tomorrow.", most=_MESSAGES.most)
            )
        mail_choices.require_allowance(site, tx, master, len(reached))
        league_messages.add(tx, Message(message_id, league_id, master.id, subject, text, now))
        about = {"league_id": league_id, "message_id": message_id}
        outbox.queue(tx, [league_mails.to_members.to(e.person_id, **about) for e in reached], now)
    site.mail_waiting.set()


def _audience(tx: Tx, league_id: str) -> Audience:
    members = [each for each in league_members.of_league(tx, league_id) if not each.has_left]
    reached = [each for each in members if each.email and each.wants_mail and each.is_invitable]
    return Audience(reached, [each for each in members if each not in reached])
