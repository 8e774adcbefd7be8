"""A reply in a refereed game, whose whole new text is the answer."""

from app.engine.moves import tidy
from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.language import LANGUAGES, Voice
from app.reading.absences import is_back
from app.replies.automatic import is_form_letter
from app.replies.free_text import own_text
from app.service.incoming.absences import take_seat_back
from app.service.incoming.receipts import NO_REPLY_ADDRESS, Receipt
from app.service.table import answers
from app.service.table.play import conflict_for, play_on
from app.service.typed import passage

_OUR_WORDS = (_("For you alone"), _("These links are yours alone: do not forward this mail."))
_NOT_TAKEN = _("Your mail was not taken as your answer.")


def take_answer(receipt: Receipt) -> None:
    changes, reply, seat = receipt.changes, receipt.reply, receipt.reply.player.seat
    text = own_text(reply.mail.body, {reply.player.name.casefold(), *reply.mail.sender_names})
    if reply.has_token and reply.player.is_away and is_back(tidy(text)):
        take_seat_back(receipt)
        return
    try:
        if objection := _objection(receipt, text):
            raise Refusal(objection)
        text, standing = passage(text, answers.LONGEST_ANSWER), _standing_answer(receipt)
        if text == standing:
            receipt.say(_("You had given that answer already."))
            return
        version = changes.match.version_for(seat)
        play_on(receipt.site, changes, seat, version, [answers.as_move(text)])
    except Refusal as refusal:
        receipt.say(_NOT_TAKEN, refusal.reason)
    else:
        receipt.say(_("Your answer has been changed.") if standing else _("Your answer is in."))


def _objection(receipt: Receipt, text: str) -> Phrase | None:
    changes, reply, seat = receipt.changes, receipt.reply, receipt.reply.player.seat
    if not reply.has_token:
        return NO_REPLY_ADDRESS
    if conflict := conflict_for(changes, seat, changes.match.version_for(seat)):
        return conflict.reason
    if not answers.is_same_question(changes, seat, reply.version):
        return _("You replied to a mail from before this question. Reply to this one instead.")
    if is_form_letter(reply.mail.lines):
        return _("It reads like an out-of-office reply. If it is none, answer on the site.")
    if _quotes_our_mail(text):
        return _("Our own mail is in it, unmarked. Reply with only your answer, or use the site.")
    if not text.strip():
        return _("It has no text of your own. Write at the very top, above anything quoted.")
    return None


def _quotes_our_mail(text: str) -> bool:
    """Whether the label of a private message or our last words are in it, in any language."""
    words = " ".join(text.split())
    said = (Voice(language).say(each) for language in LANGUAGES for each in _OUR_WORDS)
    return any(each in words for each in said)


def _standing_answer(receipt: Receipt) -> str | None:
    changes, seat = receipt.changes, receipt.reply.player.seat
    given = receipt.seat_view.view.rounds[-1].answers.get(seat)
    return changes.text_of(given) if given else None
