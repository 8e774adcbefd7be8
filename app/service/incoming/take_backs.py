"""A reply to the mail that asks about a take-back."""

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.reading.consent import consent_in
from app.reading.message import Message
from app.service.incoming.receipts import Receipt
from app.service.notices import game_mails
from app.service.notices.suggestions import TAKE_BACK, Proposal
from app.service.table import take_backs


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
    except take_backs.OutOfDate as refusal:
        assert request
        receipt.say(refusal.reason, _("A new mail says how things stand."))
        changes.tell(reply.player.seat, game_mails.take_back, entry=request["entry"])
    except Refusal as refusal:
        receipt.say(refusal.reason)
