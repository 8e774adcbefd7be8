"""A reply that comes before its turn: it is offered as a plan, and kept after a yes."""

from collections.abc import Sequence

from app.engine.moves import UNDO
from app.engine.phrase import _
from app.engine.plans import BadPlan, PlanTrial, PlanView, try_plan
from app.reading.consent import consent_in
from app.reading.message import Message
from app.reading.turns import read_turn
from app.reading.wording import doubts
from app.service.incoming.receipts import NO_REPLY_ADDRESS, Receipt
from app.service.notices.suggestions import Proposal
from app.service.refusals import Conflict
from app.service.table import plans
from app.service.table.play import MOST_MOVES_AT_ONCE

_NO_PLAN = _("It cannot be your plan for your next turn either.")


def offer_plan(receipt: Receipt, message: Message) -> None:
    """Read a reply as the player's next turn, if that is still to come."""
    seat_view, seat = receipt.seat_view, receipt.reply.player.seat
    try:
        turn = plans.require_may_plan(receipt.changes.game, seat_view)
    except Conflict:
        return
    if turn == seat_view.turns.finished:
        return
    start = PlanTrial(seat_view.foreseen)
    table = PlanView.of(start, seat) if start.position else seat_view
    reading = read_turn(message.sentences, table, seat)
    moves = reading.moves if reading.is_sure else reading.notation or reading.moves
    if UNDO in moves or len(moves) > MOST_MOVES_AT_ONCE:
        return
    if not moves:
        receipt.say(reading.refusal and _NO_PLAN, reading.refusal)
    elif trial := _tried(receipt, moves):
        receipt.say(*doubts(reading))
        receipt.propose_plan(trial.moves, trial.basis, reading.unused)


def keep_plan(receipt: Receipt, proposal: Proposal) -> None:
    changes, player = receipt.changes, receipt.reply.player
    try:
        turn = plans.require_may_plan(changes.game, receipt.seat_view, proposal.version)
        plans.keep(changes, player, turn, proposal.plan, proposal.plan_basis)
    except Conflict as conflict:
        receipt.say(conflict.reason)
        return
    receipt.say(
        _("Your plan is kept: {moves}.", moves=receipt.in_words(proposal.plan)),
        _("Your turn has come already, so it is tried at once.")
        if turn == changes.match.turns.finished
        else _("It is played when your turn comes, if it still fits. Nobody else can see it."),
    )


def wants_plan_dropped(receipt: Receipt, message: Message) -> bool:
    """Whether it asks for that, or says no to the offer of the very plan that is kept."""
    if "drop plan" in message.requests:
        return True
    offer, kept = receipt.reply.proposal, receipt.reply.player.planned_moves
    if not (kept and offer and list(offer.plan) == kept):
        return False
    is_for_this_turn = offer.version >= receipt.seat_view.waits_from
    return is_for_this_turn and consent_in(message, receipt.lexicon) is False


def drop_plan(receipt: Receipt) -> None:
    player = receipt.reply.player
    if not receipt.reply.has_token:
        receipt.say(NO_REPLY_ADDRESS)
    elif player.planned_moves:
        player.plan = None
        receipt.say(_("Your plan has been dropped. You can leave a new one."))
    else:
        receipt.say(_("You have no plan now."))


def recall_plan(receipt: Receipt) -> None:
    """Say that a plan stands, since a reply that was not understood may have meant to drop it."""
    if moves := receipt.reply.player.planned_moves:
        receipt.say(
            _(
                "Your plan still stands: {moves}. To drop it, reply “drop my plan”.",
                moves=receipt.in_words(moves),
            )
        )


def _tried(receipt: Receipt, moves: Sequence[str]) -> PlanTrial | None:
    try:
        return try_plan(receipt.seat_view, moves)
    except BadPlan as bad:
        [move] = receipt.in_words([moves[bad.index]])
        receipt.say(_NO_PLAN, _("“{move}”: {reason}", move=move, reason=bad.reason))
        return None
