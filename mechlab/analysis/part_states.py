"""What each part is doing on each turn, in one word."""

from enum import IntEnum

import numpy as np

from mechlab.engine.arrays import Array
from mechlab.engine.state import DESTROYED, DISABLED
from mechlab.engine.timeline import Timeline


class PartState(IntEnum):
    """From the least remarkable to the gravest."""

    OFF = 0
    WORKING = 1
    BOOTING = 2
    RUNNING_ON = 3
    DRY = 4
    UNPOWERED = 5
    OUT = 6

    @property
    def text(self) -> str:
        return "short of fluid" if self is PartState.DRY else self.name.lower().replace("_", " ")


def part_states(timeline: Timeline, row: int, turns: slice = slice(None)) -> Array:
    """One part's `PartState` on each turn, as decided in T2."""
    working, running_on, powered, wants, cools, condition = (
        column[turns, row]
        for column in (
            *(timeline.working, timeline.running_on, timeline.powered),
            *(timeline.wants_power, timeline.cools, timeline.opening_condition),
        )
    )
    cases = {
        PartState.OUT: condition >= DISABLED,
        PartState.UNPOWERED: wants & ~powered,
        PartState.DRY: working & ~cools,
        PartState.WORKING: working,
        PartState.BOOTING: powered,
        PartState.RUNNING_ON: running_on & (condition < DESTROYED),
    }
    states = np.full(len(working), PartState.OFF.value)
    for state, holds in reversed(cases.items()):  # The first that holds wins.
        states[holds] = state.value
    return states


def part_state(timeline: Timeline, row: int, turn: int) -> PartState:
    return PartState(part_states(timeline, row, slice(turn - 1, turn))[0])
