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

# Whether any element is not zero. The engine asks this more than anything else, and on small arrays numpy's own C
# function answers 14 times faster than `any` and 4 times faster than the wrapper that calls it.
some: Callable[[Array], Any] = getattr(np._core.multiarray, "count_nonzero", np.count_nonzero)  # type: ignore[attr-defined]

_WIDE = 128  # runs, from which numpy's cost for each element matters more than its cost for each call
_MOST = 0.7
_LAST_BIT, _OTHER_BITS, _SIGNS = np.array(1, np.int64), np.array(~1, np.int64), np.array([-1.0, 1.0])


@cache
def _ones(length: int) -> Array:
    return np.ones(length)


def total(rows: Array) -> Array:
    """The sum of the rows, for each run."""
    result: Array = _ones(len(rows)).dot(rows)
    return result


def rows_in_use(rows: Array) -> Array:
    """The indices of the rows that are above 0 in some run. None may be negative."""
    result: Array = rows.dot(_ones(rows.shape[1])).nonzero()[0]
    return result


def weighted(figures: Array, counted: Array) -> Array:
    """The sum of the figures of the rows that count, for each run."""
    if counted.shape[1] >= _WIDE:
        rows = rows_in_use(figures)
        figures, counted = figures.take(rows, 0), counted.take(rows, 0)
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
    runs = max(wants.shape[1], len(budget))
    if runs == 1:
        left, given = budget.item(), wants.ravel().tolist()
        for row, want in enumerate(given):
            if want > left:
                given[row:] = [left] + [0.0] * (len(given) - row - 1)
                return np.array(given)[:, None], NOTHING
            left -= want
        return wants, np.array([left])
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


def add_to(rows: Array, index: int, values: Array) -> Array:
    """Changes `rows` in place if it is wide enough, so it must be the caller's own copy."""
    if rows.shape[1] < len(values):
        rows = rows.repeat(len(values), axis=1)
    row = rows[index]
    row += values
    return rows


def added(rows: Array, index: int, values: Array) -> Array:
    return add_to(rows.copy(), index, values)


def merged(first: Array, second: Array) -> tuple[Array, Array]:
    """Both sets of rows sorted together in each run, with 1 where a value came from the first and -1 elsewhere.

    The last bit of each value carries where it came from, for sorting values is much faster than sorting indices.
    """
    values = np.empty((len(first) + len(second), max(first.shape[1], second.shape[1])))
    bits = values.view(np.int64)
    np.bitwise_or(first.view(np.int64), _LAST_BIT, out=bits[: len(first)])
    np.bitwise_and(second.view(np.int64), _OTHER_BITS, out=bits[len(first) :])
    values.sort(0)
    return values, _SIGNS.take(bits & _LAST_BIT)


def narrowed(rows: Array) -> Array:
    """One run if all runs agree."""
    return rows if rows.shape[1] == 1 or some(rows != rows[:, :1]) else rows[:, :1].copy()


def where_needed(needed: Array, otherwise: Array, work: Callable[..., Array], *arguments: Array) -> Array:
    """`work(*arguments)`, at the cost of the runs that need it. `otherwise` is what it would give in the rest."""
    count = some(needed)
    if not count:
        return otherwise
    if count > _MOST * len(needed):
        return work(*arguments)
    runs = needed.nonzero()[0]
    result = widened(otherwise, len(needed))
    result[:, runs] = work(*(columns(argument, runs) for argument in arguments))
    return result


def columns(array: Array, runs: Array) -> Array:
    """Those runs of an array; one on which all runs agree stays as it is."""
    return array if array.shape[-1] == 1 else array.take(runs, axis=-1)
