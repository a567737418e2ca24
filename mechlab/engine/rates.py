"""The figures that stay the same from turn to turn until a switch or a condition changes."""

import numpy as np

from mechlab.engine import core, energy
from mechlab.engine.arrays import ONE, TINY, both, positive, some, total
from mechlab.engine.state import Rates, State


def current(state: State) -> Rates:
    if state.rates_stale:
        state.rates, state.rates_stale = _work_out(state), False
    return state.rates


def _work_out(state: State) -> Rates:
    rig, health = state.rig, state.health
    baseload = energy.heat(state) * both(state.working | state.running_on, health.whole)  # T4

    intact = health.intact.take(rig.holders, 0)  # T7
    cools = both(state.cools.take(rig.holders, 0), intact).astype(float)
    intact = intact.astype(float)
    fixed = rig.passive * intact + rig.active * cools
    share = rig.passive_share * intact
    radiating = rig.has_active_share and some(active_share := rig.active_share * cools)
    if radiating:
        share = share + active_share

    keeps = np.maximum(ONE - (share if radiating else rig.passive_share), TINY)
    shed_at_once = np.minimum(positive(fixed) / keeps, health.open_capacity)
    levels = [shed_at_once, health.open_capacity]
    for least in rig.radiator_shares:
        if some(share == least):
            levels.insert(-1, np.maximum(shed_at_once, health.open_capacity * (share >= least)))
    return Rates(baseload, total(baseload), fixed, share, tuple(levels), *core.shift_start_rates(state))
