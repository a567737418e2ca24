"""What is timed, and how."""

import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from typing import NamedTuple

import mechlab
from tests.random_designs import random_design

ROOT = Path(__file__).parents[2]
PARTS, TURNS, RUNS = 24, 30, 10_000

# A child's peak memory starts from its parent's, so a small process starts the one that is measured.
_LAUNCHER = """
import os, sys, time
start, silent = time.perf_counter(), [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silent), 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""


class Subject(NamedTuple):
    name: str
    design: mechlab.Design
    runs: int = RUNS

    @property
    def vent(self):
        """The id of a part to vary."""
        return next(part for part, one in self.design.types().items() if one.kind == "vent")

    @property
    def cells(self):
        """Across a sweep that is 100 cells high."""
        return self.runs // 100


class Figure(NamedTuple):
    feature: str
    seconds: float
    megabytes: float | None = None
    turns: int = 0  # turns or run-turns played, for a figure that is wanted in peer turns


def subjects(seed):
    """The first random design is the one that the three larger subjects are compared with."""
    walker = mechlab.load(ROOT / "tests" / "data" / "walker.mech.json")
    usual = random_design(seed, PARTS, TURNS)
    return [
        Subject("walker", walker),
        Subject("overheating", walker.replace(scenarios=[walker.scenario("Alpha strike")])),
        Subject("random", usual),
        Subject("10x parts", random_design(seed, 10 * PARTS, TURNS)),
        Subject("10x turns", random_design(seed, PARTS, 10 * TURNS)),
        Subject("10x runs", usual, 10 * RUNS),
    ]


def best_time(work, budget=0.5):
    """The least of as many calls as fit in the budget, and of three if they take under ten seconds together."""
    times = []
    while sum(times) < budget or (len(times) < 3 and 3 * min(times) < 10):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_process(feature, work, turns=0):
    """With the peak of the memory that the call allocates. Tracing is slow, so long calls go without."""
    seconds, peak = best_time(work), None
    if seconds < 3:
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    return Figure(feature, seconds, peak, turns)


def whole_process(feature, command, budget=1.0):
    """With the process's peak resident memory."""
    runs = []
    while sum(seconds for seconds, _ in runs) < budget:
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, *command], capture_output=True, text=True, cwd=ROOT
        )
        status, seconds, kilobytes = map(float, done.stdout.split())
        if status not in (0, 1) or "Traceback" in done.stderr:
            raise RuntimeError(done.stderr)
        runs.append((seconds, kilobytes / 1e3))
    return Figure(feature, *min(runs))
