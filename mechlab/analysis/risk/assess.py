"""Plays a scenario many times, each with its own dice, and counts what happens."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mechlab.analysis.risk.dice_orders import random_orders, written_out
from mechlab.analysis.risk.fans import Fan, Histograms
from mechlab.analysis.risk.odds import Odds
from mechlab.analysis.workload import refuse_overwork
from mechlab.engine.arrays import Array
from mechlab.engine.batch import Tally, Variation, simulate_batch
from mechlab.engine.chance import Dice
from mechlab.engine.rig import Rig
from mechlab.engine.state import State
from mechlab.engine.timeline import Progress
from mechlab.model import edits
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError
from mechlab.model.record import LARGEST_FIGURE

DEFAULT_RUNS = 10_000
MAX_RUNS = 1_000_000
MAX_FAN_POINTS = 50_000  # turns × (cores + sectors + 1); each is a histogram of 2 kB
MISHAPS = {"harm": "Harm", "instability": "Instability", "scram": "SCRAM", "explosion": "Explosion"}

_KELVIN_STEP = 10
_STRESS_STEP = 1 / 64


class Failure(NamedTuple):
    part: str
    odds: Odds


@dataclass(frozen=True)
class Risk:
    design: Design
    scenario: Scenario
    runs: int
    seed: int
    odds: dict[str, list[Odds]]  # by key of MISHAPS: that it has happened by the end of each turn
    first_failures: list[Failure]  # likeliest first
    kelvin: dict[str, Fan]  # by reactor: each turn's peak
    stress: dict[str, Fan]  # by sector: each turn's peak
    worst_stress: Fan  # of whichever sector has most
    worst_run: int  # Runs count from 0.
    median_run: int

    @property
    def is_random(self) -> bool:
        return bool(random_orders(self.design, self.scenario))

    def branch(self, run: int) -> Scenario:
        """One run as a new scenario of ordinary orders. Add it with `edits.with_scenario`."""
        if not 0 <= run < self.runs:
            raise DesignError(f"there is no run {run}; the runs are 0 to {self.runs - 1:,}")
        scenario = self.scenario
        fixed = written_out(self.design, _with_past_fixed(self.design, scenario), Dice(self.seed, run), scenario.turns)
        which = {self.median_run: "median run", self.worst_run: "worst run"}.get(run, f"run {run}")
        return edits.branch(self.design, fixed, f"{scenario.name}, {which}", scenario.open_turn)


def assess_risk(
    design: Design,
    scenario: Scenario | str | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Risk:
    """`seed` defaults to the scenario's. With nothing left to chance, one run is played and the odds are certain."""
    if not isinstance(scenario, Scenario):
        scenario = design.scenario(scenario)
    seed = scenario.seed if seed is None else seed
    if not 1 <= runs <= MAX_RUNS:
        raise DesignError(f"the number of runs must be from 1 to the limit of {MAX_RUNS:,}")
    if not 0 <= seed <= LARGEST_FIGURE:
        raise DesignError(f"the seed must be from 0 to {LARGEST_FIGURE:,}")
    runs, odds_of = (runs, Odds.counted) if random_orders(design, scenario) else (1, Odds.certain)
    refuse_overwork(design, scenario, runs, "runs")
    rig = Rig(design)
    watcher = _Watcher(rig, scenario.turns, runs)
    tally = simulate_batch(design, _with_past_fixed(design, scenario), Variation(runs, seed=seed), progress, watcher)

    def by_turn(first: Array) -> list[Odds]:
        hits = np.bincount(first, minlength=scenario.turns + 1)[1:].cumsum()
        return [odds_of(count, runs) for count in hits.tolist()]

    firsts = (tally.first_harm, tally.first_unstable, tally.first_scram, tally.explosion)
    failed = np.bincount(tally.first_failure + 1, minlength=len(design.parts) + 1)[1:].tolist()
    failures = [Failure(part, odds_of(count, runs)) for part, count in zip(rig.part_row, failed, strict=True) if count]
    fans = iter(watcher.fans())
    ranking = _mildest_first(tally, watcher.wreckage)
    return Risk(
        design,
        scenario,
        runs,
        seed,
        odds=dict(zip(MISHAPS, map(by_turn, firsts), strict=True)),
        first_failures=sorted(failures, key=lambda failure: -failure.odds.share),
        kelvin={core: next(fans) for core in rig.core_row},
        stress={sector: next(fans) for sector in rig.sector_row},
        worst_stress=next(fans),
        worst_run=int(ranking[-1]),
        median_run=int(ranking[(runs - 1) // 2]),
    )


def _with_past_fixed(design: Design, scenario: Scenario) -> Scenario:
    """Turns committed at the table have happened, so every run shares them."""
    return written_out(design, scenario, Dice(scenario.seed), scenario.committed) if scenario.committed else scenario


def _mildest_first(tally: Tally, wreckage: Array) -> Array:
    def soonness(turn: Array) -> Array:
        return np.where(turn > 0, -turn, np.iinfo(np.int32).min).astype(np.int32)

    gravest_first = (
        soonness(tally.explosion),
        tally.first_scram > 0,
        tally.first_unstable > 0,
        wreckage,
        soonness(tally.first_harm),
        tally.peak_stress,
        tally.peak_kelvin,
    )
    ranking: Array = np.lexsort(gravest_first[::-1])
    return ranking


class _Watcher:
    """Fills the histograms. A run that has ended keeps its last values, or the fans would show only survivors."""

    def __init__(self, rig: Rig, turns: int, runs: int) -> None:
        finest = np.array([_KELVIN_STEP] * len(rig.core_row) + [_STRESS_STEP] * (len(rig.sector_row) + 1))
        if turns > (most := MAX_FAN_POINTS // len(finest)):
            raise DesignError(f"{turns:,} turns are over Risk's limit of {most:,} for this mech; shorten the scenario")
        self.wreckage = np.zeros(runs, np.int16)  # each run's parts' conditions at its end, added up
        self._histograms = Histograms(turns, finest)
        self._turns = self._turn = turns
        self._values = np.zeros((len(finest), 1))
        self._chunk_runs = 0

    def __call__(self, runs: slice, state: State, playing: Array) -> None:
        if state.turn == 1:
            self._hold_to_the_end()
        stress = np.maximum(state.opening_stress, state.stress)
        pieces = (state.peak_kelvin, stress, stress.max(0, initial=0, keepdims=True))
        width = max(piece.shape[1] for piece in pieces)
        values = np.concatenate([np.broadcast_to(piece, (len(piece), width)) for piece in pieces])
        self._values = values if playing.all() else np.where(playing, values, self._values)
        self._turn, self._chunk_runs = state.turn, runs.stop - runs.start
        self._histograms.add(state.turn - 1, self._values, self._chunk_runs)
        ending = playing if state.turn == self._turns else playing & state.over
        if ending.any():
            np.copyto(self.wreckage[runs], state.condition.sum(0, np.int16), where=ending)

    def _hold_to_the_end(self) -> None:
        """A chunk stops early once all its runs have ended."""
        for index in range(self._turn, self._turns):
            self._histograms.add(index, self._values, self._chunk_runs)
        self._turn = self._turns

    def fans(self) -> list[Fan]:
        self._hold_to_the_end()
        return [self._histograms.fan(series, len(self.wreckage)) for series in range(len(self._values))]
