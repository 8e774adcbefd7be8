"""Answering a reply. The receipt commits with the moves, and goes to the seat's address."""

from datetime import timedelta

from app.deadlines import BadDeadline
from app.engine.moves import UNDO
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.reading import common_words as common
from app.reading.absences import Absence
from app.reading.consent import consent_in
from app.reading.message import Message, read_message
from app.reading.turns import notation_in
from app.replies.automatic import is_form_letter
from app.service import rates
from app.service.incoming.plans import drop_plan, keep_plan, recall_plan
from app.service.incoming.receipts import Receipt, Reply
from app.service.incoming.take_backs import (
    NO_MOVE_WITH_IT,
    answer_take_back,
    ask_turn_back,
    offer_to_ask,
)
from app.service.incoming.turns import HOW_TO_TALK, answer_moves, play_moves, with_labels_spelled
from app.service.notices.suggestions import TAKE_BACK, Proposal
from app.service.refusals import has_resigned, not_now
from app.service.site import Site
from app.service.table import own_seat, talk
from app.service.writer.changes import GameChanges
from app.store import harmless_texts
from app.store.entries import Author

# Some out-of-office replies do not say that they are, and would answer our answer for ever.
_IDLE_ANSWERS = rates.Rate("answer", 10, timedelta(hours=1))
_SUGGESTIONS = rates.Rate("suggestion", 30, timedelta(hours=1))
_LAST_ANSWER = rates.Rate("last answer", 1, timedelta(hours=1))
_HELP = (
    _("Reply with your turn in your own words, in Dutch or English."),
    _("The word “auto” finishes your turn cautiously, and “undo” takes back your last move."),
    _("The word “status” asks for the position."),
    _(
        "Moves that come before your turn are offered as a plan. You can also “ask for my turn "
        "back”."
    ),
    HOW_TO_TALK,
)


def answer(site: Site, changes: GameChanges, reply: Reply, *, is_too_large: bool) -> None:
    receipt, earlier = Receipt(site, changes, reply), len(changes.entries)
    message = None if is_too_large else _read(receipt)
    if message:
        _obey(receipt, message)
    else:
        receipt.say(
            _("Your mail was too large to read, so nothing was played. Reply without attachments.")
        )
    has_played = any(
        each.move and each.author == Author.PLAYER for each in changes.entries[earlier:]
    )
    has_acted = len(changes.entries) > earlier or receipt.has_talked or receipt.has_proposed_moves
    if message and not has_acted and _seems_automatic(receipt, message):
        return
    reply.player.is_used = reply.player.is_used or reply.has_token or has_played
    suggests = receipt.buttons or any(
        each and each.plan for each in (receipt.proposal, reply.proposal)
    )
    rate, who = _SUGGESTIONS if suggests else _IDLE_ANSWERS, reply.player.person_id or ""
    if has_played or rates.allows(site, changes.tx, rate, who):
        receipt.send()
    elif rates.allows(site, changes.tx, _LAST_ANSWER, who):
        receipt.say(_("For the rest of this hour, you may get no answer unless a move is played."))
        receipt.send()


def _seems_automatic(receipt: Receipt, message: Message) -> bool:
    """Whether it reads like an out-of-office reply, with no question or notation in it."""
    lines = receipt.reply.mail.lines
    if not is_form_letter(lines):
        return False
    is_asking = message.request or any(line.endswith("?") for line in lines)
    return not (is_asking or notation_in(message.sentences, receipt.changes.match.rules).moves)


def _read(receipt: Receipt) -> Message:
    changes, (mail, player, _version, proposal, _has_token) = receipt.changes, receipt.reply
    lines, own_names = with_labels_spelled(receipt), {player.name.casefold(), *mail.sender_names}
    known = harmless_texts.of_person(changes.tx, player.person_id or "")

    def read(tags: set[str]) -> Message:
        return read_message(
            lines, receipt.lexicon, own_names, lambda text: receipt.tag(text) in tags
        )

    if proposal and (message := read(known | set(proposal.unused))).is_only_yes:
        return message
    return read(known)


def _obey(receipt: Receipt, message: Message) -> None:
    reply = receipt.reply
    is_about_moves = any(each.terms for each in message.sentences)
    if message.request == "back" and reply.player.is_away and reply.has_token:
        _take_seat_back(receipt)
    is_about_take_back = reply.proposal and reply.proposal.number == TAKE_BACK
    if is_about_take_back and _may_be_an_answer(receipt, message):
        answer_take_back(receipt, message)
    elif message.is_only_yes and reply.proposal:
        _confirm(receipt, reply.proposal)
    elif message.request == "drop plan" or _takes_back_a_yes(reply, message):
        drop_plan(receipt)
        if is_about_moves:
            answer_moves(receipt, message)
    elif _wants_turn_back(receipt, message):
        offer_to_ask(receipt)
        receipt.say(NO_MOVE_WITH_IT if message.request and is_about_moves else None)
    elif message.request == "help" and not is_about_moves:
        receipt.say(*_HELP)
    elif message.request == "status" and not is_about_moves:
        receipt.say(_("This is the game now."))
    else:
        answer_moves(receipt, message)
    if message.talk:
        _say_at_table(receipt, "\n".join(message.talk))
    if message.absence:
        _offer_absence(receipt, message.absence)
    if not (message.is_only_yes and reply.proposal and reply.proposal.plan):
        recall_plan(receipt)
    if not receipt.text:
        receipt.say(_("This is the game now."))


def _may_be_an_answer(receipt: Receipt, message: Message) -> bool:
    """Whether a reply to a take-back is for that. Its writer may play their turn instead."""
    exact = notation_in(message.sentences, receipt.changes.match.rules)
    if exact.is_sure or message.request or message.absence:
        return False
    if consent_in(message, receipt.lexicon) is not None or message.opens_with:
        return True
    is_a_move = any(each.may_be_a_move for each in message.sentences)
    return not is_a_move and bool(exact.unclear or not message.talk)


def _takes_back_a_yes(reply: Reply, message: Message) -> bool:
    """Whether it says no to the offer of the very plan that has been kept since."""
    is_kept = (
        reply.proposal
        and reply.proposal.plan
        and list(reply.proposal.plan) == reply.player.planned_moves
    )
    return bool(is_kept) and message.opens_with == common.NO


def _wants_turn_back(receipt: Receipt, message: Message) -> bool:
    """Whether it asks for that, or for an undo when the turn is over."""
    exact = notation_in(message.sentences, receipt.changes.match.rules)
    is_late_undo = set(exact.notation) == {UNDO} and not receipt.seat_view.can_undo
    return message.request == "turn back" or (
        is_late_undo and receipt.reply.player.may_take_back and not receipt.seat_view.on_turn
    )


def _confirm(receipt: Receipt, proposal: Proposal) -> None:
    changes, player = receipt.changes, receipt.reply.player
    if proposal.asks_turn_back:
        ask_turn_back(receipt, proposal)
        return
    if proposal.moves or proposal.plan:
        harmless_texts.add(changes.tx, player.person_id or "", proposal.harmless, changes.now)
        if proposal.plan:
            keep_plan(receipt, proposal)
        else:
            play_moves(receipt, proposal.moves, proposal.version)
        if proposal.is_away:
            receipt.offer_absence(proposal.away_until)
        return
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


def _take_seat_back(receipt: Receipt) -> None:
    changes, player = receipt.changes, receipt.reply.player
    if player.seat in changes.match.turns.resigned:
        receipt.say(has_resigned().reason)
    elif changes.game.finished_at:
        receipt.say(not_now(changes.game).reason)
    else:
        changes.take_back_seat(player, Author.PLAYER)
        receipt.say(_("{name} is back.", name=player.name))


def _say_at_table(receipt: Receipt, text: str) -> None:
    changes, player = receipt.changes, receipt.reply.player
    try:
        if not receipt.reply.has_token:
            raise Refusal(_("Your mail program did not use our reply address. Use the site."))
        person_id = player.person_id or ""
        talk.add_remark(receipt.site, changes.tx, changes.game.id, person_id, player.seat, text)
    except Refusal as refusal:
        receipt.say(_("Nothing was said at the table."), refusal.reason)
    else:
        receipt.has_talked = True
        receipt.say(_("Said at the table: “{text}”", text=" ".join(text.split())))


def _offer_absence(receipt: Receipt, absence: Absence) -> None:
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
