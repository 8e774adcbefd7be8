"""What the tests of the three games share."""

from string import ascii_uppercase

from tests.web.forms import text
from tests.web.seated import by_link
from tests.world import address, plain_text

ALL_SEATS = ascii_uppercase
DRAWN = "153287469"
"""Squares that leave noughts and crosses without a line."""


def play(game, *moves):
    """Each move is made by the first awaited seat."""
    for move in moves:
        game.play(game.state()["to_move"], move)


def mark(game, squares):
    play(game, *(f"mark {square}" for square in squares))


def soak_c(game):
    """Put C out of a game of Snowballs for three. It is then B's turn in round 2."""
    play(game, "throw C", "stand", "throw C", "stand", "rest", "throw C", "stand")


def page(game, seat, tab=""):
    return by_link(game, seat).get(f"/games/{game.id}{tab}?seat={seat}")


def shown(game, seat, tab=""):
    return text(page(game, seat, tab))


def last_mail(game, seat):
    game.world.deliver()
    return plain_text(game.world.smtp.to(address(seat))[-1])
