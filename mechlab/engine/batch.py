"""Many runs at once, with running totals in place of a record."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from mechlab.engine.arrays import NO_RUN, Array, columns, total
from mechlab.engine.chance import Dice
from mechlab.engine.rig import Rig
from mechlab.engine.script import Script
from mechlab.engine.start import start
from mechlab.engine.state import State
from mechlab.engine.timeline import Progress
from mechlab.engine.turn import play
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError, nearest, quoted

CHUNK_CELLS = 240_000  # parts × runs played together: enough to hide numpy's cost per call, few enough for the cache
FEWEST_RUNS = 256
# Once glibc has freed a block this large, it stops returning each turn's arrays to the system only to ask again.
_ELBOW_ROOM = 3_000_000


@dataclass(frozen=True)
class Variation:
    """How the runs of a batch differ. Each array has one value for each run."""

    runs: int
    amounts: Mapping[str, Array] = field(default_factory=dict)  # by part id; 0 leaves the part out
    figures: Mapping[int, Array] = field(default_factory=dict)  # by the order's index in the scenario
    rules: Mapping[str, Array] = field(default_factory=dict)  # by house rule, other than `core_track`
    seed: int | None = None  # rolls each run its own dice; without it, all have the scenario's


class Tally:
    """What each run came to. Turn numbers are 0 for what never happened."""

    def __init__(self, runs: int) -> None:
        self.turns, self.first_harm, self.first_unstable, self.first_scram, self.explosion = np.zeros((5, runs), int)
        self.first_failure = np.full(runs, -1)  # the row of the first part to worsen; the worst hit, on a tie
        self.damage_dealt, self.power_orders, self.peak_stress, self.peak_kelvin = np.zeros((4, runs))
        self.signature, self.peak_signature, self.radiation = np.zeros((3, runs))


class _Counter:
    """Adds one chunk's turns to its slice of a tally."""

    def __init__(self, tally: Tally, runs: slice, state: State) -> None:
        self.tally = Tally(0)
        vars(self.tally).update({name: array[runs] for name, array in vars(tally).items()})
        self.condition, self.scram_ready, self.harmed = state.condition, state.scram_ready, state.harmed

    def add(self, state: State, playing: Array) -> None:
        tally = self.tally
        where = True if playing.all() else playing
        np.add(tally.turns, 1, out=tally.turns, where=where)
        signature = state.dissipated
        for running, value in (
            (tally.damage_dealt, state.damage_dealt),
            (tally.power_orders, state.power_orders),
            (tally.signature, signature),
        ):
            np.add(running, value, out=running, where=where)
        for peak, value in (
            (tally.peak_stress, state.opening_stress.max(0, initial=0)),
            (tally.peak_stress, state.stress.max(0, initial=0)),
            (tally.peak_kelvin, state.peak_kelvin.max(0, initial=0)),
            (tally.peak_signature, signature),
            (tally.radiation, total(state.radiation)),
        ):
            np.maximum(peak, value, out=peak, where=where)
        if state.harmed is not self.harmed:
            self._add_harm(state, playing)

    def _add_harm(self, state: State, playing: Array) -> None:
        tally = self.tally
        for first, happened in (
            (tally.first_harm, state.harmed),
            (tally.first_unstable, state.unstable),
            (tally.first_scram, (self.scram_ready & ~state.scram_ready).any(0)),
            (tally.explosion, state.exploded.any(0)),
        ):
            if happened.any():
                first[(first == 0) & happened & playing] = state.turn
        if state.condition is not self.condition:
            worse = state.condition > self.condition
            runs = np.flatnonzero((tally.first_failure < 0) & worse.any(0) & playing)
            if len(runs):
                tally.first_failure[runs] = (columns(state.condition, runs) * columns(worse, runs)).argmax(0)
        self.condition, self.harmed = state.condition, state.harmed


def scripts(design: Design, scenario: Scenario, variation: Variation) -> Iterator[tuple[slice, Script]]:
    """The batch in chunks of even size."""
    _check(design, scenario, variation)
    most = max(CHUNK_CELLS // max(len(design.parts), 1), FEWEST_RUNS)
    size = -(-variation.runs // -(-variation.runs // most))
    for first in range(0, variation.runs, size):
        runs = slice(first, min(first + size, variation.runs))
        amounts = {part: np.asarray(values[runs], float) for part, values in variation.amounts.items()}
        figures = {index: np.asarray(values[runs], float) for index, values in variation.figures.items()}
        rules = {name: np.asarray(values[runs], float) for name, values in variation.rules.items()}
        dice = None if variation.seed is None else Dice(variation.seed, first, runs.stop - first)
        yield runs, Script(Rig(design, amounts, rules), scenario, figures, dice)


def _check(design: Design, scenario: Scenario, variation: Variation) -> None:
    if variation.runs < 1:
        raise DesignError("a batch needs at least one run")
    for part in variation.amounts:
        design.part(part)
    rules = [name for name in type(design.rules).model_fields if name != "core_track"]
    for name in variation.rules.keys() - rules:
        raise DesignError(f"{quoted(name)} is not a house rule that can differ between runs{nearest(name, rules)}")
    for index in variation.figures:
        if not 0 <= index < len(scenario.orders) or scenario.orders[index].figure is None:
            raise DesignError(f"order {index} has no amount to vary")
    for values in (*variation.amounts.values(), *variation.figures.values(), *variation.rules.values()):
        if len(values) != variation.runs or not np.isfinite(values).all():
            raise DesignError(f"each varied figure needs {variation.runs:,} finite values, one for each run")


def simulate_batch(
    design: Design,
    scenario: Scenario | str | None,
    variation: Variation,
    progress: Progress | None = None,
    watch: Callable[[slice, State, Array], None] | None = None,
) -> Tally:
    """Plays every run. After each turn `watch` sees the chunk's runs, its state, and which of them played that turn."""
    if not isinstance(scenario, Scenario):
        scenario = design.scenario(scenario)
    tally = Tally(variation.runs)
    np.empty(_ELBOW_ROOM)
    for runs, script in scripts(design, scenario, variation):
        state = start(script)
        counter = _Counter(tally, runs, state)
        over = NO_RUN
        for shift in script.shifts():
            play(state, shift)
            counter.add(state, ~over)
            if watch:
                watch(runs, state, ~over)
            if progress:
                progress((runs.start + (runs.stop - runs.start) * shift.turn / scenario.turns) / variation.runs)
            over = state.over
            if over.all():
                break
    return tally
