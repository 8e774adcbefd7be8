"""The mails that only a refereed game has."""

from app.service.notices.game_mails import is_still_that_turn
from app.service.notices.kinds import GameMail, Values
from app.service.site import Site
from app.service.terms import referee_due
from app.service.visitor_view import VisitorView
from app.store.games import ENDED
from app.store.outbox import Notice


@GameMail(is_urgent=True)
def referee_turn(site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """A refereed game waits for its game master. It has the answers."""
    if not (seen.is_master and seen.game.status == "playing" and is_still_that_turn(notice, seen)):
        return None
    return {"link": site.links.referee(seen.game.id), "ends_at": referee_due(seen.game)}


@GameMail()
def referee_reminder(site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """A refereed game still waits for its game master."""
    return referee_turn.word(site, notice, seen)


@GameMail()
def referee_too_late(site: Site, _notice: Notice, seen: VisitorView) -> Values:
    """A refereed game has ended without its game master, who is told."""
    return {"link": site.links.game(seen.game.id)}


@GameMail(takes_replies=True)
def from_referee(_site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """The game master has given points, corrected the question, or drawn for this player alone."""
    cause = notice.facts["cause"]
    # Points come with the next question's mail too, and with the result.
    is_overtaken = seen.game.status in ENDED or not is_still_that_turn(notice, seen)
    return None if cause != "drawn" and is_overtaken else {"cause": cause}
