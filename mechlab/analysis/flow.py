"""One turn's heat on its way from the parts, through the pool and the sinks, and out; and what could be routed."""

from typing import NamedTuple

import numpy as np

from mechlab.engine.arrays import ROUNDING, Array
from mechlab.engine.state import DISABLED
from mechlab.engine.timeline import Timeline

TRACE = 1e-6  # Less heat than this is rounding.


class Stream(NamedTuple):
    part: str
    moved: float
    most: float  # what the part could give or take
    residual: float = 0
    shed: float = 0


class Flow(NamedTuple):
    inbound: list[Stream]  # the parts that hold heat
    outbound: list[Stream]  # the parts that can store it
    total_flux: float
    pool_inbound: float
    pool: float
    room: float  # how much the pool could take in
    stored: float
    capacity: float
    overdrive: bool


def open_capacity(timeline: Timeline, turn: int) -> Array:
    """Of each part: 0 if it is out."""
    result: Array = timeline.rig.scaled("capacity")[:, 0] * (timeline.opening_condition[turn - 1] < DISABLED)
    return result


def flow(timeline: Timeline, turn: int) -> Flow:
    at, ids = turn - 1, timeline.part_ids
    held, residual, capacity = timeline.heat_made[at], timeline.residual[at], open_capacity(timeline, turn)
    stored, overdrive = timeline.heat_inbound[at] - residual, bool(timeline.overdrive[at])
    space = stored * (capacity > 0) if overdrive else np.maximum(capacity - stored, 0)
    given = np.column_stack((np.maximum(timeline.pulled[at], 0), held, residual))
    taken = np.column_stack((timeline.pushed[at], space, np.zeros_like(space), timeline.shed[at]))
    flux, before = float(timeline.total_flux[at]), float(timeline.pool_before[at])
    return Flow(
        [Stream(ids[row], *given[row].tolist()) for row in np.flatnonzero(held > ROUNDING)],
        [Stream(ids[row], *taken[row].tolist()) for row in np.flatnonzero(capacity)],
        flux,
        float(timeline.pool_inbound[at]),
        float(timeline.pool[at]),
        float(held.sum()) if overdrive else max(flux - before, 0),
        float(timeline.stored[at]),
        float(capacity.sum()),
        overdrive,
    )
