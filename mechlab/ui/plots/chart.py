"""The declaration of a chart. It holds no Qt, so a worker thread can make one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Literal, NamedTuple

from mechlab.engine.arrays import Array

Line = Literal["solid", "dash", "dot", "dashdot", "points"]


class Series(NamedTuple):
    name: str  # Left out of the legend if empty.
    x: Array
    y: Array
    colour: str
    line: Line = "solid"
    bold: bool = False


class Fan(NamedTuple):
    """A shaded range, such as two percentiles."""

    name: str
    x: Array
    low: Array
    high: Array
    colour: str
    opacity: float = 0.2


class Band(NamedTuple):
    name: str
    low: float
    high: float
    colour: str


class Level(NamedTuple):
    """A line across the chart; only a tick at its edge if it has no name."""

    name: str
    y: float
    colour: str


class Mark(NamedTuple):
    """Something that happened, shown along the top."""

    x: float
    severity: str
    text: str


@dataclass(frozen=True)
class Chart:
    title: str
    y_label: str
    y_range: tuple[float, float]
    x_range: tuple[float, float]
    series: Sequence[Series] = ()
    fans: Sequence[Fan] = ()
    bands: Sequence[Band] = ()
    levels: Sequence[Level] = ()
    marks: Sequence[Mark] = ()  # in order of x
    x_label: str = "Turn"
    whole_x: bool = True
    note: str = ""  # shown in the middle, to say why there is nothing to see
    readout: Callable[[float], list[tuple[str, str]]] | None = (
        None  # names and figures at an x; by default, each series
    )


def round_up(value: float) -> float:
    """A round top for an axis, with a little room above `value`, which stays put through small edits."""
    value = max(value * 1.08, 1)
    step = 10.0 ** floor(log10(value))
    step /= 2 if value / step < 4 else 1
    return ceil(value / step) * step
