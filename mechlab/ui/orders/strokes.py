"""What painting, erasing and pasting on the orders grid do to a scenario."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mechlab.engine.timeline import Timeline
from mechlab.model import schedule
from mechlab.model.design import Design, Scenario
from mechlab.model.order_presets import pump_trip, usual_order
from mechlab.model.orders import Order
from mechlab.ui.orders.lanes import OVERRIDE, ROUTING, SWITCH, TRIP, Key, Lane, key_of

_DRAFTS = {SWITCH: "on", ROUTING: "route", OVERRIDE: "set_cargo"}
_STANDS = ("hack", "loadout")  # One order holds until the next, so a stroke gives only one.


class Block(NamedTuple):
    """Some lanes over a range of turns."""

    lanes: Sequence[Lane]
    first: int
    last: int

    @property
    def chosen(self) -> schedule.Chosen:
        keys = {lane.key for lane in self.lanes}
        return lambda order: key_of(order) in keys

    def indices(self, scenario: Scenario) -> list[int]:
        """Of the orders that are due in it."""
        chosen = self.chosen
        return [
            index
            for index, order in enumerate(scenario.orders)
            if chosen(order) and schedule.due_between(order, self.first, self.last)
        ]


class Clip(NamedTuple):
    keys: Sequence[Key]
    orders: list[Order]
    width: int


def draft(design: Design, lane: Lane) -> Order:
    """The order that a lane paints until the player chooses another."""
    sort, name = lane.key
    if sort == TRIP:
        return pump_trip().replace(until=None)
    subject = {"crew" if sort == "exhaust" else "part": name} if name else {}
    return usual_order(design, _DRAFTS.get(sort, sort), 1, **subject)


def paint(scenario: Scenario, block: Block, brushes: dict[Key, Order]) -> Scenario:
    """Replaces what is there. A valve is cycled on every other turn, which is as often as it can be."""
    orders = []
    for lane in block.lanes:
        turns = range(block.first, block.last + 1, 2 if lane.sort == "valve" else 1)
        orders.append(schedule.on_turns(brushes[lane.key], turns[:1] if lane.sort in _STANDS else turns))
    return schedule.add(erase(scenario, block), orders)


def switch(timeline: Timeline, block: Block) -> Scenario:
    """Switches each part the other way from the first turn on, and over a range of turns, back again after it."""
    scenario, orders = timeline.scenario, []
    for lane in block.lanes:
        row = timeline.part_ids.index(lane.key[1])
        was_on = _on_before(timeline, row, block.first)
        orders.append(Order.of(turn=block.first, do="off" if was_on else "on", part=lane.part))
        if block.first < block.last < scenario.turns:
            orders.append(Order.of(turn=block.last + 1, do="on" if was_on else "off", part=lane.part))
    chosen = block.chosen
    cleared = schedule.erase(scenario, lambda one: one.do in ("on", "off") and chosen(one), block.first, block.last)
    return schedule.add(cleared, orders)


def _on_before(timeline: Timeline, row: int, turn: int) -> bool:
    return bool(timeline.on[min(turn - 1, len(timeline)) - 1, row] if turn > 1 else timeline.start_on[row])


def erase(scenario: Scenario, block: Block) -> Scenario:
    return schedule.erase(scenario, block.chosen, block.first, block.last)


def amend(scenario: Scenario, block: Block, do: str, changes: dict[str, Any]) -> Scenario:
    """Changes fields of the block's orders of one kind, on the block's turns alone."""
    chosen, orders = block.chosen, list[Order | None]()
    for order in scenario.orders:
        if order.do == do and chosen(order) and schedule.due_between(order, block.first, block.last):
            before, within, after = schedule.split(order, block.first, block.last)
            orders += before, within and within.replace(**changes), after
        else:
            orders.append(order)
    return scenario.replace(orders=[order for order in orders if order])


def copy(scenario: Scenario, block: Block) -> Clip:
    orders = schedule.copy(scenario, block.chosen, block.first, block.last)
    return Clip([lane.key for lane in block.lanes], orders, block.last - block.first + 1)


def paste(scenario: Scenario, clip: Clip, block: Block) -> Scenario:
    """From the block's first turn, over and over if the block is wider. One weapon's shots can go to another."""
    keys, orders = set(clip.keys), clip.orders
    if len(keys) == 1 and all(lane.sort == clip.keys[0][0] and lane.part for lane in block.lanes):
        keys = {lane.key for lane in block.lanes}
        orders = [order.replace(part=lane.part) for lane in block.lanes for order in orders]
    last = min(max(block.last, block.first + clip.width - 1), scenario.turns)
    return schedule.paste(scenario, lambda order: key_of(order) in keys, orders, clip.width, block.first, last)


def repeat(scenario: Scenario, block: Block) -> Scenario:
    """The block, over and over to the scenario's end."""
    clip = copy(scenario, block)
    return schedule.paste(scenario, block.chosen, clip.orders, clip.width, block.first, scenario.turns)
