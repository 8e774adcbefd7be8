"""Adding cards to a dam."""

from app.engine.piles import Card
from app.engine.step import Step
from app.games.dam.table import LEFT, WINNING_SCORE, Player, without


def collect(player: Player, card: Card, step: Step) -> Player:
    """The first card starts the dam. A later one lies aside until it is attached."""
    if not player.dam:
        step.tell("started_dam", player.seat, card=card)
        return player._replace(dam=(card,))
    if not player.fits(card):
        step.tell("set_aside", player.seat, card=card)
    return player._replace(aside=(*player.aside, card))


def attach(player: Player, card: Card, side: str, step: Step) -> Player:
    dam = (card, *player.dam) if side == LEFT else (*player.dam, card)
    player = player._replace(dam=dam, aside=without(player.aside, card))
    step.tell("attached", player.seat, card=card, side=side, score=player.score)
    return player


def attach_what_leaves_no_choice(player: Player, step: Step) -> Player:
    while len(ways := player.attachments()) == 1 and player.score < WINNING_SCORE:
        player = attach(player, *ways[0], step)
    return player
