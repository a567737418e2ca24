"""Percentiles by turn, from histograms, so that memory does not grow with the number of runs."""

from dataclasses import dataclass

import numpy as np

from mechlab.engine.arrays import ROUNDING, Array

PERCENTILES = (0, 5, 25, 50, 75, 95, 100)
BINS = 512


@dataclass(frozen=True)
class Fan:
    """One figure over the turns. The 0th and 100th percentiles are exact; the others are rounded down to `step`."""

    values: Array  # [PERCENTILES, turns]
    step: Array  # [turns]

    def percentile(self, which: int) -> Array:
        result: Array = self.values[PERCENTILES.index(which)]
        return result


class Histograms:
    """A histogram for each turn of each series. One that meets a value past its last bin doubles its bins' width."""

    def __init__(self, turns: int, finest: Array) -> None:
        self._counts = np.zeros((turns, len(finest), BINS), np.int32)
        self._step = np.tile(finest.astype(float), (turns, 1))
        self._least = np.full(self._step.shape, np.inf)
        self._most = np.zeros(self._step.shape)

    def add(self, index: int, values: Array, runs: int) -> None:
        """`values` is `[series, runs]`, or `[series, 1]` if all those runs agree, and never negative."""
        counts, step = self._counts[index], self._step[index]
        least, most = values.min(1), values.max(1)
        np.minimum(self._least[index], least, out=self._least[index])
        np.maximum(self._most[index], most, out=self._most[index])
        while len(narrow := np.flatnonzero((most + ROUNDING) / step >= BINS)):
            merged = counts[narrow].reshape(len(narrow), -1, 2).sum(2)
            counts[narrow] = np.pad(merged, ((0, 0), (0, BINS // 2)))
            step[narrow] *= 2
        agree = least == most
        counts[agree, _bins(most[agree], step[agree])] += runs
        for row in np.flatnonzero(~agree):
            counts[row] += np.bincount(_bins(values[row], step[row]), minlength=BINS)

    def fan(self, series: int, runs: int) -> Fan:
        step, least, most = self._step[:, series], self._least[:, series], self._most[:, series]
        reached = self._counts[:, series].cumsum(1)
        # The pth percentile is the least value that p% of the runs do not exceed.
        inner = [(100 * reached < which * runs).sum(1) * step for which in PERCENTILES[1:-1]]
        return Fan(np.array([least, *inner, most]).clip(least, most), step)


def _bins(values: Array, step: Array) -> Array:
    bins: Array = ((values + ROUNDING) / step).astype(np.intp)
    return bins
