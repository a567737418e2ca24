"""Everything about a mech that changes as it plays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mechlab.engine.arrays import NO_RUN, NOTHING, Array, columns, positive, total
from mechlab.engine.rig import Rig

if TYPE_CHECKING:
    from mechlab.engine.script import Cue

OK, DAMAGED, DISABLED, DESTROYED = range(4)
LONG_AGO = 2**30 + 1
NO_STATION = -1
BEFORE_SHIFT, AFTER_SHIFT = 0, 10  # The steps, around T1 to T9, in which a rival plays (F1).

# For one phase of routing: each priority list in force (None for automatic), with the runs in which it is.
Lists = list[tuple[tuple[str, ...] | None, Array]]


class Health(NamedTuple):
    """What follows from the parts' conditions alone."""

    intact: Array  # [parts]: not out
    whole: Array  # [parts]: not destroyed
    capacity: Array  # [holders]
    open_capacity: Array  # [holders]: 0 for parts that are out
    limit: Array  # [sectors]: the next threshold of any part there
    live: Array  # [cores]: neither inert nor exploded


class Rates(NamedTuple):
    """What follows from T2 and the parts' conditions alone."""

    baseload: Array  # [parts]
    total_baseload: Array
    fixed: Array  # [holders]: heat shed however much is stored
    share: Array  # [holders]: share of stored heat shed on top of that
    levels: tuple[Array, ...]  # [holders]: rising fill levels; heat below an earlier one is shed faster
    base_load: Array  # [cores]
    plant_cool: Array  # [plant parts]
    core_cool: Array  # [cores]

    def shed_from(self, stored: Array) -> Array:
        """T7."""
        shed: Array = np.minimum(positive(self.fixed + self.share * stored), stored)
        return shed


class Effect(NamedTuple):
    """Log entry: one HEAT or COOL, or a setting of the cores, with the kelvin of every core before and after."""

    turn: int
    cause: str
    source: Cue | Array | None  # the order; for plant cooling, each plant part's COOL; for a SCRAM, the cores
    before: Array
    after: Array
    step: int = 0


class Result(NamedTuple):
    """Log entry: what came of an order."""

    turn: int
    cue: Cue
    done: float  # shots fired, damage taken or heat moved; for other orders, 1 if it went through
    refusal: str = ""
    step: int = 0


class Mark(NamedTuple):
    """Log entry: something that the arrays at a turn's end would not show, or not in its order."""

    turn: int
    step: int
    what: str
    about: Any


Entry = Effect | Result | Mark


class State:
    """The changing arrays of a batch of runs. Comments give the rows; the last axis is always the run."""

    health: Health
    rates: Rates

    def __init__(self, rig: Rig) -> None:
        parts, sectors, cores, crew = len(rig.types), len(rig.sector_row), len(rig.core_row), len(rig.crew_row)
        self.rig = rig
        self.turn = 0
        self.step = BEFORE_SHIFT
        self.log: list[Entry] | None = None
        self.rival: State | None = None
        self.no_parts = no_parts = np.zeros((parts, 1), bool)
        self.no_heat = no_heat = np.zeros((parts, 1))
        self.none_held = none_held = np.zeros((len(rig.holders), 1))
        self.no_stress = no_stress = np.zeros((sectors, 1))
        no_cores = np.zeros((cores, 1), bool)

        # Power [parts]
        self.steady = False  # whether T2 comes out as it did last turn, unless a timer ends
        self.timers_run = False  # whether some part boots or runs on
        self.rates_stale = True
        self.on = self.wants = self.powered = self.working = self.running_on = self.cools = no_parts
        self.powered_for: Array = np.zeros((parts, 1), np.int32)
        self.idle_for: Array = np.full((parts, 1), LONG_AGO, np.int32)
        self.loadout: Array = np.zeros(1, np.intp)
        self.supply = self.demand = self.total_flux = NOTHING
        self.cooled: Array = rig.fitted  # `cools` as it was at the last T4
        self.cargo: dict[str, Array] = {}

        # Runaway, stored energy and malfunctions [parts]; None until some part has one
        self.runaway: Array | None = None
        self.heat_growth: Array | None = None
        self.malfunctions: dict[str, Array] = {}
        self.charging = no_parts
        self.drained = self.charge_heat = no_heat

        # Heat: loose [parts], stored [holders], and what each phase of this turn left or moved. Once T7 has made
        # room or a part has lost its capacity, heat is divided into stored and loose anew only at the next T4.
        self.unsettled = False  # whether a capacity may have changed
        self.loose = self.residual = self.loose_made = no_heat
        self.stored = self.stored_made = self.stored_inbound = self.pushed = self.shed = none_held
        self.pool = self.pool_made = self.pool_inbound = NOTHING
        self.push_lists: Lists = []
        self.full_turns = NOTHING
        self.unstable = NO_RUN
        self.drive: Array | None = None  # [parts]: the part whose Overdrive runs; None if none does in any run
        self.overdrive = NO_RUN

        # Stress [sectors] and conditions [parts]
        self.damage = self.contamination = self.surge = self.wear = self.sector_residual = no_stress
        self.stress = self.opening_stress = no_stress
        self.stress_stale = True  # whether a check could find anything new
        self.condition: Array = np.zeros((parts, 1), np.uint8)
        self.opening_condition = self.condition
        self.once_disabled = no_parts

        # Cores [cores] and crew [crew]
        self.kelvin: Array = np.zeros((cores, 1))
        self.peak_kelvin = self.hack = self.locked_until = self.kelvin
        self.scram_ready: Array = ~no_cores
        self.shut_down = self.exploded = no_cores
        self.station: Array = np.full((crew, 1), NO_STATION)
        self.plant_rating = rig.core_cool  # [plant parts]: COOL, with that of the operators stationed there
        self.radiation: Array = np.zeros((crew, 1))
        self.last_used: dict[tuple[str, int], Array] = {}  # the turn on which a valve, hall or operator last acted

        # This turn's totals
        self.heat_added = self.annihilated = self.damage_dealt = self.power_orders = NOTHING
        self.raid = NO_RUN

        # The run so far
        self.harmed = NO_RUN  # a part has worsened, or there was instability or a SCRAM, since the start
        self.lost = NO_RUN  # a core of this side has exploded, before any of the rival's

    @property
    def over(self) -> Array:
        """The runs whose timeline has ended. The engine plays them on; what it finds there means nothing."""
        return self.lost | self.rival.lost if self.rival else self.lost

    @property
    def heat(self) -> Array:
        result: Array = self.loose + self.rig.of_holders(self.stored)
        return result

    @property
    def flux(self) -> Array:
        result: Array = self.rig.flux * self.cools
        return result

    @property
    def dissipated(self) -> Array:
        return total(self.shed)

    def mark(self, what: str, about: Any = None) -> None:
        if self.log is not None:
            self.log.append(Mark(self.turn, self.step, what, about))

    def select(self, runs: Array) -> State:
        """A new batch made of those runs, in that order and with repeats. The rig must be the same in all runs."""
        result = self._selected(runs)
        if self.rival:
            result.rival = self.rival._selected(runs)
            result.rival.rival = result
        return result

    def _selected(self, runs: Array) -> State:
        result = State.__new__(State)
        vars(result).update({name: _select(value, runs) for name, value in vars(self).items()}, log=None)
        return result


def _select(value: Any, runs: Array) -> Any:
    if isinstance(value, np.ndarray):
        return columns(value, runs)
    if isinstance(value, dict):
        return {key: _select(inner, runs) for key, inner in value.items()}
    if isinstance(value, Health | Rates):
        return type(value)(*(_select(inner, runs) for inner in value))
    if isinstance(value, tuple):
        return tuple(_select(inner, runs) for inner in value)
    return value
