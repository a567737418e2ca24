"""Repeatable dice."""

import zlib
from typing import NamedTuple

import numpy as np

from mechlab.engine.arrays import Array

_ROLLS = 3


class Dice(NamedTuple):
    """The dice of runs `first` to `first + runs - 1`. A run rolls the same alone and in any batch."""

    seed: int
    first: int = 0
    runs: int = 1
    side: int = 0

    def roll(self, identity: str, turn: int) -> Array:
        """Three rows of numbers in [0, 1): whether an order happens, how large it is and where it lands."""
        source = np.random.PCG64([self.seed, self.side, zlib.crc32(identity.encode()), turn])
        source.advance(self.first * _ROLLS)
        return np.random.Generator(source).random((self.runs, _ROLLS)).T

    def for_rival(self) -> "Dice":
        return self._replace(side=1)
