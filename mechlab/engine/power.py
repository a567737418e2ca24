"""T2: which parts work, run on and cool."""

from functools import partial
from operator import ne

import numpy as np

from mechlab.engine import core, energy
from mechlab.engine.arrays import (
    NOTHING,
    ROUNDING,
    ZERO,
    Array,
    both,
    running_total,
    some,
    weighted,
    where_needed,
    with_rows,
)
from mechlab.engine.rig import Rig
from mechlab.engine.state import State


def distribute(state: State) -> None:
    """Most turns come out as the last one did, and then only the timers move."""
    if not state.steady or (state.rig.has_hazard_pay and some(_wants(state) != state.wants)):
        _decide(state)
    elif state.timers_run:
        if _a_timer_ends(state):
            _decide(state)
        else:
            _advance_timers(state)


def _wants(state: State) -> Array:
    wants = both(state.on, state.health.intact)
    if state.rig.has_hazard_pay:
        wants = wants & (~state.rig.hazard_pay | core.serves_overheated(state))  # C9
    return wants


def _a_timer_ends(state: State) -> bool:
    rig = state.rig
    stops = both(state.running_on, state.idle_for >= rig.shutoff)
    return bool(some(stops) or some(both(state.powered & ~state.working, state.powered_for >= rig.boot)))


def _advance_timers(state: State) -> None:
    state.powered_for = (state.powered_for + 1) * state.powered
    state.idle_for = (state.idle_for + 1) * ~state.working


def _decide(state: State) -> None:
    rig, wants = state.rig, _wants(state)
    before = state.working, state.running_on, state.cools
    output, draw = energy.ratings(state)
    booted = state.powered_for >= rig.boot
    may_run_on = state.idle_for < rig.shutoff

    state.supply = weighted(output, both(wants, booted))
    state.demand = weighted(draw, wants)
    powered = _powered(state, wants, draw, state.demand, state.supply)
    if some(rig.rules.run_on_power):
        powered = powered | _powered_by_run_on(state, wants & ~powered, draw, may_run_on & ~(wants & booted))

    state.wants, state.powered, state.working = wants, powered, both(powered, booted)
    state.running_on = both(~state.working, may_run_on)
    state.timers_run = bool(some(state.running_on) or some(powered != state.working))
    _advance_timers(state)

    state.cools = both(state.working | state.running_on, state.health.intact)
    uses_fluid = _take_fluids(state)
    state.total_flux = weighted(rig.flux, state.cools)

    changing = energy.advance(state, output, draw)
    state.steady = not (uses_fluid or changing)
    if not state.rates_stale:
        now = state.working, state.running_on, state.cools
        state.rates_stale = changing or rig.stores_energy or any(map(some, map(ne, before, now)))


def _powered(state: State, wants: Array, draw: Array, demand: Array, supply: Array) -> Array:
    """Parts take power in power order. The first that does not fit, and every one after it, goes without."""
    budget = supply + ROUNDING
    short = demand > budget
    if not some(short):
        return wants
    beyond = partial(_beyond, state.rig)
    everything = short[None].repeat(len(wants), 0)
    left_out = where_needed(short & (supply > ZERO), everything, beyond, wants, draw, budget, state.loadout)
    return both(wants, ~both(left_out, draw > ZERO))


def _beyond(rig: Rig, wants: Array, draw: Array, budget: Array, loadouts: Array) -> Array:
    """The parts from the first one on, in power order, that the budget does not reach."""
    asked, result = draw * wants, rig.only()
    for loadout in set(loadouts.tolist()):
        order = rig.power_orders[loadout]
        beyond = with_rows(rig.only(), order, running_total(asked.take(order, 0)) > budget)
        result = beyond if len(loadouts) == 1 else result | (beyond & (loadouts == loadout))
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
