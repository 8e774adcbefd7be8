"""Asking for a turn back by reply, and answering the mail that asks about one."""

from app.engine.moves import UNDO
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.reading.consent import consent_in, holds_an_answer
from app.reading.message import Message
from app.reading.turns import notation_in
from app.service.incoming.receipts import NO_REPLY_ADDRESS, Receipt
from app.service.notices import game_mails
from app.service.notices.suggestions import TAKE_BACK, Proposal
from app.service.table import take_backs
from app.service.take_back_terms import consequences_now


def is_an_answer(receipt: Receipt, message: Message) -> bool:
    """Whether it answers a take-back. A reply to that mail may play the turn instead.

    An answer is one also when the request has closed: its writer may not know that, and "yes,
    take it" is then no move.
    """
    proposal = receipt.reply.proposal
    if not (proposal and proposal.is_vote):
        return False
    exact = notation_in(message.sentences, receipt.changes.match.rules)
    if exact.is_sure:
        return False
    if holds_an_answer(message) or consent_in(message, receipt.lexicon) is not None:
        return True
    is_something_else = message.requests or message.absence or _has_moves(message)
    return not is_something_else and bool(exact.unclear or not message.talk)


def answer_take_back(receipt: Receipt, message: Message) -> None:
    if receipt.reply.has_token:
        _vote(receipt, message)
    else:
        receipt.say(NO_REPLY_ADDRESS)
    _say_if_moves_are_left(receipt, message)


def wants_turn_back(receipt: Receipt, message: Message) -> bool:
    """Whether it asks for that, or for an undo when the turn is over."""
    if "turn back" in message.requests:
        return True
    own = receipt.seat_view
    is_too_late = receipt.reply.player.may_take_back and not (own.on_turn or own.can_undo)
    return is_too_late and set(notation_in(message.sentences, own.rules).notation) == {UNDO}


def offer_to_ask(receipt: Receipt, message: Message | None = None) -> None:
    """Say what asking for the last turn back comes to, and let a yes do it."""
    changes, player = receipt.changes, receipt.reply.player
    if message and "turn back" in message.requests:
        _say_if_moves_are_left(receipt, message)
    try:
        take_backs.require_may_ask(changes, player)
    except Refusal as refusal:
        receipt.say(refusal.reason)
        return
    turns = take_backs.turns_back_for(changes.match.turns, player.seat)
    receipt.say(
        _("Do you want to ask for your last turn back?"),
        *consequences_now(receipt.seat_view, turns, receipt.names),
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


def _vote(receipt: Receipt, message: Message) -> None:
    changes, reply, request = receipt.changes, receipt.reply, receipt.changes.game.take_back
    agrees = consent_in(message, receipt.lexicon)
    if request and agrees is None:
        receipt.say(_("To answer the take-back, reply with just “yes” or “no”."))
        if reply.version >= (reply.player.asked_from or 0):
            receipt.proposal = Proposal(number=TAKE_BACK)
            return
    try:
        receipt.say(take_backs.answer_in(changes, reply.player, reply.version, agrees=bool(agrees)))
        # A no can still follow, unless the receipt goes on to ask about an absence.
        if changes.game.take_back and not message.absence:
            receipt.proposal = Proposal(number=TAKE_BACK)
    except take_backs.OutOfDate as refusal:
        assert request
        receipt.say(refusal.reason, _("A new mail says how things stand."))
        changes.tell(reply.player.seat, game_mails.take_back, entry=request["entry"])
    except Refusal as refusal:
        receipt.say(refusal.reason)


def _has_moves(message: Message) -> bool:
    return any(each.may_be_a_move for each in message.sentences)


def _say_if_moves_are_left(receipt: Receipt, message: Message) -> None:
    if _has_moves(message):
        receipt.say(_("No move is played from the same mail. Send it by itself."))
