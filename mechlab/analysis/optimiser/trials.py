"""Putting cooling to the test: the scenarios, and the SCRAM drill."""

from typing import NamedTuple

import numpy as np

from mechlab.analysis.optimiser.bench import Batch
from mechlab.analysis.optimiser.frame import Frame
from mechlab.analysis.optimiser.goal import is_cooling
from mechlab.engine.arrays import Array, total
from mechlab.engine.batch import Variation, simulate_batch
from mechlab.engine.state import State
from mechlab.engine.timeline import Progress, Timeline, simulate
from mechlab.model import schedule
from mechlab.model.design import Design, Scenario
from mechlab.model.orders import Order
from mechlab.model.record import LARGEST_FIGURE

PASSED = np.inf
MOST_MOMENTS = 30
_AFTERMATH = 3  # turns that a drill goes on for once the reactors have run down
_LONGEST_RUN_ON = 100
_HEAT_PER_SCRAM = 50  # Ranks failures on the same turn: one more core lost is as bad as this much loose heat.


class Failure(NamedTuple):
    turn: int
    text: str


class Trials:
    """A score is the turns endured, plus less than 1 that is larger the more narrowly the next turn was lost."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        design = frame.bare
        self.drills = frame.goal.survive_scram and bool(design.cores())
        run_on = max((design.types()[reactor.id].shutoff for reactor in design.reactors()), default=0)
        self.tail = min(run_on, _LONGEST_RUN_ON) + _AFTERMATH if self.drills else 0
        self.top = frame.turns + self.drills  # Surviving the drill counts as one turn more.
        self.kept = [part for part, one in design.types().items() if one.energy and not is_cooling(one)]

    def scenario(self, batch: Batch, index: int, progress: Progress | None = None) -> Array:
        referee = _Referee(self, index, batch.runs)
        _play(batch, self.frame.goal.played(batch.design)[index], {}, referee, progress)
        return referee.scores

    def moments(self, index: int) -> list[int]:
        """The turns on which a drill may SCRAM."""
        last = self.frame.scenarios[index].turns
        return sorted({round(turn) for turn in np.linspace(1, last, min(last, MOST_MOMENTS))})

    def drill(self, batch: Batch, index: int, moments: list[int], progress: Progress | None = None) -> Array:
        """[runs, moments]: scores in turns after every core SCRAMs at that moment."""
        scenario = self._with_scrams(batch.design, index, moments)
        when = np.tile(moments, batch.runs)
        figures = {
            number: np.where(when == order.turn, order.figure or 0, 0)
            for number, order in enumerate(scenario.orders)
            if number >= len(scenario.orders) - len(moments) * len(self._cores(scenario))
        }
        referee = _Referee(self, index, len(when), drill=True)
        _play(batch.of(np.arange(batch.runs).repeat(len(moments))), scenario, figures, referee, progress)
        result: Array = np.maximum(referee.scores - when + 1, 0).reshape(batch.runs, -1)
        return result

    def _cores(self, scenario: Scenario) -> list[str]:
        return [part.id for part in self.frame.bare.reactors() if part.id not in scenario.start.scram_spent]

    def _with_scrams(self, design: Design, index: int, moments: list[int]) -> Scenario:
        """An incident that reaches meltdown is the one way to SCRAM a core in any band."""
        scenario = self.frame.goal.played(design)[index]
        scenario = schedule.erase(scenario, lambda _: True, scenario.turns + 1, LARGEST_FIGURE)
        scrams = [
            Order.of(turn=turn, do="incident", kelvin=design.rules.meltdown_kelvin, reactor=core)
            for turn in moments
            for core in self._cores(scenario)
        ]
        return scenario.replace(turns=scenario.turns + self.tail, orders=(*scenario.orders, *scrams))

    def alone(self, design: Design, index: int) -> tuple[Timeline, Failure | None]:
        """One design through one scenario, as the timeline plays it, up to its failure if it has one."""
        return self._alone(design, self.frame.goal.played(design)[index], _Referee(self, index, 1))

    def drill_alone(self, design: Design) -> Failure | None:
        for index, scenario in enumerate(self.frame.scenarios):
            moments = self.moments(index)
            scores = self.drill(Batch(design, 1, {}, {}), index, moments)[0]
            if scores.min() < PASSED:
                moment = moments[scores.argmin()]
                referee = _Referee(self, index, 1, drill=True)
                _, failure = self._alone(design, self._with_scrams(design, index, [moment]), referee)
                after = f"after a SCRAM on turn {moment} of {scenario.name}"
                return Failure(self.top, f"{failure.text if failure else 'Harm'}, {after}")
        return None

    @staticmethod
    def _alone(design: Design, scenario: Scenario, referee: "_Referee") -> tuple[Timeline, Failure | None]:
        timeline = simulate(design, scenario, until=lambda state: bool(referee.failed(state)[0]))
        state = timeline.end_state
        if not referee.has_failed and not referee.failed(state)[0]:  # `until` never sees the turn of an explosion.
            return timeline, None
        harms = [event.summary for event in timeline.events if event.severity == "harm" and event.turn == state.turn]
        starved = [part for part, short in zip(referee.kept, referee.starved(state)[:, 0], strict=True) if short]
        what = harms or [f"{design.labels()[part]} loses power" for part in starved] or ["A core overheats"]
        return timeline, Failure(state.turn, f"{what[-1 if referee.drill else 0]} on turn {state.turn}")


class _Referee:
    """Watches runs for their first failure: harm, a kept part starved of power, or overheat if that is ruled out."""

    def __init__(self, trials: Trials, index: int, runs: int, *, drill: bool = False) -> None:
        self.drill, self.kept = drill, trials.kept
        self.scores = np.full(runs, PASSED)
        self.has_failed = False
        self._avoid_overheat = trials.frame.goal.avoid_overheat
        ideal = trials.frame.ideal[index]
        self._can_run = (ideal.powered | ~ideal.wants_power)[:, [ideal.rig.part_row[part] for part in self.kept], None]
        self._condition: Array | None = None

    def starved(self, state: State) -> Array:
        rows = [state.rig.part_row[part] for part in self.kept]
        can_run = self._can_run[min(state.turn, len(self._can_run)) - 1]
        result: Array = state.wants.take(rows, 0) & ~state.powered.take(rows, 0) & can_run
        return result

    def failed(self, state: State) -> Array:
        if self.drill:
            before = state.opening_condition if state.turn == 1 or self._condition is None else self._condition
            failed = (state.condition > before).any(0) | state.unstable | state.exploded.any(0)
            self._condition = state.condition
        else:
            failed = state.harmed | self.starved(state).any(0)
            if self._avoid_overheat:
                failed = failed | (state.kelvin >= state.rig.rules.overheat_kelvin).any(0)
        self.has_failed = self.has_failed or bool(failed.any())
        result: Array = failed
        return result

    def watch(self, runs: slice, state: State, playing: Array) -> None:
        scores = self.scores[runs]
        first = self.failed(state) & playing & (scores == PASSED)
        if first.any():
            badness = total(state.loose) + state.pool + _HEAT_PER_SCRAM * (~state.scram_ready).sum(0)
            np.copyto(scores, state.turn - 1 + 1 / (2 + badness), where=first)


def _play(
    batch: Batch, scenario: Scenario, figures: dict[int, Array], referee: _Referee, progress: Progress | None
) -> None:
    """Cargo cannot differ between runs, but the amount of an order that sets it can."""
    cargo = {fluid: kg for fluid, kg in batch.cargo.items() if fluid not in scenario.start.cargo}
    loading = [Order.of(turn=1, do="set_cargo", cargo=fluid, amount=0) for fluid in cargo]
    figures = {**dict(enumerate(cargo.values())), **{number + len(cargo): row for number, row in figures.items()}}
    scenario = scenario.model_copy(update={"orders": (*loading, *scenario.orders)})
    simulate_batch(batch.design, scenario, Variation(batch.runs, batch.amounts, figures), progress, referee.watch)
