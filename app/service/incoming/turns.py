"""The moves in a reply: they are played, or proposed, or asked about."""

from collections.abc import Sequence

from app.engine.batch import play_batch
from app.engine.moves import UNDO, read_command, tidy
from app.engine.phrase import Phrase, _
from app.reading import common_words as common
from app.reading.message import Message
from app.reading.turns import Reading, notation_in, read_turn
from app.reading.wording import doubts, question
from app.service.incoming.plans import offer_plan
from app.service.incoming.receipts import Receipt
from app.service.incoming.take_backs import offer_to_ask
from app.service.refusals import Conflict
from app.service.table.play import (
    MOST_MOVES_AT_ONCE,
    MoveRefused,
    conflict_for,
    play_on,
    was_sent_before,
)

HOW_TO_TALK = _("A line that starts with “talk:” is said at the table.")
_NOTHING_PLAYED = _("Nothing was played.")


def with_labels_spelled(receipt: Receipt) -> list[str]:
    """The reply's lines, with each that is exactly a button's label replaced by its moves."""
    say = receipt.voice.say
    meanings = {tidy(say(each.label)): ", ".join(each.moves) for each in receipt.seat_view.offers}
    return [meanings.get(tidy(line), line) for line in receipt.reply.mail.lines]


def answer_moves(receipt: Receipt, message: Message) -> None:
    changes, reply, seat = receipt.changes, receipt.reply, receipt.reply.player.seat
    exact = notation_in(message.sentences, changes.match.rules)
    is_about_moves = exact.moves or any(each.terms for each in message.sentences)
    if not is_about_moves:
        _answer_without_moves(receipt, message, exact)
        return
    if conflict := conflict_for(changes, seat, reply.version):
        if (
            exact.is_sure
            and reply.has_token
            and was_sent_before(receipt.site, changes, seat, reply.version, exact.moves)
        ):
            play_moves(receipt, exact.moves, reply.version)  # Says what became of them.
        else:
            _say_conflict(receipt, conflict)
            offer_plan(receipt, message)
        return
    proposal = reply.proposal if message.opens_with == common.YES else None
    is_open = proposal and conflict_for(changes, seat, proposal.version) is None
    first = proposal.moves if proposal and is_open else ()
    reading = read_turn(message.sentences, receipt.seat_view, seat)
    is_repeated = reading.moves == first and not message.adds_something
    if first and not is_repeated:
        # "Yes, and then done" adds to what was proposed, if it can.
        added = read_turn(message.sentences, receipt.seat_view, seat, first)
        reading = added if added.moves[len(first) :] or not reading.moves else reading
    # In reply to a take-back, "go on, take it" may be about the turn.
    may_be_a_vote = reply.proposal and reply.proposal.is_vote and not exact.is_sure
    is_in_doubt = message.absence or may_be_a_vote
    may_play = reply.has_token and not is_in_doubt and (is_repeated or not first)
    if may_play and reading.is_sure:
        play_moves(receipt, reading.moves, reply.version)
    elif (
        may_play and reading.notation and play_batch(changes.match, seat, reading.notation).accepted
    ):
        # Notation stands up to the card that it draws, also if a later move is refused.
        play_moves(receipt, reading.notation, reply.version)
    elif reading.moves:
        _propose(receipt, reading)
    else:
        _ask(receipt, reading)


def play_moves(receipt: Receipt, moves: Sequence[str], version: int) -> None:
    changes = receipt.changes
    if len(moves) > MOST_MOVES_AT_ONCE:
        receipt.say(_("Give from 1 to {most} moves.", most=MOST_MOVES_AT_ONCE))
        return
    length = changes.match.length
    try:
        play_on(receipt.site, changes, receipt.reply.player.seat, version, moves)
    except Conflict as conflict:
        _say_conflict(receipt, conflict)
    except MoveRefused as refused:
        [move] = receipt.in_words([moves[refused.index]])
        refusal = _("“{line}” cannot be played.", line=move)
        receipt.say(refusal, refused.reason, _played(receipt, moves[: refused.standing]))
    else:
        if changes.match.length > length:
            receipt.say(_played(receipt, moves))
        elif read_command(moves[-1]) == UNDO:  # They may mean a later move, which still stands.
            receipt.say(_("The game has moved on since you last saw it, so nothing was played."))
        else:
            receipt.say(_("You sent these moves before, and they were played then."))


def _say_conflict(receipt: Receipt, conflict: Conflict) -> None:
    is_held_up = receipt.changes.game.status != "playing"
    receipt.say(conflict.reason, _NOTHING_PLAYED if is_held_up else None)


def _played(receipt: Receipt, moves: Sequence[str]) -> Phrase:
    return _("Played: {moves}.", moves=receipt.in_words(moves)) if moves else _NOTHING_PLAYED


def _propose(receipt: Receipt, reading: Reading) -> None:
    if len(reading.moves) > MOST_MOVES_AT_ONCE:
        receipt.say(_("Give from 1 to {most} moves.", most=MOST_MOVES_AT_ONCE))
        return
    receipt.say(_("Nothing has been played yet."), *doubts(reading))
    receipt.propose(reading.moves, reading.unused)


def _ask(receipt: Receipt, reading: Reading) -> None:
    receipt.say(*question(reading), _NOTHING_PLAYED)
    for moves in reading.options:
        receipt.add_button(moves)


def _answer_without_moves(receipt: Receipt, message: Message, exact: Reading) -> None:
    reply = receipt.reply
    if message.absence:
        receipt.propose((), exact.unused)
        return
    if not exact.unclear and (message.talk or message.requests):
        return
    if reply.player.state == "invited":
        receipt.say(_("A reply cannot accept or decline an invitation. Use the link below."))
    elif reply.proposal and message.opens_with == common.NO:
        receipt.say(_NOTHING_PLAYED, _("Write your turn again, or play it on the site."))
    elif message.is_only_yes:
        receipt.say(_NOTHING_PLAYED, _("The mail that you answered proposes nothing to confirm."))
    elif reply.proposal and message.opens_with == common.YES:
        _propose_again(receipt, exact)
    elif exact.unclear and receipt.seat_view.on_turn:
        _ask(receipt, read_turn(message.sentences, receipt.seat_view, reply.player.seat))
    elif exact.unclear:
        receipt.say(*doubts(exact), HOW_TO_TALK if reply.has_token else None)
    elif receipt.changes.game.status == "playing":
        receipt.say(
            _NOTHING_PLAYED,
            _(
                "Your mail holds no move. Write your moves at the very top, above anything "
                "quoted, and without » before them."
            ),
        )


def _propose_again(receipt: Receipt, exact: Reading) -> None:
    """Answer a yes that comes with more text, which may be a condition."""
    proposal, seat = receipt.reply.proposal, receipt.reply.player.seat
    assert proposal
    if proposal.moves and (conflict := conflict_for(receipt.changes, seat, proposal.version)):
        _say_conflict(receipt, conflict)
        return
    if proposal.asks_turn_back:
        offer_to_ask(receipt)
        return
    _propose(receipt, exact._replace(moves=proposal.moves))
    if proposal.plan and receipt.proposal:
        receipt.propose_plan(proposal.plan, proposal.plan_basis, exact.unused)
        receipt.proposal.version = proposal.version
    if proposal.is_away:
        receipt.offer_absence(proposal.away_until)
