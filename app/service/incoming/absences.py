"""Going away and coming back by reply."""

from app.deadlines import BadDeadline
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.reading.absences import Absence
from app.service.incoming.receipts import Receipt
from app.service.notices.suggestions import Proposal
from app.service.refusals import has_resigned, not_now
from app.service.table import own_seat
from app.store.entries import Author


def offer_absence(receipt: Receipt, absence: Absence) -> None:
    changes, player = receipt.changes, receipt.reply.player
    try:
        until = absence.until(player.zone(changes.game.timezone), changes.now)
    except BadDeadline as refusal:
        receipt.say(_("It is not clear until when you are away."), refusal.reason)
        until = None
    receipt.offer_absence(until)
    if absence.names_a_start and receipt.proposal and receipt.proposal.is_away:
        receipt.say(
            _(
                "An absence starts at once. If you leave later, give the dates for all your games "
                "at {link}",
                link=receipt.site.links.holiday(),
            )
        )


def go_away(receipt: Receipt, proposal: Proposal) -> None:
    changes, player = receipt.changes, receipt.reply.player
    try:
        own_seat.require_may_decide(receipt.site, changes, player)
    except Refusal as refusal:
        receipt.say(refusal.reason)
        return
    if (until := proposal.away_until) and until <= changes.now:
        receipt.say(_("That time is in the past."))
        return
    own_seat.leave(changes, player, until)
    receipt.say(
        _("The computer plays for you until {moment}.", moment=until)
        if until
        else _("The computer plays for you until you are back."),
        _("Reply “I am back” to play again sooner.") if until else _("Then reply “I am back”."),
    )


def take_seat_back(receipt: Receipt) -> None:
    changes, player = receipt.changes, receipt.reply.player
    if player.seat in changes.match.turns.resigned:
        receipt.say(has_resigned().reason)
    elif changes.game.finished_at:
        receipt.say(not_now(changes.game).reason)
    else:
        changes.take_back_seat(player, Author.PLAYER)
        receipt.say(_("{name} is back.", name=player.name))
