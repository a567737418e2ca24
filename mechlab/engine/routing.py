"""Automatic routing: where a good player would move heat."""

import numpy as np

from mechlab.engine.arrays import (
    ROUNDING,
    TINY,
    ZERO,
    Array,
    columns,
    running_total,
    share_out,
    some,
    total,
    widened,
    with_rows,
)
from mechlab.engine.state import State


def pull(state: State, room: Array, reachable: Array | None) -> None:
    """Loose heat first. Room that is left then moves stored heat towards vents that would idle."""
    loose = total(state.loose)
    spare = room - loose
    if some(spare < ZERO):
        state.loose = _left_after_levelling(state, room, spare < ZERO)
        state.pool = state.pool + np.minimum(loose, room)
    else:
        state.loose = state.no_heat
        state.pool = state.pool + loose
    if state.drive is not None:
        spare = spare * ~state.overdrive
    for level in state.rates.levels[-2::-1]:
        over = np.maximum(state.stored - level, ZERO)
        if not some(over):
            continue
        idle = np.maximum(level - state.stored, ZERO)
        wanted = np.minimum(total(idle if reachable is None else idle * reachable) - state.pool, spare)
        if some(wanted > ROUNDING):
            drawn, _ = share_out(over[::-1], wanted * (wanted > ROUNDING))  # The slowest to shed gives first.
            moved = total(drawn)
            state.stored, state.pool, spare = state.stored - drawn[::-1], state.pool + moved, spare - moved


def _left_after_levelling(state: State, room: Array, short: Array) -> Array:
    """The loose heat that stays in each part when `room` is spent on the sectors with the least margin."""
    choosing = short & (room > ZERO)
    if not some(choosing):
        result: Array = state.loose * short
        return result
    margin = state.health.limit - state.wear
    runs = max(len(short), margin.shape[1])
    if runs == 1:
        return _level(state, state.loose, margin, room)
    chosen = np.flatnonzero(np.broadcast_to(choosing, runs))
    loose, margin, room = (columns(array, chosen) for array in (state.loose, margin, room))
    left = widened(state.loose * short, runs)
    left[:, chosen] = _level(state, loose, margin, room)
    return left


def _level(state: State, loose: Array, margin: Array, room: Array) -> Array:
    rig = state.rig
    in_sector = rig.in_sector.dot(loose)
    hot = np.flatnonzero(in_sector.any(1))
    heat, margin = in_sector.take(hot, 0), margin.take(hot, 0)
    stays = with_rows(
        state.no_stress, hot, np.minimum(np.maximum(margin - _water_line(heat, margin, room), ZERO), heat)
    )
    if not rig.core_row:
        result: Array = loose * (stays / (in_sector + TINY)).take(rig.sector_of, 0)
        return result
    # Within a sector, heat stays in a reactor last, for there it would heat the core too (L1).
    in_reactors = loose.take(rig.core_parts, 0)
    reactor_heat = rig.in_sector.take(rig.core_parts, 1).dot(in_reactors)
    other_heat = np.maximum(in_sector - reactor_heat, ZERO)
    in_others = np.minimum(stays, other_heat)
    left: Array = loose * (in_others / (other_heat + TINY)).take(rig.sector_of, 0)
    reactor_share = (stays - in_others) / (reactor_heat + TINY)
    left[rig.core_parts] = in_reactors * reactor_share.take(rig.sector_of.take(rig.core_parts), 0)
    return left


def _water_line(heat: Array, margin: Array, room: Array) -> Array:
    """The least margin left in any sector that keeps heat, once `room` is pulled from where the margin is least.

    `margin` is each sector's margin with none of its heat. As the line rises, a sector starts to give heat at
    `margin - heat` and has given all at `margin`; between two such marks, the heat given grows by the sectors giving.
    """
    starts = margin - heat
    marks = np.concatenate((starts, np.broadcast_to(margin, starts.shape) if margin.shape != starts.shape else margin))
    order = marks.argsort(0)
    giving = np.maximum(running_total(np.where(order < len(heat), 1.0, -1.0))[:-1], TINY)
    marks.sort(0)
    given, _ = share_out((marks[1:] - marks[:-1]) * giving, room)
    result: Array = marks[0] + total(given / giving)
    return result


def push(state: State, offered: Array, overdrive_space: Array | None) -> Array:
    """What each holder gets: first what it sheds this turn, then what radiators hold, then what is only stored."""
    shares, left = state.none_held, offered if overdrive_space is None else offered * ~state.overdrive
    filled = state.stored
    for level in state.rates.levels:
        more, left = share_out(np.maximum(level - filled, ZERO), left)
        shares = more if shares is state.none_held else shares + more
        if not some(left):
            break
        filled = filled + more
    if overdrive_space is not None:
        shares = shares + share_out(overdrive_space, offered * state.overdrive)[0]
    return shares
