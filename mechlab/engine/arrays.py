"""Array plumbing for the engine.

The last axis of every array is the run. It has length 1 for as long as all runs agree, and broadcasting widens it
when they part. Arrays are never changed in place, so a state is copied, and a turn recorded, by keeping references.
"""

from collections.abc import Callable
from functools import lru_cache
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


@lru_cache(64)
def _ones(length: int) -> Array:
    return np.ones(length)


def both(first: Array, second: Array) -> Array:
    """`first & second`. On flags, numpy spreads one run over many 20 times slower than it does on bytes."""
    result: Array
    if first.shape[-1] == second.shape[-1]:
        result = first & second
    else:
        result = (first.view(np.uint8) & second.view(np.uint8)).view(bool)
    return result


def positive(values: Array) -> Array:
    """0 in place of what is negative. numpy compares with a row twice as fast as with a single number."""
    runs = values.shape[-1]
    result: Array = np.maximum(values, ZERO if runs < _WIDE else np.zeros(runs))
    return result


def total(rows: Array) -> Array:
    """The sum of the rows, for each run."""
    result: Array = _ones(len(rows)).dot(rows)
    return result


def grouped(rows: Array, group_of: Array, groups: int) -> Array:
    """The sum of each group's rows. A matrix product would grow with rows × groups, and set threads spinning."""
    if rows.shape[1] == 1:
        return np.bincount(group_of, rows.ravel(), groups)[:, None]
    sums = np.zeros((groups, rows.shape[1]))
    for row in rows_in_use(rows).tolist():
        into = sums[group_of[row]]
        into += rows[row]
    return sums


def rows_in_use(rows: Array) -> Array:
    """The indices of the rows that are above 0 in some run. None may be negative."""
    result: Array = rows.dot(_ones(rows.shape[1])).nonzero()[0]
    return result


def weighted(figures: Array, counted: Array) -> Array:
    """The sum of the figures of the rows that count, for each run."""
    result: Array
    if counted.shape[1] == 1:
        result = counted[:, 0].dot(figures)
    elif figures.shape[1] == 1:
        rows = figures.nonzero()[0]
        result = figures[rows, 0].dot(counted.take(rows, 0))
    else:
        result = np.asarray(np.einsum("pr,pr->r", figures, counted.view(np.uint8)))
    return result


def running_total(rows: Array) -> Array:
    if rows.shape[1] < _WIDE:
        return np.add.accumulate(rows)
    result: Array = rows.copy()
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


def water_level(bottoms: Array, tops: Array, volume: Array) -> Array:
    """The level to which `volume` fills connected pipes of unit width. Each row is a pipe, from its bottom to its top.

    Between one end of a pipe and the next, the level rises by the volume over the number of pipes that are filling.
    """
    if tops.shape[1] == bottoms.shape[1] == len(volume) == 1:
        ends: list[tuple[float, int]] = []
        for bottom, top in zip(bottoms.ravel().tolist(), tops.ravel().tolist(), strict=True):
            if bottom < top:
                ends += (bottom, 1), (top, -1)
        level, pipes, left = 0.0, 0, volume.item()
        for end, change in sorted(ends):
            if (needed := (end - level) * pipes) > left:
                return np.array([level + left / pipes])
            level, pipes, left = end, pipes + change, left - needed
        return np.array([level])
    marks, changes = _merged(bottoms, tops)
    filling = positive(running_total(changes[:-1])) + TINY
    poured, _ = share_out((marks[1:] - marks[:-1]) * filling, volume)
    result: Array = marks[0] + total(poured / filling)
    return result


def _merged(first: Array, second: Array) -> tuple[Array, Array]:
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
