"""The planner's search: several passes of a beam, each guided by the best plan so far."""

from dataclasses import replace
from itertools import count
from math import sqrt

import numpy as np

from mechlab.analysis.planner.arena import Arena, Line
from mechlab.analysis.planner.beam import Pass, beam
from mechlab.analysis.planner.brief import Brief
from mechlab.analysis.planner.result import Plan
from mechlab.analysis.planner.router import Router
from mechlab.analysis.planner.score import score
from mechlab.analysis.planner.writing import written
from mechlab.analysis.replay import with_routing_kept
from mechlab.analysis.workload import FEWEST_PARTS
from mechlab.engine.arrays import Array
from mechlab.engine.timeline import Progress, Timeline, simulate
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError

MAX_PART_TURNS = 250_000  # A plan has orders for most parts on most turns, and must fit in a file.

# Work is counted, not timed, so that a seed gives the same plan on a slow machine. A unit is one part for one run-turn.
_WORK = 12_000_000
_WORK_OF_A_TURN, _WORK_OF_A_LEVER = 15_000, 500  # however few the runs
_PASSES, _FEWEST_PASSES = 8, 3
_FEWEST_RUNS, _MOST_CELLS = 200, 300_000
_SEARCHING = (0.02, 0.9)  # the shares of the progress bar between which the search runs


def find_plan(
    design: Design, scenario: Scenario | str | None = None, brief: Brief | None = None, progress: Progress | None = None
) -> Plan:
    """The best plan found, confirmed by ordinary simulation. It is the player's own if nothing found is better."""
    if not isinstance(scenario, Scenario):
        scenario = design.scenario(scenario)
    brief, report = brief or Brief(), progress or (lambda _: None)
    _refuse_unplannable(design, scenario)
    begun, ended = _SEARCHING
    own = simulate(design, scenario, lambda done: report(begun * done))
    if len(own) <= scenario.committed:
        raise DesignError("the fight is over, so there is no turn left to plan")
    arena = Arena(own, brief)
    line = _Search(arena, own, lambda done: report(begun + (ended - begun) * done)).run()
    found = written(arena, line, lambda: report(ended))
    timeline = simulate(design, found, lambda done: report(ended + (1 - ended) * done))
    own_score, found_score = score(brief, own), score(brief, timeline)
    if found_score > own_score:
        return Plan(brief, own, timeline, found_score, improved=True)
    kept = with_routing_kept(own, scenario.committed + 1, scenario.turns)
    return Plan(brief, own, simulate(design, kept, lambda _: report(1)), own_score, improved=False)


def _refuse_unplannable(design: Design, scenario: Scenario) -> None:
    most = MAX_PART_TURNS // max(len(design.parts), FEWEST_PARTS)
    if scenario.turns > most:
        raise DesignError(
            f"{scenario.turns:,} turns are over the planner's limit of {most:,} for this mech; shorten the scenario"
        )


class _Search:
    def __init__(self, arena: Arena, own: Timeline, progress: Progress) -> None:
        self.arena, self.progress = arena, progress
        self.dice = np.random.default_rng(arena.brief.seed)
        self.passes, self.runs = self._size()
        self._ticks = count(1)
        recorded = np.minimum(np.arange(arena.scenario.turns), len(own) - 1)
        self.levelling = Router((own.stress - own.sector_residual)[recorded], hoards=bool(arena.goal.signature))
        self._foreseen: tuple[Line, Array, Array] | None = None

    def _size(self) -> tuple[int, int]:
        """How many passes, and how many runs on each of their turns."""
        arena = self.arena
        turns, levers, cells = len(arena.shifts), len(arena.levers), len(arena.rig.types) + FEWEST_PARTS
        if arena.scenario.duel:
            cells += len(arena.scenario.duel.rival.parts)
        work = _WORK * arena.brief.effort * min(max(levers / 6, 1) ** 2, 4) * sqrt(max(turns / 20, 1)) / turns
        fixed = _WORK_OF_A_TURN + _WORK_OF_A_LEVER * levers
        runs = max(min(work / (_PASSES * sqrt(arena.brief.effort)) - fixed, _MOST_CELLS) // cells, _FEWEST_RUNS)
        return max(round(work / (fixed + runs * cells)), _FEWEST_PASSES), int(runs)

    def _tick(self) -> None:
        self.progress(min(next(self._ticks) / (self.passes * len(self.arena.shifts)), 1))

    def run(self) -> Line:
        openings = self._openings()
        lines = [beam(self.arena, how, self.dice, self._tick) for how in openings]
        best = max(lines, key=lambda line: line.score)
        for number in range(self.passes - len(openings)):
            how = Pass(best.moves, self._free(number), self._router(number, best), self.runs)
            line = beam(self.arena, how, self.dice, self._tick)
            if line.score > best.score:
                best = line
        return best

    def _openings(self) -> list[Pass]:
        """Shots alone are chosen: with all else as the player has it, and with all lasting cooling at work."""
        arena = self.arena
        own = arena.own_moves.copy()
        own[:, : arena.guns] = 0
        careful = own.copy()
        for index, (lever, row) in enumerate(zip(arena.levers, arena.rows.tolist(), strict=True)):
            if lever.role == "switch":
                careful[:, index] = row not in (*arena.rig.fluid_rows, *arena.rig.drive_rows)
            elif lever.order.do in ("valve", "exhaust"):
                careful[:, index] = 1
        guides = [own] if np.array_equal(own, careful) else [own, careful]
        return [Pass(guide, np.arange(arena.guns), self.levelling, self.runs // 2) for guide in guides]

    def _free(self, number: int) -> Array:
        """Every other pass moves all levers. Those between move the weapons and one or two more."""
        guns, levers = self.arena.guns, len(self.arena.levers)
        if number % 2 == 0 or levers - guns <= 2:
            return np.arange(levers)
        return np.append(np.arange(guns), guns + np.sort(self.dice.choice(levers - guns, 2 if guns else 3, False)))

    def _router(self, number: int, best: Line) -> Router:
        """The passes take turns to expect the best plan's heat exactly, on average, or not at all."""
        heat, wear = self._foresight(best)
        has_core = bool(self.arena.rig.core_row)
        router = replace(self.levelling, wear=wear, cores_first=has_core and self.dice.random() < 0.7)
        if number % 4 == 3:
            return router
        trust = (1, 0.5, 0.9)[number % 4]
        average = heat[self.arena.scenario.committed :].mean(0)
        return replace(router, parks=number % 3 != 1).expecting(trust * heat + (1 - trust) * average)

    def _foresight(self, line: Line) -> tuple[Array, Array]:
        """`[turns, sectors]`: the heat that the line makes, and the wear that it meets."""
        if self._foreseen is None or self._foreseen[0] is not line:
            wear = self.levelling.wear.copy()
            heat, loose = np.zeros_like(wear), self.arena.start.loose
            for state in self.arena.replay(line):
                heat[state.turn - 1] = self.arena.rig.in_sector.dot(state.loose_made - loose)[:, 0]
                wear[state.turn - 1], loose = state.wear[:, 0], state.loose
            self._foreseen = line, np.maximum(heat, 0), wear
        return self._foreseen[1:]
