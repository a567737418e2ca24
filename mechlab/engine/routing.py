"""Automatic routing: where a good player would move heat."""

from functools import partial

import numpy as np

from mechlab.engine.arrays import (
    ROUNDING,
    TINY,
    ZERO,
    Array,
    merged,
    rows_in_use,
    running_total,
    share_out,
    some,
    total,
    where_needed,
    with_rows,
)
from mechlab.engine.rig import Rig
from mechlab.engine.state import State


def pull(state: State, room: Array, reachable: Array | None) -> None:
    """Loose heat first. Room that is left then moves stored heat towards vents that would idle."""
    if not some(room):
        return
    loose = total(state.loose)
    spare = room - loose
    if short_runs := some(short := spare < ZERO):
        choosing, margin = short & (room > ZERO), state.health.limit - state.wear
        stays = state.loose if short_runs == len(short) else state.loose * short
        state.loose = where_needed(choosing, stays, partial(_level, state.rig), state.loose, margin, room)
        state.pool = state.pool + np.minimum(loose, room)
    else:
        state.loose = state.no_heat
        state.pool = state.pool + loose
    if short_runs < len(short) and some(state.stored):
        _feed_idle_vents(state, spare if state.drive is None else spare * ~state.overdrive, reachable)


def _feed_idle_vents(state: State, spare: Array, reachable: Array | None) -> None:
    for level in state.rates.levels[-2::-1]:
        above = state.stored - level
        over = np.maximum(above, ZERO)
        idle = over - above
        wanted = np.minimum(total(idle if reachable is None else idle * reachable) - state.pool, spare)
        if some(worth := wanted > ROUNDING):
            drawn, _ = share_out(over[::-1], wanted if len(worth) == 1 else wanted * worth)  # The slowest gives first.
            moved = total(drawn)
            state.stored, state.pool, spare = state.stored - drawn[::-1], state.pool + moved, spare - moved


def _level(rig: Rig, loose: Array, margin: Array, room: Array) -> Array:
    """The loose heat that stays in each part when `room` is spent on the sectors with the least margin."""
    if loose.shape[1] == 1:
        return _left_in_parts(rig.group_of, rig.in_group, loose, margin, room)
    parts = rows_in_use(loose)  # In a batch it pays to leave out the parts and sectors that are cool in every run.
    sectors = np.unique(rig.sector_of.take(parts))
    in_group = rig.in_group[np.concatenate((sectors, sectors + len(margin)))].take(parts, 1)
    left = _left_in_parts(in_group.argmax(0), in_group, loose.take(parts, 0), margin.take(sectors, 0), room)
    return with_rows(np.zeros((len(loose), 1)), parts, left)


def _left_in_parts(group_of: Array, in_group: Array, loose: Array, margin: Array, room: Array) -> Array:
    """Within a sector, heat stays in a reactor last, for there it would heat the core too (L1)."""
    groups = in_group.dot(loose)
    in_others, in_reactors = groups[: len(margin)], groups[len(margin) :]
    stays = _kept(in_others + in_reactors, margin, room)
    stays_in_others = np.minimum(stays, in_others)
    shares = np.concatenate((stays_in_others, stays - stays_in_others)) / (groups + TINY)
    result: Array = loose * shares.take(group_of, 0)
    return result


def _kept(heat: Array, margin: Array, room: Array) -> Array:
    """The heat that each sector keeps, so that all that keep some and give some are left with the same margin.

    `margin` is each sector's margin with none of its heat. As that common margin rises, a sector starts to give heat
    at `margin - heat` and has given all at `margin`; between two such marks, each sector giving adds its share.
    """
    marks, joins = merged(margin - heat, margin)
    giving = np.maximum(running_total(joins[:-1]), TINY)
    given, _ = share_out((marks[1:] - marks[:-1]) * giving, room)
    result: Array = np.minimum(np.maximum(margin - (marks[0] + total(given / giving)), ZERO), heat)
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
