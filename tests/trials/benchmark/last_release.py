"""This checkout against the last release, each with a server and a Postgres of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median

from tests.trials.benchmark import any_release
from tests.trials.benchmark.rig import at_most

RELEASE = "aa98133"
_ROOT = Path(__file__).parents[3]
_WARM_UP, _SAMPLES = 100, 400


@contextmanager
def _measuring(root):
    """Yields a function that takes one of `any_release`'s measures of that checkout."""
    with subprocess.Popen(
        [sys.executable, "-P", any_release.__file__],
        cwd=root,
        env=os.environ | {"PYTHONPATH": str(root)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def measure(asked):
            print(asked, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield measure


@contextmanager
def _both(folder):
    released = folder / RELEASE
    released.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=_ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=released, check=True)
    # The release did not install these, and uvicorn takes them if it finds them.
    for name in ("uvloop", "httptools"):
        (released / f"{name}.py").write_text("raise ImportError")
    with _measuring(_ROOT) as ours, _measuring(released) as theirs:
        yield ours, theirs


def cpu(_rig, folder, **_):
    """The two take turns at each request, so that a slow spell of the machine hits both."""
    with _both(folder) as (ours, theirs):

        def compared(asked, *rows):
            pairs = [(ours(asked), theirs(asked)) for _ in range(_WARM_UP + _SAMPLES)]
            for what, average, most in rows:
                now, then = map(average, zip(*pairs[_WARM_UP:], strict=True))
                yield at_most(f"{what}, in CPU against {RELEASE}", now, then, most)

        # The median move causes no mail.
        yield from compared("moves", ("A move", median, 0.7), ("With its mail", mean, 0.7))
        yield from compared("pages evolution", ("A page of Evolution", median, 0.5))
        yield from compared("pages dam", ("A page of Dam", median, 0.5))


def one_deadline(_rig, folder, **_):
    with _both(folder) as (ours, theirs):
        now, then = ours("deadline"), theirs("deadline")
    what = f"10,000 games at one deadline, against {RELEASE}"
    figure = f"{now / then:.2f}× ({now:.0f} s against {then:.0f} s)"
    yield what, figure, "at most a third", now / then <= 1 / 3
