"""Switching parts on and off (P4), and the game master's override of the cargo."""

import numpy as np

from mechlab.engine.arrays import Array, both, some
from mechlab.engine.orders import permitted, report
from mechlab.engine.script import Cue
from mechlab.engine.state import State

_LOCKED = "the reactor is SHUT DOWN and cannot restart yet"
_PINNED = "a running Overdrive or a runaway reactor cannot be switched off"


def switch_on(state: State, parts: Array) -> None:
    """Passes over a reactor that a SCRAM still locks (C7)."""
    if some(state.shut_down):
        parts = parts & ~_locked(state)
        state.shut_down = state.shut_down & ~parts.take(state.rig.core_parts, 0)
        state.rates_stale = True
    _set(state, state.on | parts)
    if some(state.charging):
        state.charging = state.charging & ~parts
        state.steady = False


def switch_off(state: State, parts: Array) -> None:
    """Passes over a running Overdrive (O1) and a runaway reactor (F2)."""
    _set(state, both(state.on, ~both(parts, ~_pinned(state))))
    if some(state.charging):
        state.charging = state.charging & state.on


def _set(state: State, on: Array) -> None:
    if some(on != state.on):
        state.on = on
        state.steady = False


def _locked(state: State) -> Array:
    return state.rig.of_reactors(state.shut_down & (state.locked_until >= state.turn))


def _pinned(state: State) -> Array:
    pinned = state.no_parts if state.drive is None else state.drive
    return pinned if state.runaway is None else pinned | state.runaway


def on(state: State, cue: Cue, runs: Array) -> None:
    runs = permitted(state, cue, runs, (~_locked(state)[cue.part], _LOCKED))
    switch_on(state, state.rig.only(cue.part) & runs)


def off(state: State, cue: Cue, runs: Array) -> None:
    runs = permitted(state, cue, runs, (~_pinned(state)[cue.part], _PINNED))
    switch_off(state, state.rig.only(cue.part) & runs)


def loadout(state: State, cue: Cue, runs: Array) -> None:
    assert cue.order.name is not None
    listed = apply_loadout(state, cue.order.name, runs)
    if state.log is not None:
        locked, pinned = some(listed & ~state.on), some(state.rig.switchable & ~listed & state.on)
        report(state, cue, np.ones(1), _LOCKED if locked else _PINNED if pinned else "")


def apply_loadout(state: State, name: str, runs: Array) -> Array:
    """Returns the parts that the loadout lists."""
    rig = state.rig
    listed = rig.only(*(rig.part_row[part] for part in rig.design.loadouts[name]))
    switch_on(state, listed & runs)
    switch_off(state, rig.switchable & ~listed & runs)
    state.loadout = np.where(runs, rig.loadout_row[name], state.loadout)
    state.steady = False
    return listed


def set_cargo(state: State, cue: Cue, runs: Array) -> None:
    assert cue.order.cargo is not None
    name = cue.order.cargo
    state.cargo = {**state.cargo, name: np.where(permitted(state, cue, runs), cue.figure, state.cargo.get(name, 0))}
