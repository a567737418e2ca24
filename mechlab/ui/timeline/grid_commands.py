"""What the player does to the selected block of the orders grid, each as one undo step."""

from collections.abc import Callable, Hashable
from typing import Any

from mechlab.engine.timeline import Timeline
from mechlab.model import schedule
from mechlab.model.design import Scenario
from mechlab.model.errors import DesignError
from mechlab.model.orders import Order
from mechlab.model.references import check_references
from mechlab.ui.orders import strokes
from mechlab.ui.orders.commands import OrderCommands
from mechlab.ui.orders.lanes import OVERRIDE, ROUTING, SWITCH, Key, Lane
from mechlab.ui.orders.strokes import Block, Clip

BY_FORM = (ROUTING, OVERRIDE)  # Lanes whose orders have no sensible default to paint.


class GridCommands:
    def __init__(self, orders: OrderCommands) -> None:
        self.orders, self.session = orders, orders.session
        self.clip: Clip | None = None
        self._brushes: dict[Key, Order] = {}

    def brush(self, lane: Lane) -> Order:
        """What the lane paints: what the player last chose for it, while the mech still has all that it names."""
        design = self.session.document.design
        if chosen := self._brushes.get(lane.key):
            try:
                check_references(design.model_copy(update={"scenarios": (Scenario(name="-", orders=(chosen,)),)}))
            except DesignError:
                del self._brushes[lane.key]
            else:
                return chosen
        return strokes.draft(design, lane)

    def sample(self, block: Block) -> Order:
        """The block's first order in its first lane, or else that lane's brush."""
        scenario = self.session.document.scenario
        found = block._replace(lanes=block.lanes[:1]).indices(scenario)
        return scenario.orders[found[0]] if found else self.brush(block.lanes[0])

    def _edit(
        self, text: str, block: Block, change: Callable[[Scenario, Block], Scenario], gesture: Hashable = None
    ) -> None:
        first = self.orders.first_open_turn(block.first)
        if first > block.last:
            self.orders.say_played()
        else:
            open_block = block._replace(first=first)
            self.session.document.edit_scenario(text, lambda scenario: change(scenario, open_block), gesture=gesture)

    def stroke(self, before: Timeline, block: Block, *, erasing: bool, gesture: Hashable = None) -> None:
        """Paints or erases, starting each time from the timeline as it was before the stroke."""

        def change(_: Scenario, block: Block) -> Scenario:
            if erasing:
                return strokes.erase(before.scenario, block)
            switches = [lane for lane in block.lanes if lane.sort == SWITCH]
            others = [lane for lane in block.lanes if lane.sort not in (SWITCH, *BY_FORM)]
            scenario = strokes.switch(before, block._replace(lanes=switches))
            return strokes.paint(scenario, block._replace(lanes=others), {one.key: self.brush(one) for one in others})

        self._edit("Erase orders" if erasing else "Paint orders", block, change, gesture)

    def toggle(self, block: Block) -> None:
        document = self.session.document
        self.stroke(document.timeline, block, erasing=bool(block.indices(document.scenario)))

    def clear(self, block: Block) -> None:
        self._edit("Erase orders", block, strokes.erase)

    def copy(self, block: Block) -> None:
        self.clip = strokes.copy(self.session.document.scenario, block)

    def cut(self, block: Block) -> None:
        self.copy(block)
        self.clear(block)

    def paste(self, block: Block) -> None:
        if clip := self.clip:
            self._edit("Paste orders", block, lambda scenario, block: strokes.paste(scenario, clip, block))

    def repeat(self, block: Block) -> None:
        self._edit("Repeat orders", block, strokes.repeat)

    def amend(self, block: Block, changes: dict[str, Any]) -> None:
        """Changes the first lane's orders in the block, and what that lane paints from now on."""
        block, sample = block._replace(lanes=block.lanes[:1]), self.sample(block)
        brush = self.brush(block.lanes[0])
        if brush.do == sample.do:
            self._brushes[block.lanes[0].key] = brush.replace(**changes)
        if block.indices(self.session.document.scenario):
            self._edit(
                "Change orders", block, lambda scenario, block: strokes.amend(scenario, block, sample.do, changes)
            )

    def open(self, block: Block) -> None:
        """The form for the block's first order, or for a new one there."""
        found, first = block.indices(self.session.document.scenario), self.orders.first_open_turn(block.first)
        if found:
            self.orders.edit(found[0])
        elif first > block.last:
            self.orders.say_played()
        else:
            self.orders.add(schedule.on_turns(self.brush(block.lanes[0]), range(first, block.last + 1)))
