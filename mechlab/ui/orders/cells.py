"""What the cells of the orders grid hold: each order on each turn, and what came of it."""

from collections import defaultdict
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mechlab.analysis.part_states import part_state, part_states
from mechlab.engine.arrays import Array
from mechlab.engine.state import Result
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import full_order_text, number
from mechlab.model.orders import Order
from mechlab.ui.orders.lanes import ROUTING, Key, Lane, key_of

_SIGNS = {"on": "on", "off": "off", "runaway": "R", "core_dump": "D", "charge": "C", "malfunction": "M"}
_SIGNS |= {"set_condition": "S", "repair": "+", "set_cargo": "kg", "set_station": "S", "route": "≡"}


class Fate(IntEnum):
    NO_ORDER = 0
    HELD = 1  # due, but its condition or its chance was not met, or the timeline ended first
    DONE = 2
    REFUSED = 3


class Given(NamedTuple):
    place: int  # in the scenario's orders
    order: Order
    result: Result | None

    @property
    def fate(self) -> Fate:
        if self.result is None:
            return Fate.DONE if self.order.do == "route" else Fate.HELD
        return Fate.REFUSED if self.result.refusal else Fate.DONE

    @property
    def sign(self) -> str:
        """A few characters for its cell."""
        figure = self.result.cue.figure.item() if self.result and self.order.figure is not None else self.order.figure
        if self.order.do in _SIGNS or figure is None:
            return _SIGNS.get(self.order.do) or (self.order.name or "")[:2] or "•"
        return number(figure)

    @property
    def outcome(self) -> str:
        """In words; empty if it simply happened."""
        result = self.result
        if self.fate is Fate.HELD:
            by_chance = "the dice say no" if self.order.is_random else "not played"
            return f"not given: {'its condition is not met' if self.order.when else by_chance}"
        if result is None:
            return ""
        if result.refusal:
            return f"{'partly ' if result.done else ''}refused: {result.refusal}"
        return f"{number(result.done)} gets through" if self.order.do == "hit" else ""


def given_on(timeline: Timeline, turn: int, indices: list[int] | None = None) -> list[Given]:
    """The orders due on a turn, from among those indices or all."""
    orders, last = timeline.scenario.orders, timeline.scenario.turns
    results = {result.cue.index: result for result in timeline.results.get(turn, ())}
    among = range(len(orders)) if indices is None else indices
    return [Given(index, orders[index], results.get(index)) for index in among if turn in orders[index].turns(last)]


class Cells:
    """Arrays have a place for each of the scenario's turns, from turn 1."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._keys = [key_of(order) for order in timeline.scenario.orders]
        self._indices: dict[Key, list[int]] = defaultdict(list)
        for index, key in enumerate(self._keys):
            self._indices[key].append(index)
        self._fates: dict[Key, Array] = {}

    def at(self, lane: Lane, turn: int) -> list[Given]:
        return given_on(self.timeline, turn, self._indices[lane.key]) if lane.key in self._indices else []

    @cached_property
    def _results(self) -> dict[Key, tuple[list[int], list[int]]]:
        """For each lane, the turns on which an order went through, and those on which one was refused."""
        found: dict[Key, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for turn, results in self.timeline.results.items():
            for result in results:
                found[self._keys[result.cue.index]][bool(result.refusal)].append(turn)
        return found

    def fates(self, lane: Lane) -> Array:
        if lane.key not in self._fates:
            scenario = self.timeline.scenario
            fates = np.zeros(scenario.turns + 1, np.uint8)
            for index in self._indices.get(lane.key, ()):
                order = scenario.orders[index]
                due = order.turns(scenario.turns)
                place = fates[due.start : due.stop : due.step]
                np.maximum(place, np.uint8(Given(index, order, None).fate), out=place)
            done, refused = self._results[lane.key]
            fates[refused], fates[done] = Fate.REFUSED, Fate.DONE
            if not self.timeline.end_state.over[0]:  # Turns that are still being played show as planned.
                unplayed = fates[len(self.timeline) + 1 :]
                unplayed[unplayed == Fate.HELD] = Fate.DONE
            self._fates[lane.key] = fates[1:]
        return self._fates[lane.key]

    def signs(self, lane: Lane, turns: range) -> dict[int, str]:
        """For each of those turns that has an order. A + stands for more than one."""
        scenario, signs = self.timeline.scenario, dict[int, str]()
        for index in self._indices.get(lane.key, ()):
            order = scenario.orders[index]
            sign, due = Given(index, order, None).sign, order.turns(scenario.turns)
            for turn in (turn for turn in (due if len(due) < len(turns) else turns) if turn in due and turn in turns):
                if turn not in signs:
                    signs[turn] = given_on(self.timeline, turn, [index])[0].sign if order.up_to is not None else sign
                elif lane.sort != ROUTING:
                    signs[turn] = signs[turn].removesuffix("+") + "+"
        return signs

    def states(self, lane: Lane) -> Array:
        """As far as the timeline goes; empty for a lane that is not a part's."""
        return part_states(self.timeline, self.timeline.rig.part_row[lane.part]) if lane.part else np.zeros(0, int)

    def lines(self, lane: Lane, turn: int) -> list[str]:
        """For a tooltip."""
        labels, lines = self.timeline.design.labels(), []
        if lane.part and turn <= len(self.timeline):
            lines.append(part_state(self.timeline, self.timeline.rig.part_row[lane.part], turn).text.capitalize())
        for given in self.at(lane, turn)[:12]:
            lines.append(" — ".join(filter(None, (full_order_text(given.order, labels), given.outcome))))
        return lines
