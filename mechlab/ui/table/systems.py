"""The parts that can be switched, as the open turn leaves them."""

from mechlab.analysis.part_states import PartState, part_state
from mechlab.model import schedule
from mechlab.model.design import Scenario
from mechlab.model.orders import Order
from mechlab.model.parts import CONDITIONS
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import column
from mechlab.ui.widgets.tick_list import TickList


class Systems(Panel):
    watches = Change.TIMELINE

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.parts = TickList()
        self.parts.setAccessibleName("Switches")
        self.parts.ticked.connect(self._switch)
        self.setLayout(column(self.parts))

    def refresh(self, change: Change) -> None:
        timeline, labels, items = self.document.timeline, self.design.labels(), []
        turn = min(timeline.scenario.open_turn, len(timeline))
        for row, (part, one) in enumerate(self.design.types().items()):
            condition = timeline.condition[turn - 1, row]
            if one.switchable or one.starts_off or condition or not timeline.on[turn - 1, row]:
                state = part_state(timeline, row, turn)
                notes = [CONDITIONS[condition]] if condition else []
                notes += [] if state in (PartState.WORKING, PartState.OFF, PartState.OUT) else [state.text]
                shut_down = part in timeline.core_ids and timeline.shut_down[turn - 1, timeline.core_ids.index(part)]
                notes += ["SHUT DOWN"] if shut_down else []
                items.append((part, " · ".join([labels[part], *notes]), bool(timeline.on[turn - 1, row])))
        self.parts.show_items(items)

    def _switch(self, part: str, on: bool) -> None:
        """Takes back a switch that was entered for this turn, or else enters one."""
        turn, wanted, other = self.document.scenario.open_turn, *(("on", "off") if on else ("off", "on"))

        def change(scenario: Scenario) -> Scenario:
            undone = schedule.erase(scenario, lambda one: (one.do, one.part) == (other, part), turn, turn)
            if undone != scenario:
                return undone
            cleared = schedule.erase(scenario, lambda one: (one.do, one.part) == (wanted, part), turn, turn)
            return schedule.add(cleared, [Order.of(turn=turn, do=wanted, part=part)])

        self.document.edit_scenario(f"Switch {wanted} {self.design.labels()[part]}", change)
        self.refresh(Change.TIMELINE)
