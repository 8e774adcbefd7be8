"""The mails about a game."""

from datetime import datetime

from app.engine.events import SeenLogEvent
from app.engine.moves import AUTO, Offer
from app.engine.phrase import _
from app.service import log_events
from app.service.notices.kinds import GameMail, Values
from app.service.notices.restoring import restore_values
from app.service.notices.suggestions import TAKE_BACK, Proposal, Suggestions
from app.service.notices.welcome import welcome_to
from app.service.site import Site
from app.service.take_back_terms import consequences, consequences_now
from app.service.terms import ends_unless_back, terms_of
from app.service.visitor_view import VisitorView
from app.store import outbox, remarks
from app.store.games import ENDED
from app.store.outbox import Notice, NoticeState
from app.store.remarks import Excerpt

_MOST_MOVES_LISTED = 150
_MOST_REMARKS = 10


@GameMail(is_needed_to_play=True)
def invitation(_site: Site, _notice: Notice, seen: VisitorView) -> Values | None:
    """A game waits for the player to accept or decline."""
    is_open = seen.player and seen.player.state == "invited" and seen.game.status == "waiting"
    return {"terms": terms_of(seen.game)} if is_open else None


@GameMail(takes_replies=True, is_needed_to_play=True)
def welcome(site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """The player has a seat in a game that has begun, and their turn is yet to come."""
    player, turns = seen.player, seen.turns
    if player is None or seen.game.status in ENDED:
        return None
    since = range(notice.facts["turn"], turns.finished)
    if _waits_for_reader(seen) or any(player.seat in turns.seats_in(each) for each in since):
        return None  # The turn has come meanwhile, and its mail does the welcoming.
    return {"welcome": welcome_to(seen, player, site.links)}


@GameMail(is_urgent=True, takes_replies=True, is_needed_to_play=True, holds_clock=True)
def turn(site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """It is the player's turn."""
    if not (seen.player and is_still_their_turn(notice, seen)):
        return None
    sent = _last_sent(site, seen)
    was_welcomed = welcome.name in sent or turn.name in sent
    return {
        "offers": _offers(site, seen),
        "talk": _talk(site, seen, sent),
        "welcome": None if was_welcomed else welcome_to(seen, seen.player, site.links),
    }


@GameMail(takes_replies=True)
def reminder(site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """The player's time is running out. It is sent again when their reserve does."""
    if not (seen.player and is_still_their_turn(notice, seen)):
        return None
    seat = seen.player.seat
    reserve = None if seat in seen.on_reserve else seen.reserves.get(seat)
    return {"talk": _talk(site, seen, _last_sent(site, seen)), "reserve": reserve}


@GameMail(takes_replies=True)
def played_for_you(site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """The player's turn was played by their plan, was passed for them, or ran out of time."""
    if seen.player is None or _is_taken_back(notice, seen):
        return None
    parts = seen.seat_view.seen_turns[notice.facts["turn"]].parts()
    own = [event for part in parts if part.seat == seen.player.seat for event in part.events]
    limit, missed = seen.game.missed_limit, seen.player.missed
    return {
        "cause": notice.facts["cause"],
        "text": notice.facts.get("text"),
        "own_turn": [event for event in own if not isinstance(event, SeenLogEvent)],
        "round": seen.turns.at_start_of(notice.facts["turn"])._replace(over=False).round,
        "misses_left": limit - missed if missed and not seen.player.stand_in else 0,
        "talk": _talk(site, seen, _last_sent(site, seen)),
        **_between_turns(site, seen),
    }


@GameMail(is_urgent=True, takes_replies=True)
def take_back(site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """Someone asks the table to take one or more turns back."""
    request = seen.game.take_back
    if not (seen.player and request and request["entry"] == notice.facts["entry"]):
        return None
    is_asked = seen.player.seat in seen.to_answer
    if seen.player.seat in request["voters"] and not is_asked:
        return None
    return {
        "event": next(each for each in seen.seat_view.events if each.entry == request["entry"]),
        "ruling": seen.rulings.get(request["entry"]),
        "consequences": consequences_now(seen.seat_view, request["turns"], seen.names),
        "is_asked": is_asked,
        "is_asked_again": notice.facts.get("again", False),
        "answer_link": site.links.take_back(seen.player),
        "proposal": Proposal(number=TAKE_BACK) if is_asked else None,
    }


@GameMail(
    is_urgent=True, takes_replies=True, is_needed_to_play=True, holds_clock=True, is_answer=True
)
def receipt(site: Site, notice: Notice, seen: VisitorView) -> Values:
    """The player has replied to a mail. It says what was played, proposes a reading, or asks."""
    own, rules = seen.seat_view, seen.seat_view.rules
    moves = [rules.spell(rules.read_move(move)) for move in own.legal_moves[:_MOST_MOVES_LISTED]]
    suggested = Suggestions.of(notice.facts).open_in(own)
    proposal, player = suggested.proposal, seen.player
    assert player
    is_asking = bool(proposal and proposal.moves)
    return {
        "proposal": proposal,
        "suggested": [
            (each, site.links.move(player, own, each.moves)) for each in suggested.buttons
        ],
        "away_link": proposal and proposal.is_away and site.links.away(player, proposal.away_until),
        "plan_offer": proposal and proposal.plan_words and site.links.plan(player, proposal.number),
        **_between_turns(site, seen),
        "offers": [] if is_asking else _offers(site, seen),
        "own_turn": own.own_last_events,
        "answer": notice.facts["text"],
        "playable": [] if is_asking else [*moves, AUTO],
    }


@GameMail(takes_replies=True)
def last_round(_site: Site, _notice: Notice, seen: VisitorView) -> Values | None:
    """The last round has begun."""
    if seen.seat_view.rules.is_refereed:
        return None  # It changes nothing for a player, and the last question's mail says so.
    return {} if seen.turns.last_round and seen.game.status not in ENDED else None


@GameMail()
def eliminated(_site: Site, _notice: Notice, seen: VisitorView) -> Values | None:
    """The game has put the player out, and goes on without them."""
    is_out = seen.player and seen.player.seat in seen.turns.out
    return {} if is_out and seen.game.status not in ENDED else None


@GameMail()
def result(site: Site, _notice: Notice, seen: VisitorView) -> Values:
    """The game is over."""
    standings = site.links.league(seen.league.id) if seen.league else None
    return {"talk": _talk(site, seen, _last_sent(site, seen)), "standings": standings}


@GameMail(takes_replies=True)
def news(_site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """Something has happened that concerns the reader, such as a ruling or a stand-in."""
    entry = notice.facts["entry"]
    event = next((event for event in seen.seat_view.events if event.entry == entry), None)
    if event is None:
        return None  # It was about a turn that has been taken back.
    if event.kind == log_events.PAUSED and seen.game.status != "paused":
        return None  # After the turn mail, it would tell the player that they have time.
    details = consequences(event.facts, seen.names) if event.kind == log_events.REWOUND else []
    if event.kind == log_events.IDLE:
        if seen.game.idle_until is None:
            return None
        details.append(ends_unless_back(seen.game.idle_until))
    if notice.facts.get("had_plan"):
        details.append(_("Your plan has been dropped. You can leave a new one."))
    return {"event": event, "ruling": seen.rulings.get(entry), "details": details}


@GameMail()
def mail_failed(site: Site, notice: Notice, seen: VisitorView) -> Values | None:
    """Mail that a player needs has not arrived. It goes to the game master."""
    with site.database.read() as tx:
        mail = outbox.outcome(tx, notice.facts.get("mail", 0))
    if seen.game.status in ENDED or (
        mail and mail.state in (NoticeState.SENT, NoticeState.DROPPED)
    ):
        return None
    seat = notice.facts["seat"]
    return {
        "name": seen.names[seat],
        "link": site.links.desk(seen.game.id),
        "is_awaited": seat in seen.awaited,
    }


@GameMail(is_urgent=True, takes_replies=True, is_needed_to_play=True, holds_clock=True)
def restored(site: Site, notice: Notice, seen: VisitorView) -> Values:
    """The game was put back to a backup. It goes to its players, and to an awaited referee."""
    player, is_on_turn = seen.player, _waits_for_reader(seen)
    is_refereed, standing = seen.seat_view.rules.is_refereed, [seen.whose_turn(seen.voice)]
    values: Values = {"action": _("Play your turn") if is_on_turn else _("See the table")}
    if player is None:
        values["link"] = site.links.referee(seen.game.id)
        if seen.game.referee_since:
            standing = [_("The game is waiting for you, its game master.")]
    elif player.state == "invited" and seen.game.status == "waiting":
        values["action"] = _("Accept or decline")
        standing = [_("Your invitation is open. If you had answered it, please do so again.")]
    if until := seen.game.paused_until:
        standing = [_("The game is paused until {moment}.", moment=seen.voice.moment(until))]
    if seen.turns.last_round and seen.game.status not in ENDED:
        standing.append(_("This round is the last."))
    return {
        **restore_values(notice),
        **values,
        "standing": list(filter(None, standing)),
        "shows_position": is_on_turn and not is_refereed,
        "shows_question": is_on_turn and is_refereed,
        "offers": _offers(site, seen) if is_on_turn else [],
    }


def is_still_their_turn(notice: Notice, seen: VisitorView) -> bool:
    return _waits_for_reader(seen) and is_still_that_turn(notice, seen)


def is_still_that_turn(notice: Notice, seen: VisitorView) -> bool:
    return seen.turns.finished == notice.facts["turn"] and not _is_taken_back(notice, seen)


def _is_taken_back(notice: Notice, seen: VisitorView) -> bool:
    return seen.seat_view.is_taken_back(notice.facts["turn"], notice.facts.get("rewinds", 0))


def _between_turns(site: Site, seen: VisitorView) -> Values:
    """The links to what the reader can do while they wait."""
    player, may_plan = seen.player, seen.may_plan
    return {
        "plan_link": player and may_plan and site.links.plan(player),
        "take_back_link": player and seen.may_take_back and site.links.take_back(player),
    }


def _waits_for_reader(seen: VisitorView) -> bool:
    seat = seen.player.seat if seen.player else None
    return seen.game.status == "playing" and seat in seen.awaited and seat not in seen.levels


def _offers(site: Site, seen: VisitorView) -> list[tuple[Offer, str]]:
    player, own = seen.player, seen.seat_view
    return [(offer, site.links.move(player, own, offer.moves)) for offer in own.offers if player]


def _last_sent(site: Site, seen: VisitorView) -> dict[str, datetime]:
    with site.database.read() as tx:
        return outbox.last_sent(tx, seen.game.id, seen.person_id)


def _talk(site: Site, seen: VisitorView, sent: dict[str, datetime]) -> Excerpt:
    """What the others have said since the reader's last mail about a turn of theirs."""
    kinds = sent.keys() & {turn.name, reminder.name, played_for_you.name}
    since = max((sent[kind] for kind in kinds), default=None)
    with site.database.read() as tx:
        return remarks.by_others(tx, seen.game.id, seen.person_id or "", since, _MOST_REMARKS)
