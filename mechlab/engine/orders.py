"""What all orders share: the runs in which one is given, its standing condition, and refusal (P6)."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from mechlab.engine.arrays import EVERY_RUN, NO_RUN, ROUNDING, TINY, Array, some, total
from mechlab.engine.script import Cue, Shift
from mechlab.engine.state import DISABLED, Result, State
from mechlab.model.orders import Step, When
from mechlab.model.parts import CONDITIONS

Handler = Callable[[State, Cue, Array], None]


def given(state: State, shift: Shift, step: Step) -> Iterator[tuple[Cue, Array]]:
    """The step's orders as listed, each with the runs in which it is given now."""
    for cue in shift.cues.get(step, ()):
        when = cue.order.when
        runs = cue.runs if when is None else cue.runs & _holds(state, when)
        if runs is EVERY_RUN or some(runs):
            yield cue, runs


def resolve(state: State, shift: Shift, step: Step, handlers: Mapping[str, Handler]) -> None:
    if step in shift.cues:
        for cue, runs in given(state, shift, step):
            handlers[cue.order.do](state, cue, runs)


def permitted(state: State, cue: Cue, runs: Array, *requirements: tuple[Array, str]) -> Array:
    """The runs that meet every requirement. The log gets the reason that goes with the first one unmet."""
    refusal = ""
    for met, reason in requirements:
        runs = met if runs is EVERY_RUN else runs & met
        if state.log is not None and not refusal and not runs[0]:
            refusal = reason
    if state.log is not None:
        state.log.append(Result(state.turn, cue, 0 if refusal else 1, refusal, state.step))
    return runs


def works(state: State, part: int) -> tuple[Array, str]:
    """The requirement that a part works."""
    working = state.working[part]
    return working, "" if state.log is None or working[0] else _why_idle(state, part)


def _why_idle(state: State, part: int) -> str:
    if (condition := state.opening_condition.item(part, 0)) >= DISABLED:
        return f"it is {CONDITIONS[condition]}"
    if state.powered.item(part, 0):
        return "it is still booting"
    if state.wants.item(part, 0):
        return "it has no power"
    return "it works only in Overheat" if state.on.item(part, 0) else "it is switched off"


def refuse(state: State, cue: Cue, reason: str) -> None:
    permitted(state, cue, EVERY_RUN, (NO_RUN, reason))


def report(state: State, cue: Cue, done: Array, refusal: str = "") -> None:
    if state.log is not None:
        state.log.append(Result(state.turn, cue, done.item(), refusal, state.step))


def _holds(state: State, when: When) -> Array:
    value = _measure(state, when)
    if value is None:
        return NO_RUN
    value = value + ROUNDING
    holds: Array = value >= (when.at_least or 0)
    return holds if when.below is None else holds & (value < when.below)


def _percent(part: Array, whole: Array) -> Array:
    percent: Array = 100 * part / (whole + TINY)
    return percent


def _stored_percent(state: State) -> Array:
    """Of the most that can stay stored from turn to turn, so that a mech whose sinks and vents are full reads 100."""
    capacity = state.health.capacity
    stored = np.minimum(state.stored + state.loose.take(state.rig.holders, 0), capacity)  # T4 has not settled it yet.
    stays = capacity - state.rates.shed_from(capacity) if hasattr(state, "rates") else capacity
    return np.minimum(_percent(total(stored), total(stays)), 100)


def _measure(state: State, when: When) -> Array | None:
    rig = state.rig
    match when.measure:
        case "stored_percent":
            return _stored_percent(state)
        case "pool_percent":
            return _percent(state.pool, state.total_flux)
        case "kelvin":
            return state.kelvin[rig.core_row.get(when.subject or "", 0)] if rig.core_row else None
        case "stress":
            stress = state.wear + state.sector_residual
            result: Array = stress[rig.sector_row[when.subject]] if when.subject else stress.max(0, initial=0)
            return result
        case "heat":
            return state.heat[rig.part_row[when.subject]] if when.subject else total(state.heat)
