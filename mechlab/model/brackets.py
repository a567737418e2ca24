"""B4: a loadout's brackets, the sums of reactor outputs that would power its first parts."""

from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mechlab.model.design import Design

_MOST_SUMS = 2**15  # For each half of the reactors: exact for 30 that all differ, and for far more that do not.
_ROUNDING = 1e-9


def brackets(design: Design, loadout: str) -> dict[str, float]:
    """By the id of the part that a bracket follows: the least sum that powers the loadout just that far."""
    types, amounts = design.types(), {part.id: part.amount for part in design.parts}
    listed = design.loadouts[loadout]
    outputs = [types[part].output * amounts[part] for part in listed if types[part].output]
    drawing = [part for part in listed if types[part].energy]
    needs = np.cumsum([types[part].energy * amounts[part] for part in drawing])
    low, high = _halves(tuple(sorted(outputs)))
    result: dict[str, float] = {}
    least = -1.0
    for index, need in enumerate(needs - _ROUNDING):
        if need > low[-1] + high[-1]:
            break
        if least < need:
            partners = np.searchsorted(high, need - low[::-1])
            enough = partners < len(high)
            least = float((low[::-1][enough] + high[partners[enough]]).min())
        if index + 1 == len(needs) or least < needs[index + 1] - _ROUNDING:
            result[drawing[index]] = round(least, 9)
    return result


@lru_cache(maxsize=8)
def _halves(outputs: tuple[float, ...]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Every sum is one from each half, so 30 reactors take two lists of 2^15 and not one of 2^30."""
    return _sums(outputs[::2]), _sums(outputs[1::2])


def _sums(outputs: tuple[float, ...]) -> NDArray[np.float64]:
    sums = np.zeros(1)
    for output, alike in Counter(outputs).items():
        sums = np.unique((sums + output * np.arange(alike + 1)[:, None]).round(9))
        if len(sums) > _MOST_SUMS:
            sums = sums[np.linspace(0, len(sums) - 1, _MOST_SUMS // 8).round().astype(int)]
    return sums
