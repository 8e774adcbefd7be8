"""Playing a turn of any game, by nothing but a mail's links and the buttons behind them."""

from tests.world import links, move_links

_LONGEST_TURN = 30


def play_at_the_table(visitor, mail, verbs=()):
    """Follow the main link, play a move of each verb that is on offer, and finish the turn.

    Returns the moves played for `verbs`.
    """
    visitor.open(links(mail)[0])
    assert visitor.fits_the_screen()
    played = []
    for verb in verbs:
        if move := next((move for move in visitor.moves() if move.split()[0] == verb), None):
            visitor.play(move)
            played.append(move)
    finish_turn(visitor)
    return played


def play_in_one_step(visitor, mail):
    """Follow the mail's last move link, which is the one that ends the turn."""
    visitor.open(move_links(mail)[-1])
    [move] = visitor.moves()
    visitor.play(move)
    assert visitor.moves() == []


def finish_turn(visitor):
    """Press the page's last button, the cautious one, until it is someone else's turn."""
    assert visitor.moves(), f"It is not this player's turn:\n{visitor.text()}"
    for _ in range(_LONGEST_TURN):
        if not (moves := visitor.moves()):
            return
        visitor.play(moves[-1])
    raise AssertionError(f"The turn does not end:\n{visitor.text()}")
