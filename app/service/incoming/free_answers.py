"""A reply in a refereed game, whose whole new text is the answer."""

from collections.abc import Sequence
from itertools import takewhile

from app.engine.moves import tidy
from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.reading.absences import is_back
from app.reading.boilerplate import device_in
from app.replies.automatic import is_form_letter
from app.replies.mime import CUT
from app.service.incoming.absences import take_seat_back
from app.service.incoming.receipts import NO_REPLY_ADDRESS, Receipt
from app.service.table import answers
from app.service.table.play import conflict_for, play_on
from app.service.typed import lines

_NOT_TAKEN = _("Your mail was not taken as your answer.")


def take_answer(receipt: Receipt) -> None:
    changes, reply, seat = receipt.changes, receipt.reply, receipt.reply.player.seat
    text = "\n".join(_without_signature(reply.mail.long_lines)).strip()
    if reply.has_token and reply.player.is_away and is_back(tidy(text)):
        take_seat_back(receipt)
        return
    try:
        if objection := _objection(receipt, text):
            raise Refusal(objection)
        text, standing = lines(text, answers.LONGEST_ANSWER), _standing_answer(receipt)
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
    if not text:
        return _("It has no text of your own. Write at the very top, above anything quoted.")
    if len(text) <= answers.LONGEST_ANSWER and text.endswith(CUT):
        return _("It has too many lines to read. Answer on the site.")
    return None


def _standing_answer(receipt: Receipt) -> str | None:
    changes, seat = receipt.changes, receipt.reply.player.seat
    given = receipt.seat_view.view.rounds[-1].answers.get(seat)
    return changes.text_of(given) if given else None


def _without_signature(typed: Sequence[str]) -> list[str]:
    """Leave out what a mail program adds: all from a `--` line on, and "Sent from my phone"."""
    kept = "\n".join(takewhile(lambda line: line != "--", typed)).strip().splitlines()
    is_added = len(kept) > 1 and not kept[-2] and device_in(kept[-1]) is not None
    return kept[:-1] if is_added else kept
