"""Measure a real server on a durable Postgres. Linux only; it takes about a quarter of an hour."""

import argparse
import tempfile
from pathlib import Path

from tests.parts.postgres import Cluster
from tests.trials.benchmark.measures import MEASURES
from tests.trials.benchmark.rig import rigged

parser = argparse.ArgumentParser(prog="python -m tests.trials.benchmark", description=__doc__)
parser.add_argument("--only", action="append", choices=MEASURES)
names = parser.parse_args().only or MEASURES

print("| What | Measured | Target | Holds |\n|---|---|---|---|")
with Cluster(durable=True) as cluster, tempfile.TemporaryDirectory() as folder:
    for name in names:
        with rigged(cluster, Path(folder)) as rig:
            for *cells, holds in MEASURES[name](rig, cluster=cluster, folder=Path(folder)):
                verdict = {True: "yes", False: "no", None: ""}[holds]
                print("|", " | ".join([*cells, verdict]), "|", flush=True)
