"""Looking back at a long game, against looking back at a short one."""

from app.engine.batch import play_batch
from app.games.evolution.cards import TITLES
from app.service.log_limits import MOST_ENTRIES_A_TURN
from app.service.writer.queue import write
from app.store.entries import Author
from tests.trials.benchmark.rig import at_most, medians_in_turns
from tests.trials.benchmark.wire import request
from tests.world import address


def _finished(rig, undone=0, **wishes):
    """A game of cautious turns, of which the first hold that many undos and undone moves."""

    def play_all(changes, undone=undone):
        while seat := changes.match.turns.to_move:
            now = min(undone, MOST_ENTRIES_A_TURN)
            moves, undone = [*["eat", "undo"] * (now // 2), "auto"], undone - now
            changes.add_moves(play_batch(changes.match, seat, moves), Author.PLAYER)

    table = rig.world.new_game(**wishes)
    write(rig.world.site, table.id, play_all)
    return table


def long_games(rig, **_):
    short, line = _finished(rig), rig.line()
    long = {
        "5,000 entries taken back": _finished(rig, 5000),
        "100 turns": _finished(rig, options={"deck": dict.fromkeys(TITLES, 40)}),
    }
    token = rig.world.auth(address("A"))
    looks = {
        "The replay": lambda table: rig.page_request(f"/games/{table.id}/replay?step=40", "A"),
        "The result": lambda table: rig.page_request(f"/games/{table.id}", "A"),
        "The posts": lambda table: rig.page_request(f"/games/{table.id}/posts", "A"),
        "The API's posts": lambda table: request(f"{table.path}/posts", **token),
    }
    rig.wait_for_mail()
    for length, table in long.items():
        for what, look in looks.items():
            timers = [
                lambda sent=sent: line.seconds_for(sent) for sent in map(look, (table, short))
            ]
            times = medians_in_turns(*timers, turns=50)
            yield at_most(f"{what} of a game with {length} against a short one", *times, 2)
