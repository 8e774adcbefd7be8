"""Each measure yields rows of the report: what, the figure, the target, and whether it holds."""

import time
import timeit
from datetime import timedelta
from itertools import count, cycle, groupby, islice
from statistics import median, quantiles

from app.engine.match import Match, replay
from app.service.upkeep.sweep import sweep
from tests.trials.benchmark import scripts, stock, wire
from tests.trials.benchmark.last_release import cpu, one_deadline
from tests.trials.benchmark.long_games import long_games
from tests.trials.benchmark.rig import at_most, medians_in_turns, moves_timer, rigged
from tests.trials.benchmark.streams import streams
from tests.trials.benchmark.throughput import GAMES, throughput
from tests.world import SELF_RUNNING


def long_log(rig, **_):
    """The same move, taken back each time, so that only the log's length differs."""

    def timer(entries):
        table, line = rig.new_game()[0], rig.line()
        for version in range(0, entries, 10):
            line.seconds_for(scripts.move_request(table, version, "A", *["eat", "undo"] * 5))
        steps = zip(count(entries), cycle(["eat", "undo"]))
        return lambda: line.seconds_for(scripts.move_request(table, *_by_a(next(steps))))

    late, early = medians_in_turns(timer(2000), timer(10), turns=100)
    yield at_most("A move at entry 2,000 against one at entry 10", late, early, 1.2)


def _by_a(step):
    return step[0], "A", step[1]


def whole_replay(rig, **_):
    [move] = medians_in_turns(moves_timer(rig))
    for name in SELF_RUNNING:
        seconds = median(
            min(timeit.repeat(lambda s=setup, g=log: replay(Match.start(s), g), number=1, repeat=5))
            for setup, log in (scripts.script(name, seed) for seed in range(9))
        )
        yield at_most(f"Replaying a whole game of {name} against a move", seconds, move, 3)


def _turn_mail_delays(rig, turns):
    table, line, delays = (
        rig.new_game(options={"deck": {"fat": 40, "speed": 40}})[0],
        rig.line(),
        [],
    )
    for _turn in range(turns):
        state = table.state()
        rig.sink.turn_mailed.pop(table.id, None)
        began = time.perf_counter()
        line.seconds_for(scripts.move_request(table, state["version"], state["to_move"], "auto"))
        while table.id not in rig.sink.turn_mailed:
            time.sleep(0.01)
        delays.append(rig.sink.turn_mailed[table.id] - began)
        time.sleep(0.05)
    return delays


def mail_delay(rig, **_):
    delay = quantiles([*_turn_mail_delays(rig, 30), *_turn_mail_delays(rig, 30)], n=20)[-1]
    yield "A move to its mail, 95th percentile", f"{1000 * delay:.0f} ms", "under 1 s", delay < 1


def _stocked(rig, copies, salt, turns, **wishes):
    """Copies of a game of Evolution after so many turns."""
    rig.world.signed_in()
    table = rig.world.new_game(**wishes)
    table.pass_turns(turns)
    rig.wait_for_mail()
    stock.copy_game(rig.world, table.id, copies, salt)


def many_games(rig, cluster, folder):
    """Nine in ten are finished, after two rounds; the others are in their second."""
    with rigged(cluster, folder) as large:
        for each, games in ((rig, 1000), (large, 100_000)):
            _stocked(each, games * 9 // 10, "over", 8, round_limit=2)
            _stocked(each, games // 10, "running", 5)
        cluster.administer("CHECKPOINT")

        def my_games(each):
            line, sent = each.line(), each.page_request("/", "A")
            return lambda: line.seconds_for(sent)

        def idle_sweep(each):
            return lambda: timeit.timeit(lambda: sweep(each.world.site), number=1)

        for what, timer in (
            ("A move", moves_timer),
            ("My games", my_games),
            ("A sweep", idle_sweep),
        ):
            many, few = medians_in_turns(timer(large), timer(rig))
            yield at_most(f"{what} with 100,000 stored games against 1,000", many, few, 1.2)


def during_a_deadline(rig, **_):
    games, deadline = 10_000, rig.world.clock() + timedelta(seconds=40)
    _stocked(rig, games - 1, "due", 15, deadline=deadline.isoformat())

    def paced(timer):
        time.sleep(0.05)
        return timer()

    timer = moves_timer(rig, games=12)
    usual = median(paced(timer) for _ in range(200))
    while rig.world.clock() < deadline:
        paced(timer)
    connections, mails, during = rig.sink.connections, rig.sink.mails, []
    overdue = "SELECT 1 FROM games WHERE due_at <= :deadline LIMIT 1"
    while rig.world.sql(overdue, deadline=deadline):
        during += [paced(timer) for _ in range(10)]
    yield at_most("A move during such a deadline against a usual one", median(during), usual, 3)
    yield at_most(
        "The same while their mails go out", median(paced(timer) for _ in range(100)), usual, 3
    )
    delay = max(_turn_mail_delays(rig, 10))
    yield "A turn mail meanwhile, slowest of 10", f"{1000 * delay:.0f} ms", "under 1 s", delay < 1
    mails, connections = rig.sink.mails - mails, rig.sink.connections - connections
    yield (
        "Their first mails",
        f"{mails} over {connections} connections",
        "reused",
        mails > 20 * connections,
    )


def memory(rig, **_):
    """Whole games, sent a turn at a time."""
    moves, sizes, seeds = 0, [], count()

    def turns(name):
        setup, log = scripts.script(name, next(seeds) % 32)
        table, version = rig.world.new_game(name, scripts.SEATS, setup.secret), 0
        for seat, entries in groupby(log, key=lambda entry: entry.seat):
            turn = [entry.move for entry in entries]
            yield len(turn), scripts.move_request(table, version, seat, *turn)
            version += len(turn)

    while moves < 100_000:
        games = [list(turns(name)) for name in islice(cycle(SELF_RUNNING), GAMES)]
        wire.rate(rig.server.port, [[sent for _length, sent in game] for game in games])
        moves += sum(length for game in games for length, _sent in game)
        sizes.append(rig.megabytes())
    earlier, last = sizes[len(sizes) * 3 // 4 - 1], sizes[-1]
    figure = f"{last:.0f} MB ({earlier:.0f} MB after three quarters)"
    yield (
        f"Memory after {moves:,} moves",
        figure,
        "under 150 MB, level",
        last < min(150, 1.03 * earlier),
    )


def start(rig, **_):
    times = []
    for _run in range(5):
        rig.server.kill()
        began = time.perf_counter()
        rig.server.start()
        rig.server.wait_until_up()
        rig.server.http.get("/").raise_for_status()
        times.append(time.perf_counter() - began)
    yield "Start to first page", f"{median(times):.2f} s", "under 2 s", median(times) < 2


MEASURES = {
    measure.__name__: measure
    for measure in (
        throughput,
        cpu,
        long_log,
        long_games,
        whole_replay,
        mail_delay,
        streams,
        many_games,
        one_deadline,
        during_a_deadline,
        memory,
        start,
    )
}
