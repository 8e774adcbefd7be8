"""Playing a plan when its turn comes, and passing for a player who has asked for that."""

import logging

from app.engine.batch import play_batch
from app.engine.phrase import Phrase, _
from app.engine.plans import BadPlan, check_plan
from app.reading.wording import in_words
from app.service.notices import game_mails
from app.service.writer.changes import GameChanges
from app.store.entries import Author
from app.store.seats import Plan, Player

logger = logging.getLogger(__name__)


def play_one(changes: GameChanges) -> bool:
    """Play for one awaited seat that has left word. Returns whether there was one."""
    match = changes.match
    if not changes.game.is_running:
        return False
    for player in changes.awaited:
        if not (player.plan or player.passes) or match.has_begun(player.seat):
            continue
        if player.plan and player.plan["turn"] == match.turns.finished:
            if "outcome" not in player.plan:
                _play_plan(changes, player, player.plan)
                return True
        elif _pass(changes, player):
            return True
    return False


def _play_plan(changes: GameChanges, player: Player, plan: Plan) -> None:
    seat, turn = player.seat, changes.this_turn
    if objection := _objection(changes, player, plan):
        outcome = _("Your plan was not played. {reason}", reason=objection)
    else:
        batch = play_batch(changes.match, seat, plan["moves"])
        player.plan = None
        if not player.stand_in:
            player.missed = 0
        changes.add_moves(batch, Author.PLAYER, is_planned=True)
        if changes.this_turn != turn or player not in changes.awaited:
            changes.tell(seat, game_mails.played_for_you, cause="plan", **turn)
            return
        played = _in_words(changes, plan["moves"][: batch.accepted])
        outcome = _("Your plan was played: {moves}. Your turn is not over yet.", moves=played)
    said = player.voice(changes.game.timezone).say(outcome)
    player.plan = {"turn": plan["turn"], "moves": [], "basis": [], "outcome": said}
    if player.level:  # No turn mail will say so.
        facts = {"cause": "computer", "text": said, "is_private": True}
        changes.tell(seat, game_mails.played_for_you, **facts, **turn)


def _objection(changes: GameChanges, player: Player, plan: Plan) -> Phrase | None:
    try:
        check_plan(changes.match, player.seat, plan["moves"], plan["basis"])
    except BadPlan as bad:
        [move] = _in_words(changes, [plan["moves"][bad.index]])
        return _("“{move}”: {reason}", move=move, reason=bad.reason)
    except Exception as fault:
        # It must not cost the previous player their move. The fault's text may name a card.
        logger.error("A plan failed in game %s with %s", changes.game.id, type(fault).__name__)
        return _("Turnpost could not check it.")
    return None


def _pass(changes: GameChanges, player: Player) -> bool:
    match, turn = changes.match, changes.this_turn
    is_given_back = bool(match.rewinds) and match.turn_began == match.last_rewind
    if not player.passes or player.level or is_given_back:
        return False
    if (move := match.rules.idle_move(match.sealed.view(player.seat))) is None:
        return False
    batch, player.missed = play_batch(match, player.seat, [str(move)]), 0
    changes.add_moves(batch, Author.PLAYER, is_planned=True)
    changes.tell(player.seat, game_mails.played_for_you, cause="pass", **turn)
    return bool(batch.entries)


def _in_words(changes: GameChanges, moves: list[str]) -> list[object]:
    return in_words(moves, changes.match.rules, changes.names)
