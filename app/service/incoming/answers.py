"""Answering a reply. The receipt commits with the moves, and goes to the seat's address."""

from datetime import timedelta

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.reading.message import Message, read_message
from app.reading.turns import notation_in
from app.replies.automatic import is_form_letter
from app.service import rates
from app.service.incoming import absences, plans, take_backs
from app.service.incoming.free_answers import take_answer
from app.service.incoming.receipts import NO_REPLY_ADDRESS, Receipt, Reply
from app.service.incoming.turns import HOW_TO_TALK, answer_moves, play_moves, with_labels_spelled
from app.service.notices.suggestions import Proposal
from app.service.site import Site
from app.service.table import talk
from app.service.writer.changes import GameChanges
from app.store import harmless_texts
from app.store.entries import Author

# Some out-of-office replies do not say that they are, and would answer our answer for ever.
_IDLE_ANSWERS = rates.Rate("answer", 10, timedelta(hours=1))
_SUGGESTIONS = rates.Rate("suggestion", 30, timedelta(hours=1))
_LAST_ANSWER = rates.Rate("last answer", 1, timedelta(hours=1))
_IN_OWN_WORDS = _("Reply with your turn in your own words, in Dutch or English.")
_IN_NOTATION = _("Reply with your turn in the game’s notation, with a comma between moves.")
_HELP = (
    _("The word “auto” finishes your turn cautiously, and “undo” takes back your last move."),
    _("The word “status” asks for the position."),
    _("You can also “ask for my turn back”."),
    HOW_TO_TALK,
)
_HOW_TO_PLAN = _("Moves that come before your turn are offered as a plan.")


def answer(site: Site, changes: GameChanges, reply: Reply, *, is_too_large: bool) -> None:
    receipt, earlier = Receipt(site, changes, reply), len(changes.entries)
    message = None
    if is_too_large:
        receipt.say(
            _("Your mail was too large to read, so nothing was played. Reply without attachments.")
        )
    elif changes.match.rules.is_refereed:
        take_answer(receipt)
    else:
        _obey(receipt, message := _read(receipt))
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
    is_asking = message.requests or any(line.endswith("?") for line in lines)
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
    reply, requests = receipt.reply, message.requests
    is_about_moves = any(each.terms for each in message.sentences)
    if "back" in requests and reply.player.is_away and reply.has_token:
        absences.take_seat_back(receipt)
    drops_plan = plans.wants_plan_dropped(receipt, message)
    if drops_plan:
        plans.drop_plan(receipt)
    confirmed = _confirmed_by(message, reply.proposal)
    answers_take_back = take_backs.is_an_answer(receipt, message)
    if message.is_only_yes and reply.proposal and not (confirmed or answers_take_back):
        receipt.say(_("Your “yes” did not count. Send it by itself, in reply to the earlier mail."))
    if answers_take_back:
        take_backs.answer_take_back(receipt, message)
    elif confirmed:
        _confirm(receipt, confirmed)
    elif take_backs.wants_turn_back(receipt, message):
        take_backs.offer_to_ask(receipt, message)
    elif "help" in requests and not is_about_moves:
        rules = receipt.changes.match.rules
        receipt.say(_IN_OWN_WORDS if rules.vocabulary else _IN_NOTATION, *_HELP)
        receipt.say(None if rules.own_order else _HOW_TO_PLAN)
    elif "status" in requests and not is_about_moves:
        receipt.say(_("This is the game now."))
    elif is_about_moves or not drops_plan:
        answer_moves(receipt, message)
    if message.talk:
        _say_at_table(receipt, "\n".join(message.talk))
    if message.absence:
        absences.offer_absence(receipt, message.absence)
    if not (confirmed and confirmed.plan):
        plans.recall_plan(receipt)
    if not receipt.text:
        receipt.say(_("This is the game now."))


def _confirmed_by(message: Message, proposal: Proposal | None) -> Proposal | None:
    """The proposal, if the message says yes to it and asks for nothing that goes against it."""
    if not (proposal and message.is_only_yes):
        return None
    drops_it = "drop plan" in message.requests and proposal.plan
    goes_back = "turn back" in message.requests and not proposal.asks_turn_back
    return None if drops_it or goes_back else proposal


def _confirm(receipt: Receipt, proposal: Proposal) -> None:
    changes, player = receipt.changes, receipt.reply.player
    if proposal.moves or proposal.plan:
        harmless_texts.add(changes.tx, player.person_id or "", proposal.harmless, changes.now)
    if proposal.moves:
        play_moves(receipt, proposal.moves, proposal.version)
    elif proposal.plan:
        plans.keep_plan(receipt, proposal)
    elif proposal.asks_turn_back:
        take_backs.ask_turn_back(receipt, proposal)
    elif proposal.is_away:
        absences.go_away(receipt, proposal)
        return
    if proposal.is_away:
        receipt.offer_absence(proposal.away_until)


def _say_at_table(receipt: Receipt, text: str) -> None:
    changes, player = receipt.changes, receipt.reply.player
    try:
        if not receipt.reply.has_token:
            raise Refusal(NO_REPLY_ADDRESS)
        person_id = player.person_id or ""
        talk.add_remark(receipt.site, changes.tx, changes.game.id, person_id, player.seat, text)
    except Refusal as refusal:
        receipt.say(_("Nothing was said at the table."), refusal.reason)
    else:
        receipt.has_talked = True
        receipt.say(_("Said at the table: “{text}”", text=" ".join(text.split())))
