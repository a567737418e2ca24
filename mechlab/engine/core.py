"""The reactor core: C1 to C9, L1 and L2."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

import numpy as np

from mechlab.engine import energy, stress, switches
from mechlab.engine.arrays import EVERY_RUN, NOTHING, ROUNDING, Array, some, total, with_rows
from mechlab.engine.orders import permitted, refuse, works
from mechlab.engine.rig import Rig
from mechlab.engine.script import Cue
from mechlab.engine.state import NO_STATION, Effect, Rates, State

BANDS = ("cold", "nominal", "overheat", "meltdown")
COLD, NOMINAL, OVERHEAT, MELTDOWN = range(4)

_NO_CORE = "there is no core"
_INERT = "the core is inert"
_NEVER_USED = np.full(1, -1)


def band(rig: Rig, kelvin: Array) -> Array:
    """C1: an index into `BANDS`."""
    rules = rig.rules
    below_meltdown = np.where(kelvin >= rules.overheat_kelvin, OVERHEAT, kelvin >= rules.nominal_kelvin)
    return np.where(kelvin >= rules.meltdown_kelvin, MELTDOWN, below_meltdown)


def _overheated(state: State) -> Array:
    rules = state.rig.rules
    result: Array = (state.kelvin >= rules.overheat_kelvin) & (state.kelvin < rules.meltdown_kelvin) & state.health.live
    return result


def serves_overheated(state: State) -> Array:
    return _overheated(state).take(state.rig.serves, 0) if state.rig.core_row else state.no_parts


def _set(state: State, kelvin: Array, cause: str, source: Cue | Array | None = None) -> None:
    if state.log is not None:
        state.log.append(Effect(state.turn, cause, source, state.kelvin, kelvin, state.step))
    state.kelvin = kelvin


def _cool(state: State, kelvin: Array, cause: str, source: Cue | Array | None = None) -> None:
    """`kelvin` must be 0 for cores that are not live."""
    _set(state, np.maximum(state.kelvin - kelvin, state.rig.rules.floor_kelvin), cause, source)


def _heat(state: State, kelvin: Array, cause: str, source: Cue | None = None) -> None:
    """`kelvin` must be 0 for cores that are not live."""
    _set(state, state.kelvin + kelvin, cause, source)
    _check_meltdown(state)


def _check_meltdown(state: State) -> None:
    """C7."""
    state.peak_kelvin = np.maximum(state.peak_kelvin, state.kelvin)
    melting = state.kelvin >= state.rig.rules.meltdown_kelvin
    if some(melting):
        melting = melting & state.health.live
        exploding = melting & ~state.scram_ready
        if some(saved := melting & state.scram_ready):
            shut_down(state, saved, "meltdown")
        if some(exploding):
            state.lost = state.lost | (exploding.any(0) & ~state.over)
            state.exploded = state.exploded | exploding
            state.harmed = state.harmed | exploding.any(0)
            state.mark("explosion", exploding)
            stress.assess(state)


def shut_down(state: State, cores: Array, why: str) -> None:
    """C7, L2: a SCRAM of each of the cores that still has one. The others keep their temperature."""
    rig = state.rig
    scrammed = cores & state.scram_ready
    after = np.maximum(rig.rules.scram_kelvin, rig.rules.floor_kelvin)
    _set(state, np.where(scrammed, after, state.kelvin), f"scram {why}", scrammed)
    state.scram_ready = state.scram_ready & ~cores
    state.harmed = state.harmed | scrammed.any(0)
    energy.dump(state, rig.of_reactors(scrammed))
    switches.switch_off(state, rig.of_reactors(cores))
    stopped = cores & ~state.on.take(rig.core_parts, 0)
    state.mark("shutdown", stopped & ~scrammed & ~state.shut_down)
    state.shut_down = state.shut_down | stopped
    state.locked_until = np.where(stopped, state.turn + rig.rules.scram_turns, state.locked_until)


def shift_start_rates(state: State) -> tuple[Array, Array, Array]:
    """C2, C3: each core's Base Load, each plant part's COOL, and that COOL summed for each core."""
    rig, live = state.rig, state.health.live
    load = np.where(state.hack >= rig.rules.hack_threshold, rig.rules.hacked_base_load, rig.rules.base_load)
    running = state.working.take(rig.core_parts, 0) & live & ~state.shut_down
    plant_cool = state.plant_rating * state.working.take(rig.plant_rows, 0)
    return load * running, plant_cool, rig.plant_serves.dot(plant_cool) * live


def rate_plant(state: State) -> None:
    """C3: brings each plant part's COOL up to date with the operators' stations."""
    rig = state.rig
    operators = sum(station == rig.plant_rows[:, None] for station in _operator_stations(state))
    state.plant_rating = rig.core_cool + rig.cool_per_operator * operators
    state.rates_stale = True


def set_station(state: State, cue: Cue, runs: Array) -> None:
    station = NO_STATION if cue.order.part is None else cue.part
    moved = np.where(permitted(state, cue, runs), station, state.station[cue.crew])
    state.station = with_rows(state.station, cue.crew, moved)
    rate_plant(state)


def _operator_stations(state: State) -> Iterator[Array]:
    return (state.station[row] for row, member in enumerate(state.rig.design.crew) if member.operator)


def shift_start(state: State, rates: Rates) -> None:
    _heat(state, rates.base_load, "base load")
    cool = rates.core_cool * state.health.live if state.rates_stale else rates.core_cool  # Base Load may end a core.
    _cool(state, cool, "plant", rates.plant_cool)


def _targets(state: State, cue: Cue, runs: Array) -> Iterator[tuple[State, Array]]:
    """F1: each side that the order names, its own first, with a `[cores, runs]` array that is 1 where it lands."""
    target = cue.order.target
    sides = [] if target == "rival" else [(state, cue.core)]
    if target != "own" and state.rival:
        sides.append((state.rival, 0))
    sides = [(side, core) for side, core in sides if side.rig.core_row]
    if not sides:
        refuse(state, cue, "there is no rival" if target == "rival" and not state.rival else _NO_CORE)
        return
    permitted(state, cue, runs, (reduce(or_, (side.health.live[core] for side, core in sides)), _INERT))
    for side, core in sides:
        if side is not state:
            side.mark("rival's order", cue)
        yield side, side.rig.one_core[core] * (side.health.live if runs is EVERY_RUN else side.health.live & runs)


def hack(state: State, cue: Cue, runs: Array) -> None:
    for side, lands in _targets(state, cue, runs):
        side.hack = np.where(lands, cue.figure, side.hack)
        side.rates_stale = True


def incident(state: State, cue: Cue, runs: Array) -> None:
    """C4."""
    for side, lands in _targets(state, cue, runs):
        _set(side, np.maximum(side.kelvin + cue.figure * lands, side.rig.rules.floor_kelvin), "incident", cue)
        _check_meltdown(side)


def raid(state: State, cue: Cue, runs: Array) -> None:
    state.raid = state.raid | permitted(state, cue, runs)


def strike(state: State, cue: Cue, runs: Array) -> None:
    """C5."""
    for side, lands in _targets(state, cue, runs):
        _heat(side, cue.figure * side.rig.rules.kelvin_per_atk * lands, "strike", cue)


def _use(state: State, cue: Cue, row: int, runs: Array) -> None:
    key = (cue.order.do, row)
    state.last_used = {**state.last_used, key: np.where(runs, state.turn, state.last_used.get(key, _NEVER_USED))}


def _last_used(state: State, cue: Cue, row: int) -> Array:
    return state.last_used.get((cue.order.do, row), _NEVER_USED)


def exhaust(state: State, cue: Cue, runs: Array) -> None:
    rig = state.rig
    named, station = rig.design.crew[cue.crew].reactor, state.station[cue.crew]
    served = np.full(1, rig.core_row[named]) if named else rig.serves[station] * (station != NO_STATION)
    cores = (np.arange(len(rig.core_row))[:, None] == served) & state.health.live
    fresh = _last_used(state, cue, cue.crew) < state.turn
    runs = permitted(state, cue, runs, (fresh, "the operator is already exhausted"), (cores.any(0), _INERT))
    _use(state, cue, cue.crew, runs)
    _cool(state, rig.rules.operator_cool * (cores & runs), "exhaust", cue)


def valve(state: State, cue: Cue, runs: Array) -> None:
    rig, core = state.rig, state.rig.serves[cue.part]
    runs = permitted(
        state,
        cue,
        runs,
        works(state, cue.part),
        (_last_used(state, cue, cue.part) < state.turn - 1, "it was cycled this turn or last"),
        (state.health.live[core], _INERT),
    )
    _use(state, cue, cue.part, runs)
    _cool(state, rig.one_core[core] * (rig.types[cue.part].valve_cool * runs), "valve", cue)


def refuel(state: State, cue: Cue, runs: Array) -> None:
    rig, core = state.rig, state.rig.serves[cue.part]
    runs = permitted(
        state,
        cue,
        runs,
        works(state, cue.part),
        (_last_used(state, cue, cue.part) < 0, "its Refuel is spent"),
        (state.health.live[core], _INERT),
    )
    _use(state, cue, cue.part, runs)
    fresh = np.maximum(rig.rules.start_kelvin, rig.rules.floor_kelvin)
    _set(state, with_rows(state.kelvin, core, np.where(runs, fresh, state.kelvin[core])), "refuel", cue)
    _check_meltdown(state)


def scram(state: State, cue: Cue, runs: Array) -> None:
    runs = permitted(
        state,
        cue,
        runs,
        (state.health.live[cue.core], _INERT),
        (state.scram_ready[cue.core], "the SCRAM is spent"),
        (_overheated(state)[cue.core], "the core is not in the overheat band"),
    )
    if some(runs):
        shut_down(state, (state.rig.one_core[cue.core] > 0) & runs, "order")


def power_order(state: State, cue: Cue, runs: Array) -> None:
    rig, core = state.rig, cue.core
    staffed = sum(((rig.serves[at] == core) & (at != NO_STATION) for at in _operator_stations(state)), NOTHING)
    state.power_orders = state.power_orders + permitted(
        state,
        cue,
        runs,
        (state.health.live[core], _INERT),
        (state.working[rig.core_parts[core]] & ~state.shut_down[core], "the reactor is not running"),
        (band(rig, state.kelvin[core]) == NOMINAL, "the core is not nominal"),
        (~state.raid, "a raid is on"),
        (staffed > 0, "no operator is stationed"),
    )


def no_core(state: State, cue: Cue, runs: Array) -> None:
    refuse(state, cue, _NO_CORE)


def take_residual_heat(state: State) -> None:
    """L1."""
    if state.residual is not state.no_heat and state.rig.core_row:
        points = np.floor(state.residual.take(state.rig.core_parts, 0) + ROUNDING)
        if some(points):
            _heat(state, points * state.rig.rules.kelvin_per_residual * state.health.live, "residual")


def irradiate(state: State) -> None:
    """C8."""
    if some(state.kelvin >= state.rig.rules.overheat_kelvin):
        state.radiation = state.radiation + state.rig.unshielded * total(_overheated(state))
