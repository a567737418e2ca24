"""Plays every cell of a sweep, and applies the one chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

import numpy as np

from mechlab.analysis.sweep.knobs import Axis, Knob
from mechlab.analysis.sweep.results import RESULTS, measure
from mechlab.analysis.workload import refuse_overwork, share_of
from mechlab.engine.arrays import Array
from mechlab.engine.batch import Variation
from mechlab.engine.timeline import Progress, Timeline, simulate
from mechlab.model import edits
from mechlab.model.chassis import tons_allowed
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError

MAX_CELLS = 250_000

Cell = tuple[int, ...]  # an index along each axis


@dataclass(frozen=True)
class Sweep:
    design: Design
    scenario: Scenario
    axes: tuple[Axis, ...]
    results: dict[str, Array]  # by key of RESULTS, with a dimension for each axis
    now: dict[str, float]  # the results of the design as it stands

    @property
    def overweight(self) -> Array:
        """B1: the cells that weigh more than the mech's size allows."""
        heavy: Array = self.results["tons"] > tons_allowed(self.design.size)
        return heavy

    @property
    def underpowered(self) -> Array:
        """The cells that leave more parts without power than the design does now. Idle weapons keep any mech cool."""
        short: Array = self.results["unpowered"] > self.now["unpowered"]
        return short

    @cached_property
    def faults(self) -> dict[str, Array]:
        """The cells that are ruled out, by the reason in words."""
        return {"over the weight limit": self.overweight, "short of power": self.underpowered}

    @property
    def unharmed(self) -> Array:
        to_the_end: Array = self.results["unharmed"] == self.scenario.turns
        return to_the_end

    def settings(self, cell: Cell) -> list[tuple[Knob, float]]:
        return [(axis.knob, float(axis.values[index])) for axis, index in zip(self.axes, cell, strict=True)]

    def text(self, cell: Cell) -> str:
        return " and ".join(
            f"{knob.label} {'' if knob.sort == 'part' else 'set to '}{knob.text(value)}"
            for knob, value in self.settings(cell)
        )

    def best(self, result: str) -> Cell:
        """Within the weight limit and powered, if any cell is.

        Of equals: the longest unharmed, then the lightest of those that get through, then the least changed.
        """
        shown = self.results[result]
        here = [axis.nearest(axis.knob.now) for axis in self.axes]
        change = sum(np.abs(along - index) for along, index in zip(np.indices(shown.shape), here, strict=True))
        merit = -shown if RESULTS[result].more_is_better else shown
        tons = self.results["tons"] * self.unharmed
        foremost_first = (self.overweight, self.underpowered, merit, -self.results["unharmed"], tons, change)
        first = np.lexsort([np.ravel(key) for key in reversed(foremost_first)])[0]
        return tuple(map(int, np.unravel_index(first, shown.shape)))

    def applied(self, cell: Cell) -> Design:
        """The design with that cell's values, and with the scenario as it was swept."""
        design, scenario = self.design, self.scenario
        if scenario not in (design.scenario(), *design.scenarios):
            design = edits.with_scenario(design, scenario)
        # Orders first: removing a part takes its orders with it, which would renumber the rest.
        for knob, value in sorted(self.settings(cell), key=lambda setting: setting[0].sort != "order"):
            design = knob.applied(design, scenario, value)
            if knob.sort == "order":
                scenario = design.scenario(scenario.name)
        return design

    def timeline(self, cell: Cell, progress: Progress | None = None) -> Timeline:
        """That cell played alone, turn by turn."""
        saved = replace(self, design=edits.with_scenario(self.design, self.scenario))
        return simulate(saved.applied(cell), self.scenario.name, progress)


def sweep(
    design: Design,
    scenario: Scenario | str | None,
    axes: Sequence[Axis],
    progress: Progress | None = None,
    seed: int | None = None,
) -> Sweep:
    """Random orders fall the same way in every cell, by `seed`, which defaults to the scenario's."""
    if not isinstance(scenario, Scenario):
        scenario = design.scenario(scenario)
    if seed is not None:
        scenario = scenario.replace(seed=seed)
    if len(axes) not in (1, 2):
        raise DesignError("a sweep varies one figure or two")
    if len({axis.knob.key for axis in axes}) < len(axes):
        raise DesignError(f"{axes[0].knob.label} is on both axes; choose two different figures")
    shape = [len(axis.values) for axis in axes]
    if prod(shape) > MAX_CELLS:
        raise DesignError(f"{' × '.join(f'{n:,}' for n in shape)} cells are over the limit of {MAX_CELLS:,}")
    refuse_overwork(design, scenario, prod(shape), "cells")
    grids = np.meshgrid(*(axis.values for axis in axes), indexing="ij")
    # One run more than there are cells: the design as it stands.
    settings = {axis.knob: np.append(grid, axis.knob.now) for axis, grid in zip(axes, grids, strict=True)}
    measured = dict(zip(RESULTS, _play(design, scenario, settings, progress), strict=True))
    results = {key: values[:-1].reshape(shape) for key, values in measured.items()}
    return Sweep(design, scenario, tuple(axes), results, {key: float(values[-1]) for key, values in measured.items()})


def _play(design: Design, scenario: Scenario, settings: dict[Knob, Array], progress: Progress | None) -> Array:
    runs = len(next(iter(settings.values())))
    track = next((knob for knob in settings if knob.key == "rule:core_track"), None)
    if track is None:
        return measure(design, scenario, _variation(runs, settings), progress)
    # The core track decides how many cores there are, so one batch cannot hold runs with it and runs without.
    measured = np.zeros((len(RESULTS), runs))
    for value in (0, 1):
        if len(chosen := np.flatnonzero(settings[track] == value)):
            others = {knob: values[chosen] for knob, values in settings.items() if knob != track}
            measured[:, chosen] = measure(
                track.applied(design, scenario, value),
                scenario,
                _variation(len(chosen), others),
                share_of(progress, value / 2, (value + 1) / 2),
            )
    return measured


def _variation(runs: int, settings: dict[Knob, Array]) -> Variation:
    return Variation(
        runs,
        amounts={knob.name: values for knob, values in settings.items() if knob.sort == "part"},
        figures={int(knob.name) - 1: values for knob, values in settings.items() if knob.sort == "order"},
        rules={knob.name: values for knob, values in settings.items() if knob.sort == "rule"},
    )
