"""The posts that go to channels other than mail. They hold only what a spectator may see."""

from datetime import datetime

from app.engine.phrase import Phrase, _, ngettext
from app.service.crowds import MOST_NAMED, some_of
from app.service.notices.game_mails import is_still_that_turn, is_still_their_turn
from app.service.notices.kinds import ChannelPost
from app.service.result_lines import result_lines
from app.service.visitor_view import VisitorView
from app.store.games import ENDED
from app.store.outbox import Notice


@ChannelPost(is_urgent=True)
def greeting(_notice: Notice, _seen: VisitorView | None) -> list[Phrase]:
    """A person has connected a channel."""
    return [_("You will be told here when it is your turn.")]


@ChannelPost(is_urgent=True)
def your_turn(notice: Notice, seen: VisitorView) -> list[Phrase] | None:
    """It is a person's turn."""
    if not (is_still_their_turn(notice, seen) and (until := seen.whose_turn(seen.voice))):
        return None
    if not seen.turns.last_round:
        return [until]
    may_get_more = seen.seat_view.rules.own_order
    return [until, _("This round is the last.") if may_get_more else _("This is your last turn.")]


@ChannelPost()
def game_greeting(_notice: Notice, seen: VisitorView) -> list[Phrase]:
    """A game has been connected to a channel."""
    return [_("This game’s news will be posted here."), *_who_is_on_turn(seen)]


@ChannelPost()
def league_greeting(_notice: Notice, _seen: VisitorView | None) -> list[Phrase]:
    """A league has been connected to a channel."""
    return [_("The news of this league’s games will be posted here.")]


@ChannelPost()
def game_turn(notice: Notice, seen: VisitorView) -> list[Phrase] | None:
    """A game waits for a person's turn."""
    awaits_a_person = any(seat not in seen.levels for seat in seen.awaited)
    is_current = awaits_a_person and is_still_that_turn(notice, seen)
    return _who_is_on_turn(seen) if is_current else None


@ChannelPost()
def game_deadline(notice: Notice, seen: VisitorView) -> list[Phrase] | None:
    """A game's deadline was set, moved or lifted."""
    deadline = seen.game.deadline
    if seen.game.status in ENDED or deadline != _moment(notice.facts["to"]):
        return None
    if deadline is None:
        return [_("The deadline has been lifted.")]
    return [_("The deadline is now {moment}.", moment=seen.voice.moment(deadline))]


@ChannelPost()
def game_paused(notice: Notice, seen: VisitorView) -> list[Phrase] | None:
    """A game was paused, or its pause was changed."""
    until = seen.game.paused_until
    if until is None or until != _moment(notice.facts["until"]):
        return None
    return [_("The game is paused until {moment}.", moment=seen.voice.moment(until))]


@ChannelPost()
def game_resumed(_notice: Notice, seen: VisitorView) -> list[Phrase] | None:
    """A game's pause is over."""
    return [_("The pause is over.")] if seen.game.status == "playing" else None


@ChannelPost()
def game_rewound(notice: Notice, _seen: VisitorView) -> list[Phrase]:
    """One or more turns of a game were taken back."""
    turns = notice.facts["turns"]
    return [ngettext("A turn was taken back.", "{n} turns were taken back.", turns)]


@ChannelPost()
def game_last_round(_notice: Notice, seen: VisitorView) -> list[Phrase] | None:
    """A game's last round has begun."""
    is_current = seen.turns.last_round and seen.game.status not in ENDED
    return [_("This round is the last.")] if is_current else None


@ChannelPost()
def game_finished(_notice: Notice, seen: VisitorView) -> list[Phrase]:
    """A game is over. The post gives the result."""
    return [_("The game is over."), *filter(None, [seen.verdict]), *result_lines(seen)]


@ChannelPost()
def game_cancelled(_notice: Notice, _seen: VisitorView) -> list[Phrase]:
    """A game was cancelled."""
    return [_("The game was cancelled.")]


def _moment(fact: str | None) -> datetime | None:
    return datetime.fromisoformat(fact) if fact else None


@ChannelPost()
def game_restored(notice: Notice, seen: VisitorView) -> list[Phrase]:
    """A game was put back to a backup. It also goes to each person who is awaited."""
    put_back = _(
        "This game was put back to {moment}, because Turnpost had to be restored from a backup.",
        moment=seen.voice.moment(datetime.fromisoformat(notice.facts["to"])),
    )
    return [put_back, *_who_is_on_turn(seen)]


def _who_is_on_turn(seen: VisitorView) -> list[Phrase]:
    people = [seat for seat in seen.awaited if seat not in seen.levels]
    if len(people) > MOST_NAMED and seen.game.status == "playing" and seen.turn_due:
        return [
            _(
                "Round {round}: {names} are on turn, until {due} at the latest.",
                round=seen.game.round,
                names=some_of([seen.names[seat] for seat in people]),
                due=seen.voice.moment(seen.turn_due),
            )
        ]
    return [
        _(
            "Round {round}: {name} is on turn, until {due}.",
            round=seen.game.round,
            name=seen.names[seat],
            due=seen.voice.moment(due),
        )
        for seat in people or seen.awaited
        if seen.game.status == "playing" and (due := seen.due[seat])
    ]
