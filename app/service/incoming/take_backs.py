"""Asking for a turn back by reply, and answering the mail that asks about one."""

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.reading.consent import consent_in
from app.reading.message import Message
from app.service.incoming.receipts import Receipt
from app.service.notices import game_mails
from app.service.notices.suggestions import TAKE_BACK, Proposal
from app.service.table import take_backs
from app.service.take_back_terms import consequences, facts_of

NO_MOVE_WITH_IT = _("No move is played from the same mail. Send it by itself.")


def answer_take_back(receipt: Receipt, message: Message) -> None:
    changes, reply = receipt.changes, receipt.reply
    request, answer = changes.game.take_back, consent_in(message, receipt.lexicon)
    if not reply.has_token:
        receipt.say(_("Your mail program did not use our reply address. Use the site."))
        return
    if request and answer is None:
        receipt.say(_("To answer the take-back, reply with just “yes” or “no”."))
        if reply.version >= (reply.player.asked_from or 0):
            receipt.proposal = Proposal(number=TAKE_BACK)
            return
    try:
        receipt.say(take_backs.answer_in(changes, reply.player, reply.version, agrees=bool(answer)))
        if changes.game.take_back:
            receipt.proposal = Proposal(number=TAKE_BACK)  # A no can still follow.
    except take_backs.OutOfDate as refusal:
        assert request
        receipt.say(refusal.reason, _("A new mail says how things stand."))
        changes.tell(reply.player.seat, game_mails.take_back, entry=request["entry"])
    except Refusal as refusal:
        receipt.say(refusal.reason)
    if answer is not None and any(each.may_be_a_move for each in message.sentences):
        receipt.say(NO_MOVE_WITH_IT)


def offer_to_ask(receipt: Receipt) -> None:
    """Say what asking for the last turn back comes to, and let a yes do it."""
    changes, player = receipt.changes, receipt.reply.player
    try:
        take_backs.require_may_ask(changes, player)
    except Refusal as refusal:
        receipt.say(refusal.reason)
        return
    turns = take_backs.turns_back_for(changes.match.turns, player.seat)
    receipt.say(
        _("Do you want to ask for your last turn back?"),
        *consequences(facts_of(receipt.seat_view, turns), receipt.names),
        _("Reply “yes” to ask for that."),
    )
    receipt.proposal = Proposal(version=receipt.seat_view.version, asks_turn_back=True)


def ask_turn_back(receipt: Receipt, proposal: Proposal) -> None:
    changes = receipt.changes
    try:
        take_backs.ask_in(receipt.site, changes, receipt.reply.player, proposal.version)
    except take_backs.OutOfDate as refusal:
        receipt.say(refusal.reason)
        offer_to_ask(receipt)
    except Refusal as refusal:
        receipt.say(refusal.reason)
    else:
        asked = _("The others have been asked. You get a mail when they have decided.")
        receipt.say(asked if changes.game.take_back else _("Your turn has been taken back."))
