"""Array plumbing for the engine.

The last axis of every array is the run. It has length 1 for as long as all runs agree, and broadcasting widens it
when they part. Arrays are never changed in place, so a state is copied, and a turn recorded, by keeping references.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]

# numpy takes a 0-d array as an operand faster than it takes a Python number.
ZERO = np.array(0.0)
ONE = np.array(1.0)
ROUNDING = np.array(1e-9)
TINY = np.array(1e-30)

EVERY_RUN = np.ones(1, dtype=bool)
NO_RUN = np.zeros(1, dtype=bool)
NOTHING = np.zeros(1)

some: Callable[[Array], Any] = np.count_nonzero  # Several times faster than `any` on small arrays.

_WIDE = 128


@cache
def _ones(length: int) -> Array:
    return np.ones(length)


def total(rows: Array) -> Array:
    """The sum of the rows, for each run."""
    result: Array = _ones(len(rows)).dot(rows)
    return result


def weighted(figures: Array, counted: Array) -> Array:
    """The sum of the figures of the rows that count, for each run."""
    if figures.shape[1] == 1:
        result: Array = figures[:, 0].dot(counted)
        return result
    return total(figures * counted)


def running_total(rows: Array) -> Array:
    if rows.shape[1] < _WIDE:
        return np.add.accumulate(rows)
    result = rows.copy()
    for index in range(1, len(rows)):  # `accumulate` walks each run on its own, which is slow on many runs.
        result[index] += result[index - 1]
    return result


def share_out(wants: Array, budget: Array) -> tuple[Array, Array]:
    """Gives each row in turn all that it wants while the budget lasts. Returns the shares and what is left."""
    if not len(wants):
        return wants, budget
    runs = max(wants.shape[1], len(budget))
    if runs < _WIDE:
        left = budget - np.add.accumulate(wants)
        return np.minimum(np.maximum(left + wants, ZERO), wants), np.maximum(left[-1], ZERO)
    shares = np.empty((len(wants), runs))
    for want, share in zip(wants, shares, strict=True):
        budget = budget - np.minimum(want, budget, out=share)
    return shares, budget


def widened(rows: Array, runs: int) -> Array:
    """A copy with at least that many runs, which the caller may fill in."""
    return rows.copy() if rows.shape[-1] >= runs else rows.repeat(runs, axis=-1)


def with_rows(rows: Array, index: int | Array, values: Array) -> Array:
    result = widened(rows, values.shape[-1])
    result[index] = values
    return result


def added(rows: Array, index: int, values: Array) -> Array:
    return with_rows(rows, index, rows[index] + values)


def columns(array: Array, runs: Array) -> Array:
    """Those runs of an array; one on which all runs agree stays as it is."""
    return array if array.shape[-1] == 1 else array.take(runs, axis=-1)
