"""A durable Postgres, a real server and a mail sink, to measure with."""

import re
import time
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from statistics import median

from app.service.site import wall_clock
from tests.parts.server import Server
from tests.trials.benchmark import scripts
from tests.trials.benchmark.wire import Line, MailSink, request
from tests.world import World, address


class Rig:
    def __init__(self, world, server, sink):
        self.world, self.server, self.sink = world, server, sink
        self._seeds = count()

    def new_game(self, name="evolution", **wishes):
        return scripts.new_game(self.world, name, next(self._seeds) % 32, **wishes)

    def line(self):
        return Line(self.server.port)

    def page_request(self, path, seat):
        """As that seat's player, signed in, from a browser."""
        session = self.world.signed_in(address(seat)).cookies["session"]
        return request(path, Cookie=f"session={session}", **{"Accept-Encoding": "gzip"})

    def wait_for_mail(self):
        while self.world.sql("SELECT 1 FROM outbox WHERE due_at IS NOT NULL LIMIT 1"):
            time.sleep(0.05)

    def megabytes(self):
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


@contextmanager
def rigged(cluster, folder):
    with ExitStack() as stack:
        url, sink = stack.enter_context(cluster.database()), stack.enter_context(MailSink())
        stack.callback(sink.shutdown)
        settings = {"database_url": url, "rate_limits": "off"}
        server = stack.enter_context(Server(folder, smtp_url=sink.url, **settings))
        server.wait_until_up()
        yield Rig(stack.enter_context(World(folder, None, wall_clock, **settings)), server, sink)


def at_most(what, one, other, most):
    figure = f"{one / other:.2f}× ({1000 * one:.2f} ms against {1000 * other:.2f} ms)"
    return what, figure, f"at most {most}×", one / other <= most


def medians_in_turns(*timers, turns=300):
    """Each is called in turn, so that a slow spell of the machine hits all alike."""
    times = [[timer() for timer in timers] for _ in range(turns)]
    return [median(column) for column in zip(*times, strict=True)]


def moves_timer(rig, games=3):
    """Times the next move of some whole games, at each call."""
    line = rig.line()
    waiting = iter([sent for _ in range(games) for sent in rig.new_game()[1]])
    return lambda: line.seconds_for(next(waiting))
