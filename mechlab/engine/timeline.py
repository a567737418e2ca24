"""One run, recorded turn by turn."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal

import numpy as np

from mechlab.engine import core, readouts
from mechlab.engine.arrays import NOTHING, Array, positive
from mechlab.engine.events import Event, describe
from mechlab.engine.rig import Rig
from mechlab.engine.script import Script
from mechlab.engine.start import start
from mechlab.engine.state import DESTROYED, OK, Effect, Entry, Result, State
from mechlab.engine.turn import play
from mechlab.model.design import Design, Scenario

Outcome = Literal["unharmed", "harmed", "exploded"]
Progress = Callable[[float], None]  # Called with the share of the work done. It may raise to cancel the work.

_BLOCK = 256
_recorded: list[str] = []


class _Column:
    """A field of the state, as an array with a row for each turn."""

    def __init__(self, field: str) -> None:
        self.field = field
        _recorded.append(field)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, timeline: Timeline, owner: type) -> Array:
        if timeline is None:
            return self
        result = vars(timeline)[self.name] = timeline._record.column(self.field).T
        return result


class _Record:
    """Keeps references to each turn's arrays, and joins them into blocks only when they are many or asked for."""

    def __init__(self) -> None:
        self._read = attrgetter(*_recorded)
        self._rows: list[tuple[Array, ...]] = []
        self._blocks: dict[str, list[Array]] = {field: [] for field in _recorded}
        self.cargo: list[dict[str, Array]] = []

    def add(self, state: State) -> None:
        if len(self._rows) == _BLOCK:
            for blocks, arrays in zip(self._blocks.values(), zip(*self._rows, strict=True), strict=True):
                blocks.append(np.concatenate(arrays, -1))
            self._rows = []
        self._rows.append(self._read(state))
        self.cargo.append(state.cargo)

    def column(self, field: str) -> Array:
        index = _recorded.index(field)
        return np.concatenate(self._blocks[field] + [row[index] for row in self._rows], -1)


class Timeline:
    """What happened to a mech. Arrays have a row for each turn: the state at its end, unless they say otherwise.

    Their columns follow `part_ids`, `sector_names`, `core_ids` or `crew_ids`.
    """

    # [turns]
    supply = _Column("supply")
    demand = _Column("demand")
    total_flux = _Column("total_flux")
    pool_before = _Column("pool_made")
    pool_inbound = _Column("pool_inbound")
    pool = _Column("pool")
    generated = _Column("heat_added")
    annihilated = _Column("annihilated")
    damage_dealt = _Column("damage_dealt")
    power_orders = _Column("power_orders")
    unstable = _Column("unstable")
    overdrive = _Column("overdrive")
    full_turns = _Column("full_turns")
    harmed = _Column("harmed")  # since the scenario's start

    # [turns, parts]; the first five as decided in T2
    wants_power = _Column("wants")
    powered = _Column("powered")
    working = _Column("working")
    running_on = _Column("running_on")
    cools = _Column("cools")
    on = _Column("on")
    charging = _Column("charging")
    drained = _Column("drained")  # F3: turns of output given, less turns of charging
    opening_condition = _Column("opening_condition")  # after T1; an index into CONDITIONS
    condition = _Column("condition")
    residual = _Column("residual")
    _loose = _Column("loose")
    _loose_made = _Column("loose_made")

    # [turns, holders]
    _stored = _Column("stored")
    _stored_made = _Column("stored_made")
    _stored_inbound = _Column("stored_inbound")
    _pushed = _Column("pushed")
    _shed = _Column("shed")

    # [turns, sectors]
    opening_stress = _Column("opening_stress")  # as checked in T1
    stress = _Column("stress")  # as checked in T8
    sector_residual = _Column("sector_residual")
    contamination = _Column("contamination")
    surge = _Column("surge")

    # [turns, cores] and [turns, crew]
    kelvin = _Column("kelvin")
    peak_kelvin = _Column("peak_kelvin")  # the highest at any moment of the turn
    scram_available = _Column("scram_ready")
    shut_down = _Column("shut_down")
    exploded = _Column("exploded")
    radiation = _Column("radiation")

    def __init__(self, scenario: Scenario, state: State) -> None:
        self.scenario = scenario
        self.rig: Rig = state.rig
        self.design: Design = state.rig.design
        self.part_ids, self.sector_names = list(self.rig.part_row), list(self.rig.sector_row)
        self.core_ids, self.crew_ids = list(self.rig.core_row), list(self.rig.crew_row)
        self.start_kelvin: Array = state.kelvin[:, 0]
        self.start_on: Array = state.on[:, 0]
        self.start_condition: Array = state.condition[:, 0]
        self.start_scram_available: Array = state.scram_ready[:, 0]
        self.end_state = state
        self.rival: Timeline | None = None
        self.log: list[Entry] = []
        state.log = self.log
        self._record = _Record()

    def __len__(self) -> int:
        return len(self._record.cargo)

    @cached_property
    def turns(self) -> Array:
        return np.arange(1, len(self) + 1)

    @staticmethod
    def earlier(column: Array, start: Array | float) -> Array:
        """Each turn's row as it was a turn earlier."""
        result = np.empty_like(column)
        result[0], result[1:] = start, column[:-1]
        return result

    def _of_parts(self, held: Array) -> Array:
        return self.rig.of_holders(held.T).T

    @cached_property
    def heat(self) -> Array:
        result: Array = self._loose + self._of_parts(self._stored)
        return result

    @cached_property
    def heat_made(self) -> Array:
        """Each part's heat after T4, before any of it moves."""
        result: Array = self._loose_made + self._of_parts(self._stored_made)
        return result

    @cached_property
    def heat_inbound(self) -> Array:
        """Each part's heat after T5."""
        result: Array = self.residual + self._of_parts(self._stored_inbound)
        return result

    @cached_property
    def pulled(self) -> Array:
        result: Array = self.heat_made - self.heat_inbound
        return result

    @cached_property
    def pushed(self) -> Array:
        return self._of_parts(self._pushed)

    @cached_property
    def shed(self) -> Array:
        return self._of_parts(self._shed)

    @cached_property
    def stored(self) -> Array:
        """[turns]: the heat stored in all parts."""
        result: Array = (self.heat - self.loose).sum(1)
        return result

    @cached_property
    def loose(self) -> Array:
        """P2: each part's heat beyond its capacity."""
        return positive(self.heat - self.rig.scaled("capacity").T * (self.condition != DESTROYED))

    @cached_property
    def dissipated(self) -> Array:
        """[turns]: also the thermal signature."""
        result: Array = self._shed.sum(1)
        return result

    @cached_property
    def peak_stress(self) -> Array:
        """[turns, sectors]: the higher of the turn's two checks."""
        result: Array = np.maximum(self.opening_stress, self.stress)
        return result

    @cached_property
    def speed(self) -> Array:
        return readouts.speed(self.rig, self.working.T, self.overdrive, self.unstable)

    @cached_property
    def steam_screen(self) -> Array:
        return readouts.steam_screen(self.rig, self.cools.T, self._shed.T)

    @cached_property
    def band(self) -> Array:
        """[turns, cores]: an index into BANDS."""
        return core.band(self.rig, self.kelvin)

    @cached_property
    def cargo(self) -> dict[str, Array]:
        turns = self._record.cargo
        return {name: np.concatenate([aboard.get(name, NOTHING) for aboard in turns]) for name in turns[-1]}

    @cached_property
    def outcome(self) -> Outcome:
        if self.exploded[-1].any():
            return "exploded"
        harmed = (self.condition != OK).any() or self.unstable.any() or not self.scram_available[-1].all()
        return "harmed" if harmed else "unharmed"

    @cached_property
    def first_harm(self) -> int | None:
        """The first turn in which a part worsened, the mech was unstable, or a core SCRAMmed or exploded."""
        return int(self.harmed.argmax()) + 1 if self.harmed[-1] else None

    @property
    def first_harm_event(self) -> Event | None:
        return next((event for event in self.events if event.severity == "harm"), None)

    @property
    def winner(self) -> Literal["own", "rival"] | None:
        """F1: None outside a duel, and while both cores stand."""
        if self.end_state.rival is None or not self.end_state.over[0]:
            return None
        return "rival" if self.end_state.lost[0] else "own"

    @cached_property
    def effects(self) -> dict[int, list[Effect]]:
        """By turn: every HEAT and COOL, in order."""
        return self._by_turn(Effect)

    @cached_property
    def results(self) -> dict[int, list[Result]]:
        """By turn: what came of each order that was given."""
        return self._by_turn(Result)

    def _by_turn(self, kind: type) -> dict[int, list[Any]]:
        result: dict[int, list[Any]] = {}
        for entry in self.log:
            if type(entry) is kind:
                result.setdefault(entry.turn, []).append(entry)
        return result

    @cached_property
    def events(self) -> list[Event]:
        """The story, in which repeats are told once. `events.every_event` has each on its own turn."""
        return describe(self)


def simulate(
    design: Design,
    scenario: Scenario | str | None = None,
    progress: Progress | None = None,
    until: Callable[[State], bool] | None = None,
) -> Timeline:
    """Plays a scenario: one given whole, the one of that name, or the design's first.

    `until` sees the state after each turn, and ends the timeline there by returning true.
    """
    if not isinstance(scenario, Scenario):
        scenario = design.scenario(scenario)
    script = Script(Rig(design), scenario)
    state = start(script)
    timeline = Timeline(scenario, state)
    if state.rival and script.rival:
        timeline.rival = Timeline(script.rival.scenario, state.rival)
    for shift in script.shifts():
        play(state, shift)
        timeline._record.add(state)
        if timeline.rival is not None:
            timeline.rival._record.add(timeline.rival.end_state)
        if state.over[0] or (until and until(state)):
            break
        if progress:
            progress(shift.turn / scenario.turns)
    return timeline
