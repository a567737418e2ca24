"""The planner's search: several passes of a beam, each guided by the best plan so far."""

from dataclasses import replace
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
from mechlab.analysis.workload import FEWEST_PARTS, share_of
from mechlab.engine.arrays import Array
from mechlab.engine.timeline import Progress, Timeline, simulate
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError

MAX_PART_TURNS = 250_000  # A plan has orders for most parts on most turns, and must fit in a file.

# Work is counted, not timed, so that a seed gives the same plan on a slow machine. A unit is one part for one run-turn.
WORK = 7_000_000
_WORK_OF_A_TURN, _WORK_OF_A_LEVER = 15_000, 500  # however few the runs
_FEWEST_PASSES, _PASSES, _MOST_PASSES = 3, 8, 24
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
    own = simulate(design, scenario, share_of(report, 0, begun))
    if len(own) <= scenario.committed:
        raise DesignError("the fight is over, so there is no turn left to plan")
    arena = Arena(own, brief)
    line = _Search(arena, own, share_of(report, begun, ended)).run()
    found = written(arena, line, lambda: report(ended))
    timeline = simulate(design, found, share_of(report, ended, 1))
    own_score, found_score = score(brief, own), score(brief, timeline)
    if found_score > own_score:
        return Plan(brief, own, timeline, found_score, improved=True)
    kept = simulate(design, with_routing_kept(own, scenario.open_turn, scenario.turns), lambda _: report(1))
    return Plan(brief, own, kept if score(brief, kept) == own_score else own, own_score, improved=False)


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
        turns, levers, effort = len(arena.shifts), len(arena.levers), arena.brief.effort
        duel = arena.scenario.duel
        self.per_run = len(arena.rig.types) + (len(duel.rival.parts) if duel else 0) + FEWEST_PARTS
        self.per_turn = _WORK_OF_A_TURN + _WORK_OF_A_LEVER * levers
        budget = WORK * effort * min(max(levers / 6, 1) ** 2, 4) * sqrt(max(turns / 20, 1))
        cells = min(budget / (turns * _PASSES * sqrt(effort)) - self.per_turn, _MOST_CELLS)
        self.runs = max(int(cells / self.per_run), _FEWEST_RUNS)
        self.budget = max(budget, _FEWEST_PASSES * turns * (self.per_turn + self.runs * self.per_run))
        self.spent = 0
        recorded = np.minimum(np.arange(arena.scenario.turns), len(own) - 1)
        self.levelling = Router((own.stress - own.sector_residual)[recorded], hoards=bool(arena.goal.signature))
        self._foreseen: tuple[Line, Array, Array] | None = None

    def _tick(self, runs: int) -> None:
        self.spent += self.per_turn + runs * self.per_run
        self.progress(min(self.spent / self.budget, 1))

    def run(self) -> Line:
        lines = [beam(self.arena, how, self.dice, self._tick) for how in self._openings()]
        best = guide = max(lines, key=lambda line: line.score)
        for number in range(_MOST_PASSES * self.arena.brief.effort):
            before = self.spent
            how = Pass(guide.moves, self._free(number), self._router(number, guide), self.runs)
            line = beam(self.arena, how, self.dice, self._tick)
            best = max(best, line, key=lambda line: line.score)
            # A plan that is as safe, though no better, leads the next pass somewhere new.
            wanders = number % 4 != 3 and line.score.spared == best.score.spared
            guide = line if wanders or line.score == best.score else best
            if self.spent + (self.spent - before) / 2 > self.budget:
                break
        return self._calmed(best)

    def _calmed(self, line: Line) -> Line:
        """The same moves with less heat left lying in the sectors, if that costs nothing."""
        if line.router.made is None:
            return line
        heat, wear = self._foresight(line)
        levelling = replace(line.router, wear=wear, made=None)
        for router in (levelling, levelling.expecting(heat)):
            calm = beam(self.arena, Pass(line.moves, np.arange(0), router, 1), self.dice, self._tick)
            if calm.score >= line.score:
                return calm
        return line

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

    def _router(self, number: int, guide: Line) -> Router:
        """Every third pass expects the guide's heat exactly. The others blur it, so that unlike plans can thrive."""
        heat, wear = self._foresight(guide)
        has_core = bool(self.arena.rig.core_row)
        router = replace(self.levelling, wear=wear, cores_first=has_core and self.dice.random() < 0.7)
        if number % 3 == 0 or not heat.any():
            return router.expecting(heat)
        average, trust = heat[self.arena.scenario.committed :].mean(0), self.dice.uniform(0.7, 1)
        # A better plan may not fire at all from a sector that the guide seldom uses, and can then leave heat there.
        given_up = (average < np.median(average[average > 0])) & (self.dice.random(len(average)) < 0.5)
        return router.expecting((trust * heat + (1 - trust) * average) * ~given_up)

    def _foresight(self, line: Line) -> tuple[Array, Array]:
        """`[turns, sectors]`: the heat that the line makes, and the wear that it meets."""
        if self._foreseen is None or self._foreseen[0] is not line:
            wear = self.levelling.wear.copy()
            heat, loose = np.zeros_like(wear), self.arena.start.loose
            for state in self.arena.replay(line):
                heat[state.turn - 1] = self.arena.rig.in_sector.dot(state.loose_made - loose)[:, 0]
                wear[state.turn - 1], loose = state.wear[:, 0], state.loose
                self.progress(min(self.spent / self.budget, 1))
            self._foreseen = line, np.maximum(heat, 0), wear
        return self._foreseen[1:]
