"""A share of the runs, with its margin of error."""

from math import sqrt
from typing import NamedTuple

_Z = 1.959964  # 95% confidence


class Odds(NamedTuple):
    """The true odds lie between `low` and `high`, with 95% confidence."""

    share: float
    low: float
    high: float

    @classmethod
    def counted(cls, hits: int, runs: int) -> "Odds":
        """Wilson's interval with continuity correction, which keeps its confidence at and near 0% and 100%."""
        return cls(hits / runs, _least(hits, runs), 1 - _least(runs - hits, runs))

    @classmethod
    def certain(cls, hits: int, runs: int) -> "Odds":
        return cls(*[hits / runs] * 3)

    @property
    def text(self) -> str:
        return percent(self.share)

    @property
    def margin_text(self) -> str:
        if self.low == self.high:
            return "certain"
        if self.share == 0:
            return f"under {percent(self.high)}"
        if self.share == 1:
            return f"over {percent(self.low)}"
        return f"{percent(self.low).removesuffix('%')}–{percent(self.high)}"


def _least(hits: int, runs: int) -> float:
    if not hits:
        return 0.0
    count = hits - 0.5
    return (count + _Z**2 / 2 - _Z * sqrt(count * (1 - count / runs) + _Z**2 / 4)) / (runs + _Z**2)


def percent(share: float) -> str:
    """With enough decimals that only never reads as 0% and only always as 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    gap = round(min(share, 1 - share) * 100, 9)
    decimals = next((count for count in range(1, 7) if gap >= 10 ** (1 - count)), 7)
    return f"{share:.{decimals}%}"
