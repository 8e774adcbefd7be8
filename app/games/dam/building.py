"""Adding cards to a dam."""

from app.engine.piles import Card
from app.engine.step import Step
from app.games.dam.table import WINNING_SCORE, Player


def collect(player: Player, card: Card, step: Step) -> Player:
    if not player.dam:
        step.tell("started_dam", player.seat, card=card)
    elif not player.fits(card):
        step.tell("set_aside", player.seat, card=card)
    return player.collecting(card)


def attach(player: Player, card: Card, side: str, step: Step) -> Player:
    player = player.attaching(card, side)
    step.tell("attached", player.seat, card=card, side=side, score=player.score)
    return player


def attach_what_leaves_no_choice(player: Player, step: Step) -> Player:
    while len(ways := player.attachments()) == 1 and player.score < WINNING_SCORE:
        player = attach(player, *ways[0], step)
    return player
