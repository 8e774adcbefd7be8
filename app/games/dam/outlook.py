"""What will come of a move, from what its player can see."""

from app.engine.moves import Move
from app.engine.phrase import Phrase, _, ngettext
from app.engine.piles import Pile, Piles
from app.engine.step import Step
from app.engine.turns import Turns
from app.games.dam.attach_order import best_order
from app.games.dam.cards import ANIMAL_CARDS, ANIMALS, BUILDINGS, counted, score_of
from app.games.dam.moves import END, card_and_pairs
from app.games.dam.table import WINNING_SCORE, Player
from app.games.dam.turn import play
from app.games.dam.view import TableView, known_table

Outlook = tuple[Phrase, ...]


def outlook(view: TableView, move: Move) -> Outlook:
    table, seat = known_table(view)
    player = table.player(seat)
    if move == END:
        loss = ngettext(
            "Ending now gives up {n} action.", "Ending now gives up {n} actions.", table.actions
        )
        return (loss, _("This ends the game.")) if _ends_game(view, move) else (loss,)
    if move.verb == "attach":
        player = player.attaching(*move.details)
        return _building(player, player.score, _afterwards(view, move, table.actions))
    afterwards = _afterwards(view, move, table.actions - 1)
    if move.verb == "swap":
        pair = counted(table.player(*move.details).swap_card, 2)
        return (_("Then {pair} count as 1 other animal for you.", pair=pair), *afterwards)
    if move.verb != "buy":
        return afterwards
    card, _pairs = card_and_pairs(move)
    if not player.fits(card):
        return (_("The card is set aside, and counts once it fits."), *afterwards)
    return _building(player.collecting(card), player.score + score_of(card), afterwards)


def is_final(view: TableView, *moves: Move) -> bool:
    """Whether the moves show a card or end the turn. Any cards will do for the closed piles."""
    table, seat = known_table(view)
    piles = {
        ANIMALS: Pile(ANIMAL_CARDS[: view.animal_pile]),
        BUILDINGS: Pile(("wood1",) * view.building_pile),
    }
    step = Step(Turns((seat,)), Piles(b"", piles))
    for move in moves:
        table = play(table, move, step)
    return step.revealed or step.ends_turn


def _building(player: Player, sure_score: int, afterwards: Outlook) -> Outlook:
    order = best_order(player)
    if sure_score >= WINNING_SCORE or (order.wins and not order.choices):
        return (_("This wins the game."),)
    if order.wins:
        return (_("With the cards that you set aside, this can win the game."),)
    if order.choices:
        return (_("You still choose how to attach."), *afterwards)
    return (_("Your dam will be worth {score}.", score=order.score), *afterwards)


def _afterwards(view: TableView, move: Move, actions_left: int) -> Outlook:
    if actions_left:
        return ()
    return (_("This ends the game.") if _ends_game(view, move) else _("This ends your turn."),)


def _ends_game(view: TableView, last_move: Move) -> bool:
    """Whether a turn that closes with this move leaves the row empty, or is one idle too many."""
    buys = last_move.verb == "buy"
    sold_out = len(view.row) + view.building_pile == (1 if buys else 0)
    return sold_out or (view.idle_turns_left == 1 and not (buys or view.bought))
