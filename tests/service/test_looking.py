from app.service.table.looking import look
from app.service.visitors import SPECTATOR
from tests.parts.queries import before_each_query


def test_the_clocks_fit_the_position_though_turns_end_between_the_queries(world):
    game, playing = world.new_game(), []

    def end_a_turn(_statement):
        if not playing:
            playing.append(True)
            game.pass_turns(1)
            playing.clear()

    with before_each_query(end_a_turn):
        seen = look(world.site, game.id, SPECTATOR)
    assert seen.turns.finished > 0
    assert tuple(seat for seat, due in seen.due.items() if due) == seen.awaited
