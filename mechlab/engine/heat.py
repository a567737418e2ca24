"""T4: heat is made."""

import numpy as np

from mechlab.engine.arrays import (
    EVERY_RUN,
    NOTHING,
    ROUNDING,
    TINY,
    ZERO,
    Array,
    add_to,
    both,
    some,
    total,
    where_needed,
    with_rows,
)
from mechlab.engine.orders import given, report, works
from mechlab.engine.script import Cue, Shift
from mechlab.engine.state import Rates, State
from mechlab.model.parts import AMMO


def make(state: State, shift: Shift, rates: Rates) -> None:
    state.loose = state.loose + rates.baseload  # A new array, which this step alone holds and may change in place.
    state.heat_added = rates.total_baseload
    if "heat" in shift.cues:
        fired: dict[int, Array] = {}
        for cue, runs in given(state, shift, "heat"):
            if cue.order.do == "fire":
                _fire(state, cue, runs, fired)
            else:
                _add(state, cue.part, cue.figure * runs)
                report(state, cue, cue.figure)
    if state.cools is not state.cooled:
        _return_excess(state)
    settle(state)


def _add(state: State, part: int, heat: Array) -> None:
    state.loose = add_to(state.loose, part, heat)
    state.heat_added = state.heat_added + heat


def _fire(state: State, cue: Cue, runs: Array, fired: dict[int, Array]) -> None:
    part = cue.part
    asked = cue.figure if runs is EVERY_RUN else cue.figure * runs
    working, why_not = works(state, part)
    if not (working_runs := some(working)):
        report(state, cue, NOTHING, why_not if asked[0] else "")
        return
    limit, burst, damage, ammo_kg = state.rig.weapon(part)
    if working_runs < len(working):
        limit = limit * working
    if state.drive is not None:
        limit = limit * (1 + state.overdrive)
    earlier = fired.get(part)
    shots = allowed = np.minimum(asked, limit if earlier is None else limit - earlier)
    if ammo_kg is not None:
        ammo = state.cargo.get(AMMO, NOTHING)
        shots = np.minimum(allowed, np.floor((ammo + ROUNDING) / ammo_kg))
        if AMMO in state.cargo:
            state.cargo = {**state.cargo, AMMO: np.maximum(ammo - shots * ammo_kg, ZERO)}
    fired[part] = shots if earlier is None else earlier + shots
    _add(state, part, shots * burst)
    state.damage_dealt = state.damage_dealt + shots * damage
    if state.log is not None:
        report(state, cue, shots, "" if shots[0] == asked[0] else _why_refused(limit, allowed, shots))


def _why_refused(limit: Array, allowed: Array, shots: Array) -> str:
    if shots[0] < allowed[0]:
        return "there is not enough ammunition"
    return f"it has only {limit[0]:.0f} shot{'s' if limit[0] > 1 else ''} a turn"


def _return_excess(state: State) -> None:
    """Heat that the pool can no longer hold returns to the parts whose flux fell."""
    excess = np.maximum(state.pool - state.total_flux, ZERO)
    if state.drive is not None:
        excess = excess * ~state.overdrive
    if some(excess) and state.rig.types:
        rig, fell = state.rig, both(state.cooled, ~state.cools)
        state.loose = where_needed(
            excess > ZERO, state.loose, _returned, state.loose, excess, rig.flux, fell, rig.fitted
        )
        state.pool = state.pool - excess
    state.cooled = state.cools


def _returned(loose: Array, excess: Array, flux: Array, fell: Array, fitted: Array) -> Array:
    """If no flux fell, as when a scenario starts with an overfull pool, all parts take equal shares."""
    fall = flux * fell + TINY * fitted
    result: Array = loose + fall * (excess / np.maximum(total(fall), TINY))
    return result


def settle(state: State) -> None:
    """P2: up to its capacity, a part's heat is stored; the rest is loose."""
    holders, capacity = state.rig.holders, state.health.capacity
    loose = state.loose.take(holders, 0)
    if state.unsettled or some(loose):
        state.unsettled = False
        held = state.stored + loose
        state.stored = np.minimum(held, capacity)
        state.loose = with_rows(state.loose, holders, held - state.stored)
