"""A turn phase by phase, with the means to take over its routing."""

from collections.abc import Callable, Hashable

from mechlab.analysis import replay
from mechlab.analysis.flow import Flow, flow
from mechlab.engine.wording import number
from mechlab.model.design import Scenario
from mechlab.model.orders import ROUTING_ORDERS, Order
from mechlab.model.schedule import due_between
from mechlab.ui.document import Change
from mechlab.ui.orders.commands import OrderCommands
from mechlab.ui.session import Panel, Session
from mechlab.ui.timeline.flow_picture import DISSIPATION, INBOUND, OUTBOUND, FlowPicture
from mechlab.ui.timeline.routing_sliders import RoutingSliders
from mechlab.ui.widgets.fields import Tabs
from mechlab.ui.widgets.layouts import IconButton, button, column, row, scrolling
from mechlab.ui.widgets.text import label

_PHASES = ("Inbound", "Outbound", "Dissipation")


def _in_words(found: Flow, phase: int) -> str:
    if phase == INBOUND:
        moved, residual = (sum(getattr(one, figure) for one in found.inbound) for figure in ("moved", "residual"))
        room = "In Overdrive the pool has no cap" if found.overdrive else f"Room for {number(found.room)}"
        return f"{room}: {number(moved)} pulled, {number(residual)} residual."
    if phase == OUTBOUND:
        pushed = number(found.pool_inbound - found.pool)
        return f"{number(found.pool_inbound)} in the pool: {pushed} pushed, {number(found.pool)} stays."
    shed = number(sum(one.shed for one in found.outbound))
    return f"{shed} is shed, and {number(found.stored)} of {number(found.capacity)} stays stored."


class Phases(Panel):
    watches = Change.TIMELINE | Change.CURSOR

    def __init__(self, session: Session, orders: OrderCommands) -> None:
        super().__init__(session)
        self.orders = orders
        self.tabs, self.picture, self.sliders = Tabs(_PHASES), FlowPicture(), RoutingSliders()
        self.tabs.setUsesScrollButtons(False)
        self.tabs.currentChanged.connect(self._show)
        self.sliders.routed.connect(self._route)
        self.sliders.capped.connect(self._say_capped)
        self.sentence, self._turn = label(wrap=True), label(role="muted")
        self.back_button = IconButton("back", "The phase before", lambda: self.step(-1))
        self.next_button = IconButton("forward", "The next phase", lambda: self.step(1))
        self.automatic_button = button("Automatic", self._automatic, "Drop this turn's routing orders")
        self.lists_button = button("Priority lists…", self._lists, "Say which parts give and take heat first")
        bar = row(
            self.back_button, self.tabs, self.next_button, self._turn, None, self.automatic_button, self.lists_button
        )
        side = column(self.sentence, (scrolling(self.sliders), 1), margin=2, spacing=2)
        self.setLayout(column(bar, (row((self.picture, 6), (side, 4)), 1), spacing=2))

    def refresh(self, change: Change) -> None:
        self._show()

    def step(self, phases: int) -> None:
        turn, phase = divmod(self.document.turn * len(_PHASES) + self.tabs.currentIndex() + phases, len(_PHASES))
        if 1 <= turn <= len(self.document.timeline):
            self.tabs.setCurrentIndex(phase)
            self.document.move_cursor(turn)

    def _show(self) -> None:
        scenario, turn, phase = self.document.scenario, self.document.turn, self.tabs.currentIndex()
        found, labels = flow(self.document.timeline, turn), self.design.labels()
        self.picture.show_flow(found, labels, phase)
        self.sentence.setText(_in_words(found, phase))
        streams = {INBOUND: found.inbound, OUTBOUND: found.outbound, DISSIPATION: []}[phase]
        self.sliders.show_streams(streams, found.room if phase == INBOUND else found.pool_inbound, labels)
        ordered = any(one.do in ROUTING_ORDERS and due_between(one, turn, turn) for one in scenario.orders)
        listed = scenario.pull_order is not None or scenario.push_order is not None
        played = turn <= scenario.committed
        ways = (("as played at the table", played), ("by your orders", ordered), ("by the scenario's lists", listed))
        how = next((text for text, holds in ways if holds), "automatically")
        self._turn.setText(f"Turn {turn:,}, routed {how}")
        self.automatic_button.setEnabled(ordered and not played)
        self.sliders.setEnabled(not played)

    def _edit(self, text: str, change: Callable[[Scenario], Scenario], gesture: Hashable = None) -> None:
        self.document.edit_scenario(f"{text} on turn {self.document.turn}", change, gesture=gesture)
        self._show()

    def _route(self, amounts: dict[str, float], gesture: Hashable) -> None:
        turn = self.document.turn
        if self.tabs.currentIndex() == INBOUND:
            self._edit("Pull heat", lambda scenario: replay.with_pulls(scenario, turn, amounts), gesture)
        else:
            pulls = {one.part: float(one.moved) for one in flow(self.document.timeline, turn).inbound}
            self._edit("Push heat", lambda scenario: replay.with_routing(scenario, turn, pulls, amounts), gesture)

    def _say_capped(self) -> None:
        inbound = self.tabs.currentIndex() == INBOUND
        self.session.tell(f"The pool has no more {'room' if inbound else 'heat'}. Lower another slider first.")

    def _automatic(self) -> None:
        turn = self.document.turn
        self._edit("Route automatically", lambda scenario: replay.without_routing(scenario, turn, turn))

    def _lists(self) -> None:
        """Those in force on this turn, or new ones that start from the order in which the heat moves now."""
        for index, order in reversed(list(enumerate(self.document.scenario.orders))):
            if (order.pull_order or order.push_order) and due_between(order, self.document.turn, self.document.turn):
                self.orders.edit(index)
                return
        found = flow(self.document.timeline, self.document.turn)
        pulls, pushes = (
            [one.part for one in sorted(side, key=lambda one: -one.moved)] for side in (found.inbound, found.outbound)
        )
        pulls += [part for part, one in self.design.types().items() if (one.heat or one.burst) and part not in pulls]
        pulls = [part for part in pulls if part not in pushes]
        turn = self.orders.first_open_turn(self.document.turn)
        self.orders.add(Order.of(turn=turn, until="end", do="route", pull_order=pulls, push_order=pushes))
