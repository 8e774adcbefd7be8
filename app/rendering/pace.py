"""How far a game gets before its deadline."""

from datetime import datetime, timedelta

from app.engine.phrase import Phrase, _, ngettext
from app.engine.seat_view import SeatView
from app.game_settings import GameSettings
from app.games import GAMES
from app.store.games import Game

_MOST_ROUNDS_TOLD = 20
_FEWEST_ROUNDS = 4


def pace_of(game: Game, seat_view: SeatView, now: datetime, paused: timedelta) -> Phrase | None:
    """Say how many rounds still fit before the deadline, from round 2 on. Pauses do not count."""
    turns = seat_view.turns
    if not game.is_running or turns.is_ending or turns.round == 1:
        return None
    if game.deadline is None or game.started_at is None:
        return None
    spent, left = now - game.started_at - paused, max(game.deadline - now, timedelta())
    if turns.schedule:  # Nobody knows how many turns a round will have.
        last_round = turns.round + left // max(spent / (turns.round - 1), timedelta(seconds=1))
    else:
        last_round = turns.round_after(left // max(spent / turns.finished, timedelta(seconds=1)))
    if seat_view.latest_end and last_round >= seat_view.latest_end:
        return _("At this pace, all rounds fit before the deadline.")
    more = last_round - turns.round
    if more > _MOST_ROUNDS_TOLD:
        return _("At this pace, the deadline leaves plenty of time.")
    if more == 0:
        return _("At this pace, the deadline falls in this round.")
    return ngettext(
        "At this pace, about {n} more round fits before the deadline.",
        "At this pace, about {n} more rounds fit before the deadline.",
        more,
    )


def few_rounds(settings: GameSettings, people: int, time: timedelta) -> Phrase | None:
    """Warn if players who take all their time would leave few rounds before the deadline."""
    if not people or settings.game not in GAMES:
        return None
    in_a_row = 1 if GAMES[settings.game].simultaneous else people
    for_turns = max(time - people * settings.reserve, timedelta())
    rounds = for_turns // (in_a_row * settings.turn_limit) + 1
    if rounds >= min(_FEWEST_ROUNDS, settings.round_limit or _FEWEST_ROUNDS):
        return None
    if settings.reserve:
        return ngettext(
            "If everyone takes all their time and their reserve, the deadline leaves only {n} "
            "round. A later deadline or a smaller reserve leaves more.",
            "If everyone takes all their time and their reserve, the deadline leaves only {n} "
            "rounds. A later deadline or a smaller reserve leaves more.",
            rounds,
        )
    return ngettext(
        "If everyone takes all their time, the deadline leaves only {n} round.",
        "If everyone takes all their time, the deadline leaves only {n} rounds.",
        rounds,
    )
