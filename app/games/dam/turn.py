"""A turn from its start to its end, and the endings of the game."""

from app.engine.moves import Move
from app.engine.piles import Card
from app.engine.refusals import IllegalMove
from app.engine.step import Step
from app.games.dam import actions
from app.games.dam.dealing import deal, replenish
from app.games.dam.legality import objection
from app.games.dam.moves import END, card_and_pairs
from app.games.dam.table import ACTIONS, IDLE_ROUNDS, WINNING_SCORE, Player, Table


def start_turn(table: Table, step: Step) -> Table:
    # The new deal waits for the next turn, so that every ending goes before it.
    if table.dry_turns >= len(table.players):
        step.tell("new_deal", None)
        table = deal(table, step)
    return table._replace(actions=ACTIONS)


def play(table: Table, move: Move, step: Step) -> Table:
    """Check a move and play it, with all that follows by itself. Raises `IllegalMove`."""
    if reason := objection(table, step.seat, move):
        raise IllegalMove(reason)
    if move == END:
        step.tell("passed", step.seat, count=table.actions)
        return _end_turn(table, step)
    if move.verb == "attach":
        card, side = move.details
        player = _attach(table.player(step.seat), card, side, step)
    else:
        table = replenish(_act(table, move, step), step)._replace(actions=table.actions - 1)
        player = table.player(step.seat)
    player = _attach_what_leaves_no_choice(player, step)
    table = table.with_player(player)
    if player.score >= WINNING_SCORE:
        step.tell("won", player.seat, score=player.score)
        step.end_game()
        return table._replace(actions=0, idle_turns=0, dry_turns=0)
    return table if table.actions or player.attachments() else _end_turn(table, step)


def _act(table: Table, move: Move, step: Step) -> Table:
    match move.verb:
        case "draw":
            return actions.draw(table, step)
        case "take":
            return actions.take(table, step)
        case "swap":
            return actions.swap(table, step, *move.details)
    return actions.buy(table, step, *card_and_pairs(move))


def _attach(player: Player, card: Card, side: str, step: Step) -> Player:
    player = player.attaching(card, side)
    step.tell("attached", player.seat, card=card, side=side, score=player.score)
    return player


def _attach_what_leaves_no_choice(player: Player, step: Step) -> Player:
    while len(ways := player.attachments()) == 1 and player.score < WINNING_SCORE:
        player = _attach(player, *ways[0], step)
    return player


def _end_turn(table: Table, step: Step) -> Table:
    dry = not (table.bought or table.closed or table.discards)
    table = table._replace(
        actions=0,
        bought=False,
        idle_turns=0 if table.bought else table.idle_turns + 1,
        dry_turns=table.dry_turns + 1 if dry else 0,
    )
    if not table.row:
        step.tell("row_emptied", None)
        step.end_game()
    elif table.idle_turns >= IDLE_ROUNDS * len(table.players):
        step.tell("stalled", None, rounds=IDLE_ROUNDS)
        step.end_game()
    else:
        step.end_turn()
    return table
