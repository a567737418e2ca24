"""Automatic routing: where a good player would move heat."""

import numpy as np

from mechlab.engine.arrays import (
    ROUNDING,
    TINY,
    ZERO,
    Array,
    grouped,
    positive,
    rows_in_use,
    share_out,
    some,
    total,
    water_level,
    where_needed,
    with_rows,
)
from mechlab.engine.state import State


def pull(state: State, room: Array, reachable: Array | None) -> None:
    """Loose heat first. Room that is left then moves stored heat towards vents that would idle."""
    if not some(room):
        return
    loose = total(state.loose)
    spare = room - loose
    if short_runs := some(short := spare < ZERO):
        state.loose = _level(state, room, short)
        state.pool = state.pool + np.minimum(loose, room)
    else:
        state.loose = state.no_heat
        state.pool = state.pool + loose
    if short_runs < len(short) and some(state.stored):
        _feed_idle_vents(state, spare if state.drive is None else spare * ~state.overdrive, reachable)


def _feed_idle_vents(state: State, spare: Array, reachable: Array | None) -> None:
    for level in state.rates.levels[-2::-1]:
        covered = np.minimum(state.stored, level)
        idle = level - covered
        wanted = np.minimum(total(idle if reachable is None else idle * reachable) - state.pool, spare)
        if some(worth := wanted > ROUNDING):
            over = (state.stored - covered)[::-1]  # The slowest gives first.
            drawn, _ = share_out(over, wanted if len(worth) == 1 else wanted * worth)
            moved = total(drawn)
            state.stored, state.pool, spare = state.stored - drawn[::-1], state.pool + moved, spare - moved


def _level(state: State, room: Array, short: Array) -> Array:
    """The loose heat that stays in each part when `room` is spent on the sectors with the least margin.

    Within a sector, heat stays in a reactor last, for there it would heat the core too (L1).
    """
    rig, margin = state.rig, state.health.limit - state.wear
    groups = grouped(state.loose, rig.group_of, 2 * len(margin))
    in_others = groups[: len(margin)]
    heat = in_others + groups[len(margin) :]
    if len(short) == 1:
        stays = _kept(heat, margin, room)
    else:
        stays = where_needed(short & (room > ZERO), heat * short, _kept_where_hot, heat, margin, room)
    stays_in_others = np.minimum(stays, in_others)
    shares = np.concatenate((stays_in_others, stays - stays_in_others)) / (groups + TINY)
    result: Array = state.loose * shares.take(rig.group_of, 0)
    return result


def _kept_where_hot(heat: Array, margin: Array, room: Array) -> Array:
    """In a batch it pays to leave out the sectors that are cool in every run."""
    hot = rows_in_use(heat)
    if len(hot) == len(heat):
        return _kept(heat, margin, room)
    return with_rows(heat, hot, _kept(heat.take(hot, 0), margin.take(hot, 0), room))


def _kept(heat: Array, margin: Array, room: Array) -> Array:
    """The heat that each sector keeps, so that all that keep some and give some are left with the same margin.

    `margin` is each sector's margin with none of its heat. As that common margin rises, a sector starts to give heat
    at `margin - heat` and has given all at `margin`.
    """
    result: Array = np.minimum(positive(margin - water_level(margin - heat, margin, room)), heat)
    return result


def push(state: State, offered: Array, overdrive_space: Array | None) -> Array:
    """What each holder gets: first what it sheds this turn, then what radiators hold, then what is only stored."""
    shares, left = state.none_held, offered if overdrive_space is None else offered * ~state.overdrive
    filled = state.stored
    for level in state.rates.levels:
        more, left = share_out(positive(level - filled), left)
        shares = more if shares is state.none_held else shares + more
        if not some(left):
            break
        filled = filled + more
    if overdrive_space is not None:
        shares = shares + share_out(overdrive_space, offered * state.overdrive)[0]
    return shares
