"""The flux pool's three phases, T5 to T7, with Overdrive's annihilation (O2)."""

import numpy as np

from mechlab.engine import heat, routing
from mechlab.engine.arrays import EVERY_RUN, NOTHING, ZERO, Array, positive, share_out, some, total, with_rows
from mechlab.engine.orders import given, report
from mechlab.engine.script import Shift
from mechlab.engine.state import Lists, State


def _lists_in_force(state: State, shift: Shift) -> tuple[Lists, Lists]:
    pulls: Lists = [(shift.pull_order, EVERY_RUN)]
    pushes: Lists = [(shift.push_order, EVERY_RUN)]
    if "route" in shift.cues:
        for cue, runs in given(state, shift, "route"):
            pulls, pushes = _replaced(pulls, cue.order.pull_order, runs), _replaced(pushes, cue.order.push_order, runs)
    return pulls, pushes


def _replaced(lists: Lists, parts: tuple[str, ...] | None, runs: Array) -> Lists:
    if parts is None:
        return lists
    return [(old, rest) for old, where in lists if some(rest := where & ~runs)] + [(parts, runs)]


def inbound(state: State, shift: Shift) -> None:
    pulls, state.push_lists = _lists_in_force(state, shift)
    state.loose_made, state.stored_made, state.pool_made = state.loose, state.stored, state.pool
    if "pull" in shift.cues:
        for cue, runs in given(state, shift, "pull"):
            report(state, cue, _pull(state, (cue.order.part or "",), np.minimum(cue.figure, _room(state)) * runs))
    for parts, runs in pulls:
        room = _room(state) if runs is EVERY_RUN else _room(state) * runs
        if parts is None:
            (shift.router or routing.pull)(state, room, _reachable(state, state.push_lists))
        elif parts:
            _pull(state, parts, room)
    state.residual, state.stored_inbound, state.pool_inbound = state.loose, state.stored, state.pool
    if state.residual is not state.no_heat:
        state.sector_residual, state.stress_stale = state.rig.by_sector(state.residual), True
    elif state.sector_residual is not state.no_stress:
        state.sector_residual, state.stress_stale = state.no_stress, True


def _room(state: State) -> Array:
    room = np.maximum(state.total_flux - state.pool, ZERO)
    return room if state.drive is None else np.where(state.overdrive, total(state.heat), room)  # O1


def _reachable(state: State, pushes: Lists) -> Array | None:
    """The holders that T6 will offer heat to; None for all."""
    if len(pushes) == 1 and pushes[0][0] is None:
        return None
    rig = state.rig
    reached = state.no_parts
    for parts, runs in pushes:
        reached = reached | (runs if parts is None else rig.only(*rig.listed(parts)[0].tolist()) & runs)
    return reached.take(rig.holders, 0)


def _pull(state: State, parts: tuple[str, ...], most: Array) -> Array:
    """Each part in turn gives all it can, loose heat first. Returns the heat moved."""
    rows, places, holders = state.rig.listed(parts)
    loose, stored = state.loose.take(rows, 0), state.stored.take(holders, 0)
    held = with_rows(loose, places, loose.take(places, 0) + stored) if len(holders) else loose
    gives, _ = share_out(held, most)
    kept = held - gives
    if len(holders):
        stored = np.minimum(kept.take(places, 0), stored)
        state.stored = with_rows(state.stored, holders, stored)
        kept[places] -= stored
    state.loose = with_rows(state.loose, rows, kept)
    moved = total(gives)
    state.pool = state.pool + moved
    return moved


def outbound(state: State, shift: Shift) -> None:
    state.pushed = state.none_held
    if "push" in shift.cues:
        for cue, runs in given(state, shift, "push"):
            before = state.pool
            _push(state, _in_order(state, (cue.order.part or "",), np.minimum(cue.figure, state.pool) * runs))
            report(state, cue, before - state.pool)
    for parts, runs in state.push_lists if some(state.pool) else ():
        offered = state.pool if runs is EVERY_RUN else state.pool * runs
        if parts is None:
            _push(state, routing.push(state, offered, None if state.drive is None else _space(state)))
        elif parts:
            _push(state, _in_order(state, parts, offered))


def _space(state: State) -> Array:
    """What each holder can take from the pool."""
    space = positive(state.health.open_capacity - state.stored)
    if state.drive is None:
        return space
    return np.where(state.overdrive, state.stored * (state.health.open_capacity > ZERO), space)


def _in_order(state: State, parts: tuple[str, ...], offered: Array) -> Array:
    _, _, holders = state.rig.listed(parts)
    shares, _ = share_out(_space(state).take(holders, 0), offered)
    return with_rows(state.none_held, holders, shares)


def _push(state: State, shares: Array) -> None:
    moved = total(shares)
    state.pool = np.maximum(state.pool - moved, ZERO)
    state.pushed = shares if state.pushed is state.none_held else state.pushed + shares
    if state.drive is None:
        state.stored = state.stored + shares
    else:
        state.stored = state.stored + np.where(state.overdrive, -shares, shares)
        state.annihilated = state.annihilated + np.where(state.overdrive, 2 * moved, NOTHING)
        heat.settle(state)  # P2: loose heat takes the place of what was annihilated.


def dissipate(state: State) -> None:
    state.shed = state.rates.shed_from(state.stored)
    state.stored = state.stored - state.shed
