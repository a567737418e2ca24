"""T2: which parts work, run on and cool."""

import numpy as np

from mechlab.engine import core, energy
from mechlab.engine.arrays import NOTHING, ROUNDING, ZERO, Array, running_total, some, total, weighted, with_rows
from mechlab.engine.state import State


def distribute(state: State) -> None:
    if state.steady:
        return
    rig = state.rig
    wants = state.on & state.health.intact
    if rig.has_hazard_pay:
        wants = wants & (~rig.hazard_pay | core.serves_overheated(state))  # C9
    output, draw = energy.ratings(state)
    booted = state.powered_for >= rig.boot
    may_run_on = state.idle_for < rig.shutoff

    state.supply = weighted(output, wants & booted)
    state.demand = weighted(draw, wants)
    powered = _powered(state, wants, draw, state.demand, state.supply)
    if some(rig.rules.run_on_power):
        powered = powered | _powered_by_run_on(state, wants & ~powered, draw, may_run_on & ~(wants & booted))

    state.wants, state.powered, state.working = wants, powered, powered & booted
    idle = ~state.working
    state.running_on = idle & may_run_on
    state.powered_for = (state.powered_for + 1) * powered
    state.idle_for = (state.idle_for + 1) * idle

    state.cools = (state.working | state.running_on) & state.health.intact
    uses_fluid = _take_fluids(state)
    state.flux = rig.flux * state.cools
    state.total_flux = total(state.flux)

    changing = energy.advance(state, output, draw)
    timers_run = some(state.running_on) or some(powered & idle)
    state.steady = not (timers_run or uses_fluid or changing or rig.has_hazard_pay)
    state.rates_stale = True


def _powered(state: State, wants: Array, draw: Array, demand: Array, supply: Array) -> Array:
    """Parts take power in power order. The first that does not fit, and every one after it, goes without."""
    budget = supply + ROUNDING
    short = demand > budget
    if not some(short):
        return wants
    if some(short & (supply > ZERO)):
        asked = draw * wants
        short = state.no_parts
        for loadout in np.unique(state.loadout):
            order = state.rig.power_orders[loadout]
            beyond = with_rows(state.no_parts, order, running_total(asked.take(order, 0)) > budget)
            short = short | (beyond & (state.loadout == loadout))
    result: Array = wants & ~(short & (draw > ZERO))
    return result


def _powered_by_run_on(state: State, unpowered: Array, draw: Array, running_on: Array) -> Array:
    """F5."""
    rig = state.rig
    supply = weighted(rig.output, running_on & state.health.whole) * rig.rules.run_on_power
    cooling = unpowered & rig.cooling_kind
    return _powered(state, cooling, draw, weighted(draw, cooling), supply)


def _take_fluids(state: State) -> bool:
    """A part that cannot take all of its fluid takes none and does not cool. True if any part asked."""
    rig = state.rig
    asked = False
    for row in rig.fluid_rows:
        if some(state.cools[row]):
            asked = True
            fluid, needed = rig.types[row].fluid or "", rig.scaled_row("fluid_kg", row)
            aboard = state.cargo.get(fluid, NOTHING)
            fed = state.cools[row] & (aboard + ROUNDING >= needed)
            state.cools = with_rows(state.cools, row, fed)
            if fluid in state.cargo:
                state.cargo = {**state.cargo, fluid: np.maximum(aboard - needed * fed, ZERO)}
    return asked
