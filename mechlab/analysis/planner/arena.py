"""A scenario with the planner's choices taken out of it, in which moves can be played."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mechlab.analysis.planner.brief import GOALS, Brief
from mechlab.analysis.planner.levers import levers, may_overdrive, subject
from mechlab.analysis.planner.router import Router
from mechlab.analysis.planner.score import Score
from mechlab.engine.arrays import Array, some
from mechlab.engine.script import Cue, Script, Shift
from mechlab.engine.start import start
from mechlab.engine.state import State
from mechlab.engine.timeline import Timeline
from mechlab.engine.turn import play
from mechlab.model import schedule
from mechlab.model.orders import ROUTING_ORDERS
from mechlab.model.record import LARGEST_FIGURE

FIRST_RUN = np.zeros(1, np.intp)


class Line(NamedTuple):
    """A plan in the making."""

    score: Score
    moves: Array  # [turns to plan, levers]
    router: Router


class Arena:
    """`own` is the player's plan. Turns committed at the table are past, and stay as they were."""

    def __init__(self, own: Timeline, brief: Brief) -> None:
        self.brief, self.goal, self.rig = brief, GOALS[brief.goal], own.rig
        self.levers, self.may_overdrive = levers(own, brief), may_overdrive(own, brief)
        self.guns = sum(lever.role == "weapon" for lever in self.levers)
        self.rows = np.array([self.rig.part_row.get(lever.order.part or "", -1) for lever in self.levers], np.intp)
        self.sizes = np.array([len(lever.positions) for lever in self.levers], np.int32)
        self._lever_of = {subject(lever.order): index for index, lever in enumerate(self.levers)}
        replaced = (*ROUTING_ORDERS, *(() if brief.keep_shots else ("fire",)))
        past = own.scenario.committed
        self.scenario = schedule.erase(
            own.scenario,
            lambda order: order.do in replaced or subject(order) in self._lever_of,
            past + 1,
            LARGEST_FIGURE,
        )
        script = Script(self.rig, self.scenario)
        shifts = list(script.shifts())
        self.start = start(script)
        for shift in shifts[:past]:
            play(self.start, shift)
        self.shifts = [replace(shift, pull_order=None, push_order=None) for shift in shifts[past:]]
        self.own_moves = self._moves_of(own)[past:]

    def _moves_of(self, own: Timeline) -> Array:
        """The player's orders as moves, as nearly as the levers can give them."""
        moves = np.zeros((own.scenario.turns, len(self.levers)), np.int32)
        for move, shift in zip(moves, Script(self.rig, own.scenario).shifts(), strict=True):
            given = {result.cue.index for result in own.results.get(shift.turn, ())}
            for cue in (cue for cues in shift.cues.values() for cue in cues if cue.runs[0]):
                index = self._lever_of.get(subject(cue.order))
                if index is None or (cue.order.when and cue.index not in given):
                    continue
                if cue.order.do == "fire":
                    move[index] = min(move[index] + cue.figure[0], self.sizes[index] - 1)
                elif cue.order.do == "loadout":
                    move[index] = self.rig.loadout_row[cue.order.name or ""]
                elif cue.order.do not in ("route", "power_order"):
                    move[index] = 1
        switches = self.having("switch")
        recorded = np.minimum(np.arange(len(moves)), len(own) - 1)
        moves[:, switches] = (
            own.wants_power[:, self.rows[switches]][recorded] | own.on[:, self.rows[switches]][recorded]
        )
        return moves

    def having(self, role: str) -> Array:
        return np.flatnonzero([lever.role == role for lever in self.levers])

    def cues(self, state: State, moves: Array) -> list[Cue]:
        """The orders that `moves`, which is `[levers, runs]`, give in that state."""
        result: list[Cue] = []
        for lever, row, positions in zip(self.levers, self.rows.tolist(), moves, strict=True):
            if lever.role == "weapon":
                if some(positions):
                    result.append(Cue.of(self.rig, lever.order, figure=positions.astype(float)))
                continue
            if lever.role == "switch":
                positions = np.where(positions == state.on[row], -1, positions)
            for position, orders in enumerate(lever.positions):
                if orders and some(runs := positions == position):
                    at = 0 if lever.role == "timing" and position else len(result)
                    result[at:at] = [Cue.of(self.rig, order, runs=runs) for order in orders]
        return result

    def play(self, state: State, shift: Shift, moves: Array, router: Router) -> None:
        play(state, replace(shift.plus(self.cues(state, moves)), router=router))

    def replay(self, line: Line) -> Iterator[State]:
        """One run of the line. After each turn, the state's log holds that turn alone."""
        state = self.start.select(FIRST_RUN)
        for shift, move in zip(self.shifts, line.moves, strict=True):
            if state.over[0]:
                return
            state.log = []
            self.play(state, shift, move[:, None], line.router)
            yield state
