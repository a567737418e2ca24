"""How good a turn and a whole timeline are, by the brief."""

from typing import NamedTuple

import numpy as np

from mechlab.analysis.planner.brief import GOALS, Brief
from mechlab.engine.arrays import Array, total
from mechlab.engine.state import DAMAGED, OK, State
from mechlab.engine.timeline import Timeline

# In steps of one part's condition.
_INSTABILITY, _SCRAM = 10, 10
_EXPLOSION = 1e12  # on turn 1, and less the later it comes
_SMALL_COST = 1e-7  # of a point of radiation or an accepted damaged part, which are avoided where that is free
_DIGITS = 8


class Marks(NamedTuple):
    """What a turn's harm is told by. The last axis is the run, or the turn of a timeline."""

    condition: Array
    scram_ready: Array
    radiation: Array

    @classmethod
    def of(cls, state: State | Timeline) -> "Marks":
        if isinstance(state, State):
            return cls(state.condition, state.scram_ready, state.radiation)
        return cls(state.condition.T, state.scram_available.T, state.radiation.T)


class Score(NamedTuple):
    """Greater is better."""

    endures: int  # turns before the first harm that the brief does not accept
    spared: float  # less than 0 by all such harm
    gain: float

    @classmethod
    def of(cls, endures: int, harm: float, gain: float) -> "Score":
        return cls(endures, -float(harm), round(float(gain), _DIGITS))


def judge(brief: Brief, before: Marks, turn: State | Timeline) -> tuple[Array, Array]:
    """The harm that the brief does not accept, and the gain: of each run's last turn, or each turn of a timeline."""
    after, goal = Marks.of(turn), GOALS[brief.goal]
    if isinstance(turn, State):
        opening, exploded, number = turn.opening_condition, turn.exploded, np.array(turn.turn)
    else:
        opening, exploded, number = turn.opening_condition.T, turn.exploded.T, turn.turns

    def worsening(accepted: int) -> Array:
        start, middle, end = (np.maximum(at, np.uint8(accepted)) for at in (before.condition, opening, after.condition))
        return total(np.maximum(middle, start) - start + np.maximum(end, middle) - middle)

    harm = worsening(DAMAGED if brief.accept_damaged else OK)
    grazes = total(after.radiation - before.radiation) + (worsening(OK) if brief.accept_damaged else 0)
    harm = harm + _INSTABILITY * turn.unstable + _SCRAM * total(before.scram_ready & ~after.scram_ready)
    gain = goal.damage * turn.damage_dealt + goal.power_orders * turn.power_orders + goal.signature * turn.dissipated
    return harm + _EXPLOSION // number * exploded.any(0), gain - _SMALL_COST * grazes


def score(brief: Brief, timeline: Timeline) -> Score:
    """Turns committed at the table are past, so their harm is no breach of the brief."""
    start = (timeline.start_condition, timeline.start_scram_available, timeline.radiation[0] * 0)
    before = (np.column_stack((first, later[:, :-1])) for first, later in zip(start, Marks.of(timeline), strict=True))
    harm, gain = judge(brief, Marks(*before), timeline)
    harm[: timeline.scenario.committed] = 0
    endures = int((harm > 0).argmax()) if harm.any() else timeline.scenario.turns
    return Score.of(endures, harm.sum(), gain.sum())
