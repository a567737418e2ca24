"""Repeatable dice."""

from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from mechlab.engine.arrays import Array

_ROLLS = 3


def _word(value: int) -> Array:
    return np.array(value, np.uint64)


# The constants of SplitMix64 (Steele, Lea and Flood), which turns any place in a stream into its number directly.
_STRIDE = _word(0x9E3779B97F4A7C15)
_ROUNDS = ((_word(30), _word(0xBF58476D1CE4E5B9)), (_word(27), _word(0x94D049BB133111EB)))
_LAST_SHIFT, _SPARE_BITS, _UNIT = _word(31), _word(11), np.array(2.0**-53)


class Dice(NamedTuple):
    """The dice of runs `first` to `first + runs - 1`. A run rolls the same alone and in any batch."""

    seed: int
    first: int = 0
    runs: int = 1
    side: int = 0

    def roll(self, identity: str, turn: int) -> Array:
        """Three rows of numbers in [0, 1): whether an order happens, how large it is and where it lands."""
        stream = blake2b(ascii((int(self.seed), self.side, identity, int(turn))).encode(), digest_size=8).digest()
        places = np.arange(int(self.first) * _ROLLS, int(self.first + self.runs) * _ROLLS, dtype=np.uint64)
        bits = places * _STRIDE + _word(int.from_bytes(stream))
        for shift, factor in _ROUNDS:
            bits = (bits ^ (bits >> shift)) * factor
        uniform: Array = ((bits ^ (bits >> _LAST_SHIFT)) >> _SPARE_BITS).astype(float) * _UNIT
        return uniform.reshape(-1, _ROLLS).T

    def for_rival(self) -> "Dice":
        return self._replace(side=1)
