"""A scenario's orders, with names turned into rows and sorted into the steps of each turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mechlab.engine.arrays import EVERY_RUN, NOTHING, Array
from mechlab.engine.chance import Dice
from mechlab.engine.rig import Rig
from mechlab.engine.state import State
from mechlab.model.design import Scenario
from mechlab.model.orders import Order, Step


@dataclass(slots=True, eq=False)
class Cue:
    """An order as the engine resolves it."""

    order: Order
    index: int  # in the scenario's orders; -1 for one that a search makes up
    part: int
    crew: int
    core: int
    sectors: tuple[tuple[int, Array], ...]  # each sector that it may land in, and the runs in which it does
    figure: Array  # its shots, damage, amount, kelvin, ATK or counters
    runs: Array  # the runs in which it is given

    @classmethod
    def of(cls, rig: Rig, order: Order, index: int = -1, figure: Array | None = None, runs: Array = EVERY_RUN) -> Cue:
        if figure is None:
            own = order.figure
            figure = NOTHING if own is None else np.array([own], float)
        sectors = () if order.sector is None else ((rig.sector_row[order.sector], EVERY_RUN),)
        part, crew = rig.part_row.get(order.part or "", -1), rig.crew_row.get(order.crew or "", -1)
        return cls(order, index, part, crew, rig.core_row.get(order.reactor or "", 0), sectors, figure, runs)


@dataclass(slots=True)
class Shift:
    """One turn's orders, by the step that resolves them."""

    turn: int
    cues: dict[Step, list[Cue]]
    pull_order: tuple[str, ...] | None
    push_order: tuple[str, ...] | None
    rival: Shift | None = None
    rival_first: bool = False
    router: Callable[[State, Array, Array | None], None] | None = None  # a search's own choice, for `routing.pull`

    def plus(self, cues: Iterable[Cue]) -> Shift:
        merged = {step: list(listed) for step, listed in self.cues.items()}
        for cue in cues:
            merged.setdefault(cue.order.kind.step, []).append(cue)
        return replace(self, cues=merged)


class Script:
    """`figures` gives some orders, by index, a different figure in each run. `dice` decides the random ones."""

    def __init__(
        self, rig: Rig, scenario: Scenario, figures: Mapping[int, Array] | None = None, dice: Dice | None = None
    ) -> None:
        self.rig = rig
        self.scenario = scenario
        self.dice = dice or Dice(scenario.seed)
        self.cues = [
            Cue.of(rig, order, index, (figures or {}).get(index)) for index, order in enumerate(scenario.orders)
        ]
        self.rival: Script | None = None
        if scenario.duel:
            rival = scenario.duel.rival
            endless = rival.scenario().model_copy(update={"turns": scenario.turns})
            self.rival = Script(Rig(rival), endless, dice=self.dice.for_rival())

    def shifts(self) -> Iterator[Shift]:
        scenario = self.scenario
        rival_shifts = self.rival.shifts() if self.rival else None
        rival_first = bool(scenario.duel and scenario.duel.rival_first)
        due: dict[int, list[int]] = {}
        plans = []
        for index, cue in enumerate(self.cues):
            turns = cue.order.turns(scenario.turns)
            plans.append((cue, cue.order.kind.step, turns.step, turns.stop, cue.order.is_random))
            due.setdefault(turns.start, []).append(index)
        for turn in range(1, scenario.turns + 1):
            cues: dict[Step, list[Cue]] = {}
            for index in sorted(due.pop(turn, ())):
                cue, step, every, stop, is_random = plans[index]
                cues.setdefault(step, []).append(self.rolled(cue, turn) if is_random else cue)
                if turn + every < stop:
                    due.setdefault(turn + every, []).append(index)
            rival = next(rival_shifts) if rival_shifts else None
            yield Shift(turn, cues, scenario.pull_order, scenario.push_order, rival, rival_first)

    def rolled(self, cue: Cue, turn: int) -> Cue:
        """The cue as the dice have it on that turn."""
        order = cue.order
        what, alike = self._identities[cue.index]
        happens, size, place = self.dice.roll(f"{what} {sum(turn in turns for turns in alike)}", turn)
        runs = happens < order.chance if order.chance < 1 else cue.runs
        result = Cue(order, cue.index, cue.part, cue.crew, cue.core, cue.sectors, cue.figure, runs)
        if order.up_to is not None:
            result.figure = _within(order, cue.figure, np.maximum(cue.figure, order.up_to), size)
        if order.any_facing:
            sectors = self.rig.design.sectors
            facing = [row for row, sector in enumerate(sectors) if sector.facing] or range(len(sectors))
            choice = (place * len(facing)).astype(int)
            result.sectors = tuple((row, choice == number) for number, row in enumerate(facing))
        return result

    @cached_property
    def _identities(self) -> dict[int, tuple[str, list[range]]]:
        """What an order's dice depend on: what it does to whom, and the turns of the like orders listed before it.

        So its luck stays the same when it is cut in two, and when other orders or parts come and go.
        """
        seen: dict[str, list[range]] = {}
        result = {}
        for cue in self.cues:
            if (order := cue.order).is_random:
                what = repr((order.do, order.part, order.crew, order.reactor, order.sector))
                alike = seen.get(what, [])
                result[cue.index] = what, alike
                seen[what] = [*alike, order.turns(self.scenario.turns)]
        return result


def _within(order: Order, low: Array, high: Array, uniform: Array) -> Array:
    """Whole numbers between whole numbers, like dice; kelvin in tens; anything between other figures."""
    step = 10 if order.kind.figure == "kelvin" else 1
    span = high - low
    whole = (low % 1 == 0) & (high % 1 == 0)
    result: Array = low + np.where(whole, step * np.floor(uniform * (span / step + 1)), uniform * span)
    return result
