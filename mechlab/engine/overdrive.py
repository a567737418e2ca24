"""A pool that stays full: instability (I1, I2) and Overdrive (O1, O3)."""

import numpy as np

from mechlab.engine import core, heat, stress, switches
from mechlab.engine.arrays import NO_RUN, NOTHING, ROUNDING, ZERO, Array, some, total
from mechlab.engine.state import DISABLED, State


def start(state: State) -> None:
    """O1."""
    running = NO_RUN if state.drive is None else total(state.drive) > ZERO
    for row in state.rig.drive_rows:
        if some(starts := state.working[row] & ~running):
            drive = state.rig.only(row) & starts
            state.drive = drive if state.drive is None else state.drive | drive
            running = running | starts
            state.mark("overdrive starts", row)
    state.overdrive = running


def count_full_turns(state: State) -> None:
    """I1, O3."""
    holds = state.pool > ROUNDING
    if not some(holds):
        state.full_turns = NOTHING
        return
    flux = state.total_flux - ROUNDING
    full = (state.pool_inbound >= flux) & (state.pool + ROUNDING >= state.rig.rules.full_share * state.total_flux)
    if state.drive is not None:
        full = np.where(state.overdrive, state.pool >= flux, full)
    state.full_turns = (state.full_turns + 1) * (full & holds)


def end_or_destabilise(state: State) -> None:
    state.unstable = NO_RUN
    if state.full_turns is NOTHING and state.drive is None:
        return
    stayed_full = state.full_turns >= 2
    if some(unstable := stayed_full & ~state.overdrive):
        _destabilise(state, unstable)
    if state.drive is not None:
        heat.settle(state)
        spent = total(state.stored * (state.health.open_capacity > ZERO)) <= ROUNDING
        if some(ends := state.overdrive & (spent | stayed_full)):
            state.mark("overdrive ends", spent)
            _burn_out(state, state.drive, ends)


def _destabilise(state: State, runs: Array) -> None:
    """I2, L2."""
    rig = state.rig
    state.unstable = runs
    state.mark("unstable")
    state.harmed = state.harmed | runs
    if some(cores := state.working.take(rig.core_parts, 0) & state.health.live & runs):
        core.shut_down(state, cores, "instability")
    switches.switch_off(state, (rig.computer | (rig.gives_energy & state.working)) & runs)


def _burn_out(state: State, drives: Array, runs: Array) -> None:
    """O3."""
    drive, still_running = drives & runs, drives & ~runs
    state.drive = still_running if some(still_running) else None
    switches.switch_off(state, (state.rig.switchable & runs) | drive)
    stress.worsen(state, drive * np.uint8(DISABLED), "O3")
    excess = np.maximum(state.pool - state.total_flux, ZERO) * runs
    state.loose, state.pool = state.loose + drive * excess, state.pool - excess
    heat.settle(state)
    state.full_turns = state.full_turns * ~runs
