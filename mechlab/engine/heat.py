"""T4: heat is made."""

import numpy as np

from mechlab.engine.arrays import EVERY_RUN, NOTHING, ROUNDING, TINY, ZERO, Array, added, some, total, with_rows
from mechlab.engine.orders import given, report
from mechlab.engine.script import Cue, Shift
from mechlab.engine.state import Rates, State
from mechlab.model.parts import AMMO


def make(state: State, shift: Shift, rates: Rates) -> None:
    state.loose = rates.baseload if state.loose is state.no_heat else state.loose + rates.baseload
    state.heat_added = rates.total_baseload
    if "heat" in shift.cues:
        fired: dict[int, Array] = {}
        for cue, runs in given(state, shift, "heat"):
            if cue.order.do == "fire":
                _fire(state, cue, runs, fired)
            else:
                _add(state, cue.part, cue.figure * runs)
                report(state, cue, cue.figure)
    if state.flux is not state.last_flux:
        _return_excess(state)
    settle(state)


def _add(state: State, part: int, heat: Array) -> None:
    state.loose = added(state.loose, part, heat)
    state.heat_added = state.heat_added + heat


def _fire(state: State, cue: Cue, runs: Array, fired: dict[int, Array]) -> None:
    rig, part = state.rig, cue.part
    shots_a_turn, burst, damage, ammo_kg = rig.weapon(part)
    limit = shots_a_turn * state.working[part]
    if state.drive is not None:
        limit = limit * (1 + state.overdrive)
    earlier = fired.get(part)
    asked = cue.figure if runs is EVERY_RUN else cue.figure * runs
    shots = allowed = np.minimum(asked, limit if earlier is None else limit - earlier)
    if ammo_kg is not None:
        ammo = state.cargo.get(AMMO, NOTHING)
        shots = np.minimum(allowed, (ammo + ROUNDING) // ammo_kg)
        if AMMO in state.cargo:
            state.cargo = {**state.cargo, AMMO: np.maximum(ammo - shots * ammo_kg, ZERO)}
    fired[part] = shots if earlier is None else earlier + shots
    _add(state, part, shots * burst)
    state.damage_dealt = state.damage_dealt + shots * damage
    if state.log is not None:
        report(state, cue, shots, "" if shots[0] == asked[0] else _why_refused(limit, allowed, shots))


def _why_refused(limit: Array, allowed: Array, shots: Array) -> str:
    if not limit[0]:
        return "it is not working"
    if shots[0] < allowed[0]:
        return "there is not enough ammunition"
    return f"it has only {limit[0]:.0f} shot{'s' if limit[0] > 1 else ''} a turn"


def _return_excess(state: State) -> None:
    """Heat that the pool can no longer hold returns to the parts whose flux fell."""
    excess = np.maximum(state.pool - state.total_flux, ZERO) * ~state.overdrive
    if some(excess):
        fall = np.maximum(state.last_flux - state.flux, TINY)
        state.loose = state.loose + fall * (excess / (total(fall) + TINY))
        state.pool = state.pool - excess
    state.last_flux = state.flux


def settle(state: State) -> None:
    """P2: up to its capacity, a part's heat is stored; the rest is loose."""
    holders, capacity = state.rig.holders, state.health.capacity
    loose = state.loose.take(holders, 0)
    if some(loose) or some(state.stored > capacity):
        held = state.stored + loose
        state.stored = np.minimum(held, capacity)
        state.loose = with_rows(state.loose, holders, held - state.stored)
