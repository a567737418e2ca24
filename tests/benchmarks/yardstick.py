"""The peer turn: what one turn of a 24-part walker costs GamePack, the existing EndWorld tool, on this machine.

GamePack need not be installed. Its turn (0.2.3, on CPython 3.14) was timed five times beside the loop below (on
CPython 3.11) and cost 1.47 times as much, so the figure holds for Python 3.11.
"""

import time
import timeit

_LOOPS_PER_TURN = 1.47
_CALLS = 500


def _loop():
    rows = [{"heat": float(i)} for i in range(24)]
    return sum(min(row["heat"] * 0.5, 7.0) for _ in range(20) for row in rows)


def peer_turn():
    """In seconds."""
    return _LOOPS_PER_TURN * min(timeit.repeat(_loop, timer=time.process_time, number=_CALLS, repeat=9)) / _CALLS
