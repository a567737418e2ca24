"""Sector stress and the conditions of parts: S1 to S5."""

import numpy as np

from mechlab.engine.arrays import NOTHING, ROUNDING, ZERO, Array, added, both, some, total, with_rows
from mechlab.engine.orders import permitted, report
from mechlab.engine.rig import NEVER
from mechlab.engine.script import Cue
from mechlab.engine.state import DAMAGED, DESTROYED, DISABLED, Health, State
from mechlab.model.parts import CONDITIONS

_MOST_FELT = np.array(NEVER - 1.0)
_DAMAGED, _DISABLED, _DESTROYED = (np.array(level, np.uint8) for level in (DAMAGED, DISABLED, DESTROYED))
_LEVELS = np.array((DAMAGED, DISABLED, DESTROYED), np.uint8)[:, None, None]


def check(state: State) -> None:
    """S1, S2."""
    if not state.stress_stale:
        return
    state.stress = state.wear + state.sector_residual
    felt = np.minimum(state.stress + ROUNDING, _MOST_FELT)
    if some(felt >= state.health.limit):
        reached = felt.astype(np.uint8).take(state.rig.sector_of, 0) >= state.rig.thresholds
        worsen(state, np.add.reduce(reached.view(np.uint8), 0, np.uint8), "S2")
    state.stress_stale = False


def worsen(state: State, at_least: Array, rule: str) -> None:
    set_conditions(state, np.maximum(state.condition, at_least), rule)


def set_conditions(state: State, condition: Array, rule: str) -> None:
    before, state.condition = state.condition, condition
    state.mark("conditions", (rule, before, condition, state.stress))
    state.harmed = state.harmed | (condition > before).any(0)
    if not some(both(condition != before, (condition | before) > _DAMAGED)):  # P3: damaged parts work normally.
        state.health, state.stress_stale = state.health._replace(limit=_next_thresholds(state)), True
        return
    state.once_disabled = state.once_disabled | (condition >= _DISABLED)
    assess(state)


def assess(state: State) -> None:
    """Brings `state.health` up to date."""
    rig = state.rig
    intact, whole = both(state.condition < _DISABLED, rig.fitted), state.condition < _DESTROYED
    state.health = Health(
        intact=intact,
        whole=whole,
        capacity=rig.capacity * whole.take(rig.holders, 0),
        open_capacity=rig.capacity * intact.take(rig.holders, 0),
        limit=_next_thresholds(state),
        live=both(both(whole, rig.fitted).take(rig.core_parts, 0), ~state.exploded),
    )
    state.steady = False
    state.rates_stale = state.stress_stale = state.unsettled = True


def _next_thresholds(state: State) -> Array:
    """For each sector, the lowest threshold that a part there has yet to pass."""
    passed = (state.condition >= _LEVELS).view(np.uint8)
    upcoming = np.minimum.reduce(state.rig.thresholds | np.negative(passed))  # A passed one becomes NEVER: all bits.
    padded = np.concatenate((upcoming, np.full((1, upcoming.shape[1]), NEVER, np.uint8)))
    result: Array = np.minimum.reduce(padded.take(state.rig.members, 0)).astype(float)
    return result


def add_damage(state: State, damage: Array) -> None:
    state.damage = np.maximum(state.damage + damage, ZERO)
    sum_wear(state)


def sum_wear(state: State) -> None:
    state.wear = state.damage + state.contamination + state.surge
    state.stress_stale = True


def clear_surge(state: State) -> None:
    if state.surge is not state.no_stress:
        state.surge = state.no_stress
        sum_wear(state)


def hit(state: State, cue: Cue, runs: Array) -> None:
    """S3."""
    damage, taken = state.no_stress, NOTHING
    for sector, there in cue.sectors:
        through = np.maximum(cue.figure - _armor(state, sector, cue.order.roll), ZERO) * (runs & there)
        damage, taken = with_rows(damage, sector, through), taken + through
    add_damage(state, damage)
    report(state, cue, taken)


def _armor(state: State, sector: int, roll: float) -> Array:
    rig = state.rig
    stopped = NOTHING
    if sector not in rig.armor:
        return stopped
    for rows in rig.armor[sector]:
        plating = rig.types[rows[0]]
        intact = state.health.intact[rows]
        root = np.sqrt(plating.weight * total(rig.amount[rows] * intact))
        stopped = stopped + (plating.armor * root + roll * (1 + plating.armor_roll * root)) * intact.any(0)
    bared = (rig.exposed & state.on & state.health.whole & rig.fitted)[rig.sector_of == sector].any(0)  # S4
    result: Array = stopped * ~bared
    return result


def _in_sectors(state: State, cue: Cue, runs: Array) -> Array:
    amounts = state.no_stress
    for sector, there in cue.sectors:
        amounts = added(amounts, sector, cue.figure * (runs & there))
    report(state, cue, cue.figure)
    return amounts


def surge(state: State, cue: Cue, runs: Array) -> None:
    state.surge = state.surge + _in_sectors(state, cue, runs)
    sum_wear(state)


def contaminate(state: State, cue: Cue, runs: Array) -> None:
    state.contamination = state.contamination + _in_sectors(state, cue, runs)
    sum_wear(state)


def repair(state: State, cue: Cue, runs: Array) -> None:
    """S5."""
    if cue.sectors:
        add_damage(state, -_in_sectors(state, cue, runs))
    else:
        runs = permitted(state, cue, runs, (state.health.whole[cue.part], "it is destroyed"))
        set_conditions(state, with_rows(state.condition, cue.part, state.condition[cue.part] * ~runs), "S5")


def set_condition(state: State, cue: Cue, runs: Array) -> None:
    assert cue.order.condition is not None
    chosen = np.where(permitted(state, cue, runs), CONDITIONS.index(cue.order.condition), state.condition[cue.part])
    set_conditions(state, with_rows(state.condition, cue.part, chosen), "P3")
