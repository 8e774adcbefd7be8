"""Games as they stand after some turns of real play."""

from app.computer.thinking import MoveRequest, think
from app.service.table.looking import look
from app.service.table.play import play
from app.service.visitors import SPECTATOR, Visitor
from tests.world import address, links


def play_turns(game, count, moves=None):
    """Play until that many turns are finished: as the easy computer would, or with these moves."""
    world = game.world
    while (turns := look(world.site, game.id, SPECTATOR).seat_view.turns).finished < count:
        player = Visitor(world.person(address(turns.to_move)))
        seat_view = look(world.site, game.id, player).seat_view
        question = MoveRequest(
            seat_view.rules.name, seat_view.rules.version, "easy", seat_view.view, turns
        )
        play(world.site, game.id, player, seat_view.version, moves or think(question))


def turn_mail_after(world, name, turns, seed=0, moves=None, **wishes):
    """A four-player game after that many turns, and the mail to the seat that is then on turn."""
    wishes = {"title": "Spring league, table 2", "deadline": "2 april 20u"} | wishes
    game = world.new_game(name, secret=bytes([seed]) * 32, **wishes)
    play_turns(game, turns, moves)
    return game, next(mail for mail in world.deliver() if f"/{game.id}." in links(mail)[0])
