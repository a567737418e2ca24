"""The state in which a scenario starts (P5), and the start that carries a fight's end into the next."""

from collections.abc import Iterable, Mapping

import numpy as np

from mechlab.engine import core, heat, stress, switches
from mechlab.engine.arrays import EVERY_RUN, Array
from mechlab.engine.script import Script
from mechlab.engine.state import DISABLED, NO_STATION, State
from mechlab.model.design import Start
from mechlab.model.parts import CONDITIONS
from mechlab.model.record import LARGEST_FIGURE

_DIGITS = 9


def start(script: Script) -> State:
    rig, scenario = script.rig, script.scenario
    design = rig.design
    state = State(rig)
    pairs = zip(design.parts, rig.types, strict=True)
    state.on = np.array([part.starts_on(one) for part, one in pairs], bool)[:, None]
    if scenario.loadout is not None:
        switches.apply_loadout(state, scenario.loadout, EVERY_RUN)
    state.powered_for = rig.boot * state.on
    state.station = np.array([rig.part_row.get(one.station or "", NO_STATION) for one in design.crew], int)[:, None]
    core.rate_plant(state)
    _carry_in(state, scenario.start)
    if script.rival:
        state.rival = start(script.rival)
        state.rival.rival = state
    return state


def _carry_in(state: State, carried: Start) -> None:
    rig = state.rig
    kelvin = _column(rig.core_row, carried.kelvin, np.nan)
    state.kelvin = np.maximum(np.where(np.isnan(kelvin), rig.rules.start_kelvin, kelvin), rig.rules.floor_kelvin)
    state.cargo = {name: np.array([kg], float) for name, kg in {**rig.design.cargo, **carried.cargo}.items()}
    if carried.model_fields_set - {"kelvin", "cargo"}:
        state.loose, state.pool = _column(rig.part_row, carried.heat), np.array([carried.pool], float)
        state.damage = _column(rig.sector_row, carried.damage)
        state.contamination = _column(rig.sector_row, carried.contamination)
        levels = {part: CONDITIONS.index(condition) for part, condition in carried.conditions.items()}
        state.condition = _column(rig.part_row, levels).astype(np.uint8)
        state.once_disabled = _flags(rig.part_row, carried.once_disabled) | (state.condition >= DISABLED)
        for kind in {kind for kinds in carried.malfunctions.values() for kind in kinds}:
            state.malfunctions[kind] = _flags(
                rig.part_row, (p for p, has in carried.malfunctions.items() if kind in has)
            )
        state.drained = _column(rig.part_row, carried.drained)
        state.scram_ready = ~_flags(rig.core_row, carried.scram_spent)
        state.last_used = {("refuel", rig.part_row[part]): np.zeros(1, int) for part in carried.refuel_spent}
        state.radiation = _column(rig.crew_row, carried.radiation)
        stress.sum_wear(state)
    stress.assess(state)
    heat.settle(state)


def _column(rows: Mapping[str, int], values: Mapping[str, float], default: float = 0) -> Array:
    return np.array([values.get(name, default) for name in rows], float)[:, None]


def _flags(rows: Mapping[str, int], names: Iterable[str]) -> Array:
    return _column(rows, dict.fromkeys(names, 1)) > 0


def carried_over(state: State) -> Start:
    """A single run's state as the start of another scenario.

    Switches, timers, stations, Runaway and HACK counters begin afresh.
    """
    rig = state.rig

    def named(rows: Mapping[str, int], values: Array) -> dict[str, float]:
        figures = np.minimum(values[:, 0].round(_DIGITS), LARGEST_FIGURE, dtype=float).tolist()
        return {name: value for name, value in zip(rows, figures, strict=True) if value}

    def flagged(rows: Mapping[str, int], flags: Array) -> list[str]:
        return list(named(rows, flags.astype(int)))

    malfunctions: dict[str, list[str]] = {}
    for kind, parts in sorted(state.malfunctions.items()):
        for part in flagged(rig.part_row, parts):
            malfunctions.setdefault(part, []).append(kind)
    refuelled = {row for (what, row), turn in state.last_used.items() if what == "refuel" and turn[0] >= 0}
    return Start.of(
        kelvin=dict.fromkeys(rig.core_row, 0) | named(rig.core_row, state.kelvin),
        heat=named(rig.part_row, state.heat),
        pool=min(round(state.pool.item(), _DIGITS), LARGEST_FIGURE),
        damage=named(rig.sector_row, state.damage),
        contamination=named(rig.sector_row, state.contamination),
        conditions={part: CONDITIONS[int(level)] for part, level in named(rig.part_row, state.condition).items()},
        once_disabled=flagged(rig.part_row, state.once_disabled),
        malfunctions=malfunctions,
        drained=named(rig.part_row, state.drained),
        cargo={name: round(kg.item(), _DIGITS) for name, kg in state.cargo.items()},
        scram_spent=flagged(rig.core_row, ~state.scram_ready),
        refuel_spent=[part for part, row in rig.part_row.items() if row in refuelled],
        radiation=named(rig.crew_row, state.radiation),
    )
