"""What changes a part's output, draw or heat from its rating: Runaway, stored energy and malfunctions (F2 to F4)."""

import numpy as np

from mechlab.engine import stress, switches
from mechlab.engine.arrays import ZERO, Array, some
from mechlab.engine.orders import permitted
from mechlab.engine.script import Cue
from mechlab.engine.state import DESTROYED, State

RUNAWAY_GROWTH = 0.1
MOST_GROWTH = 1e12  # Keeps a runaway that Overdrive cools for ever finite.
MALFUNCTION_DRAW = 0.1
MALFUNCTION_HEAT = 2


def ratings(state: State) -> tuple[Array, Array]:
    """Each part's output and draw for this turn."""
    rig = state.rig
    output, draw = rig.output, rig.energy
    if state.runaway is not None:
        output = output * (1 + state.runaway)
    if rig.stores_energy:
        output = np.maximum(output - rig.scaled("output_loss") * state.drained, ZERO)
        draw = draw + output * (state.charging & (state.drained > 0))
        output = output * ~(state.charging | _empty(state))
    if "draw" in state.malfunctions:
        draw = draw * (1 + MALFUNCTION_DRAW * state.malfunctions["draw"])
    return output, draw


def _empty(state: State) -> Array:
    result: Array = (state.rig.charge_turns > 0) & (state.drained >= state.rig.charge_turns)
    return result


def advance(state: State, output: Array, draw: Array) -> bool:
    """Drains and charges what worked this turn, and grows a runaway's heat. True if next turn will differ for it."""
    rig = state.rig
    changing = False
    if state.runaway is not None:
        growing = state.runaway & state.health.whole
        grown = (1 if state.heat_growth is None else state.heat_growth) * (1 + RUNAWAY_GROWTH * growing)
        state.heat_growth = np.where(state.runaway, np.minimum(grown, MOST_GROWTH), 1)
        changing = bool(some(growing))
    if rig.stores_energy:
        stores = state.working & ((rig.charge_turns > 0) | (rig.scaled("output_loss") > 0))
        drains, charges = stores & (output > 0), stores & state.charging & (draw > 0)
        state.drained = state.drained + drains - charges
        state.charge_heat = rig.heat_per_energy * (output * drains + rig.output * charges)
        changing = changing or bool(some(drains | charges))
    return changing


def heat(state: State) -> Array:
    """The heat that each part makes in a turn in which it works or runs on."""
    made = state.rig.heat
    if state.heat_growth is not None:
        made = made * state.heat_growth
    if state.rig.stores_energy:
        made = made + state.charge_heat
    if "heat" in state.malfunctions:
        made = made + MALFUNCTION_HEAT * state.malfunctions["heat"]
    return made


def runaway(state: State, cue: Cue, runs: Array) -> None:
    running = (state.on & state.health.intact)[cue.part]
    runs = permitted(state, cue, runs, (running, "the reactor is not running"))
    started = state.rig.only(cue.part) & runs
    state.runaway = started if state.runaway is None else state.runaway | started
    state.steady = False


def core_dump(state: State, cue: Cue, runs: Array) -> None:
    away = state.no_parts if state.runaway is None else state.runaway
    runs = permitted(state, cue, runs, (away[cue.part], "the reactor is not in Runaway"))
    dump(state, state.rig.only(cue.part) & runs)


def dump(state: State, reactors: Array) -> None:
    """Dumps the cores of those of the reactors that are in Runaway."""
    if state.runaway is None or not some(dumped := reactors & state.runaway):
        return
    state.runaway = state.runaway & ~dumped
    switches.switch_off(state, dumped)
    stress.worsen(state, dumped * np.uint8(DESTROYED), "F2")
    stress.add_damage(state, state.rig.by_sector(dumped * state.rig.rules.core_dump_damage))


def charge(state: State, cue: Cue, runs: Array) -> None:
    bank = state.rig.only(cue.part) & permitted(state, cue, runs)
    switches.switch_on(state, bank)
    state.charging = state.charging | bank
    state.steady = False


def malfunction(state: State, cue: Cue, runs: Array) -> None:
    """An order that names no malfunction clears the part's."""
    kind = cue.order.malfunction
    if kind is None:
        part = state.rig.only(cue.part) & permitted(state, cue, runs)
        state.malfunctions = {name: parts & ~part for name, parts in state.malfunctions.items()}
    else:
        runs = permitted(state, cue, runs, (state.once_disabled[cue.part], "it has never been disabled"))
        part = state.rig.only(cue.part) & runs
        state.malfunctions = {**state.malfunctions, kind: state.malfunctions.get(kind, state.no_parts) | part}
    state.steady, state.rates_stale = False, True
