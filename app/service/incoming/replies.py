"""Finding out whom an incoming mail is from, and having it dealt with once."""

from contextlib import suppress
from datetime import timedelta

from app.engine.phrase import _
from app.replies import LARGEST_MAIL, Incoming, read_mail
from app.replies.automatic import is_form_letter
from app.service import rates
from app.service.incoming.answers import answer
from app.service.incoming.frozen_games import say_it_was_not_played
from app.service.incoming.receipts import Receipt, Reply
from app.service.mailing import addresses
from app.service.notices import KINDS, game_mails, reply_addresses
from app.service.notices.kinds import GameMail
from app.service.notices.reply_addresses import ReplyToken
from app.service.notices.suggestions import TAKE_BACK, Proposal, Suggestions
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.table import suggestions
from app.service.writer.changes import GameChanges
from app.service.writer.queue import write
from app.store import outbox, received, seats
from app.store.outbox import Notice
from app.store.seats import Player

_MOST_TOKENS = 5
# The links may have been revoked because someone else has the mail.
_REVOKED_ANSWERS = rates.Rate("revoked answer", 2, timedelta(days=1))
# A reply address does not say which mail bounced, so it counts for the last that the seat needed.
_NEEDED = (game_mails.welcome.name, game_mails.turn.name, game_mails.receipt.name)


def receive(site: Site, raw: bytes) -> str:
    """Act on an incoming mail, and say what became of it, in words that are fit for a log."""
    mail = read_mail(raw)
    token, player = _addressed(site, mail)
    if mail.kind == "bounce":
        addresses.record_bounce(site, _bounced_keys(site, mail, player))
        return "a bounce"
    if mail.kind != "reply":
        return "automatic mail, ignored"
    answered = token or _answered_notice(site, mail)
    if answered is None or answered.game_id is None:
        return "a mail without a valid reply address, ignored"
    origin = token.signature if token else mail.returned_ids[0]
    key = site.links.tag("received", origin, mail.message_id or "", *mail.lines)

    def change(changes: GameChanges) -> str:
        # Once more, now that the game is locked.
        reply = _reply_to(site, changes, answered, mail)
        if not received.add(changes.tx, key, changes.now):
            return "a reply that was dealt with before"
        is_revoked = token is None and reply_addresses.tokens_in(mail.recipients)
        if reply and not is_revoked:
            answer(site, changes, reply, is_too_large=len(raw) > LARGEST_MAIL)
        elif isinstance(answered, Notice) and not is_form_letter(mail.lines):
            _answer_revoked(site, changes, answered.person_id, reply)
        return f"a reply for game {answered.game_id}"

    with suppress(Frozen):
        return write(site, answered.game_id, change)
    sender = answered if isinstance(answered, Notice) else player
    if sender and not is_form_letter(mail.lines):
        say_it_was_not_played(site, answered.game_id, sender.person_id, key)
    return f"a reply for game {answered.game_id}, which is frozen"


def _answer_revoked(
    site: Site, changes: GameChanges, person_id: str | None, reply: Reply | None
) -> None:
    """Tell the person whom the mail went to that its address is of no use any more."""
    if not rates.allows(site, changes.tx, _REVOKED_ANSWERS, person_id or ""):
        return
    if reply:
        receipt = Receipt(site, changes, reply)
        receipt.say(_("You answered a mail whose links were revoked, so nothing was played."))
        receipt.send()
    elif person_id not in (
        changes.game.master_id,
        *(p.person_id for p in changes.players.values()),
    ):
        # Their last news says what became of the seat.
        for facts in outbox.newest_facts(
            changes.tx, changes.game.id, person_id, game_mails.news.name, 1
        ):
            changes.tell_person(person_id, game_mails.news, entry=facts["entry"])


def _addressed(site: Site, mail: Incoming) -> tuple[ReplyToken, Player] | tuple[None, None]:
    with site.database.read() as tx:
        named = [*mail.recipients, *mail.returned_reply_to]
        for token in reply_addresses.tokens_in(named)[:_MOST_TOKENS]:
            if player := token.holder(site, seats.of_game(tx, token.game_id)):
                return token, player
    return None, None


def _bounced_keys(site: Site, mail: Incoming, player: Player | None) -> list[str]:
    """The keys of the mails that a bounce proves it has seen. Anyone can write a bounce."""
    keys = [message_id.partition("@")[0] for message_id in mail.returned_ids[:20]]
    if player and player.email in mail.failed:
        with site.database.read() as tx:
            if not outbox.has_any(tx, keys):
                return [outbox.last_key(tx, player.game_id, player.person_id, _NEEDED) or ""]
    return keys


def _answered_notice(site: Site, mail: Incoming) -> Notice | None:
    """The mail of ours that a reply names, if it comes without a valid reply address."""
    with site.database.read() as tx:
        found = outbox.sent_mail(tx, [each.partition("@")[0] for each in mail.returned_ids])
    is_to_a_seat = found and found[1].seat and isinstance(KINDS.get(found[1].kind), GameMail)
    return found[1] if found and is_to_a_seat else None


def _reply_to(
    site: Site, changes: GameChanges, answered: ReplyToken | Notice, mail: Incoming
) -> Reply | None:
    """Work out whose reply it is, and to what. None if that person has lost the seat."""
    if isinstance(answered, ReplyToken):
        if (player := answered.holder(site, changes.players)) is None:
            return None
        proposal = suggestions.proposal_numbered(changes.tx, player, answered.proposal)
        return Reply(mail, player, answered.version, proposal)
    player = changes.players.get(answered.seat or "")
    if player is None or player.person_id != answered.person_id:
        return None
    if answered.kind == game_mails.take_back.name:
        return Reply(
            mail,
            player,
            changes.match.version_for(player.seat),
            Proposal(number=TAKE_BACK),
            has_token=False,
        )
    proposal = Suggestions.of(answered.facts).proposal
    if proposal and proposal.link_tag != suggestions.link_tag(site, player):
        proposal = None
    return Reply(mail, player, changes.match.version_for(player.seat), proposal, has_token=False)
