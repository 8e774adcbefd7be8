from sqlalchemy import Engine, event

from app.service.table.looking import look
from app.service.visitors import SPECTATOR


def test_the_clocks_fit_the_position_though_turns_end_between_the_queries(world):
    game, playing = world.new_game(), []

    def end_a_turn(*_query):
        if not playing:
            playing.append(True)
            game.pass_turns(1)
            playing.clear()

    event.listen(Engine, "before_cursor_execute", end_a_turn)
    try:
        seen = look(world.site, game.id, SPECTATOR)
    finally:
        event.remove(Engine, "before_cursor_execute", end_a_turn)
    assert seen.turns.finished > 0
    assert tuple(seat for seat, due in seen.due.items() if due) == seen.awaited
