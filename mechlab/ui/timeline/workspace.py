"""The Timeline workspace: scenarios, plots over orders, and the mech with its causes and events."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QScrollBar

from mechlab.ui.document import Change
from mechlab.ui.event_log import EventLog
from mechlab.ui.mech_view import MechView
from mechlab.ui.orders.menu import list_orders, menu_button
from mechlab.ui.plots.stack import ChartStack
from mechlab.ui.session import Panel, Session
from mechlab.ui.timeline.commands import ScenarioCommands
from mechlab.ui.timeline.comparison import Comparison
from mechlab.ui.timeline.grid_page import GridPage
from mechlab.ui.timeline.order_list import OrderList
from mechlab.ui.timeline.overlays import Overlays
from mechlab.ui.timeline.phases import Phases
from mechlab.ui.timeline.sidebar import Sidebar
from mechlab.ui.timeline.why import Why
from mechlab.ui.widgets.job_bar import JobBar
from mechlab.ui.widgets.layouts import column, holding, row, scrolling, splitter, tabbed
from mechlab.ui.widgets.text import heading

_GUTTER = 140


class TimelineWorkspace(Panel):
    watches = Change(0)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overlays = Overlays(session, self)
        self.commands = ScenarioCommands(self, session)
        orders = self.commands.orders
        self.sidebar = Sidebar(session, self.commands)
        self.plots = ChartStack(session, self._charts(), _GUTTER)
        self.plots.overlays = self.overlays.timelines
        self.sidebar.plots_chosen.connect(lambda: self.plots.show_charts(self._charts()))
        self.pan = QScrollBar(Qt.Orientation.Horizontal)
        self.pan.setAccessibleName("Turns in view")
        self.pan.hide()
        self.pan.valueChanged.connect(lambda first: self.plots.scroll_to(first + 0.5))
        self.plots.range_changed.connect(self._show_range)

        self.grid_page, self.order_list = GridPage(session, self.plots, orders), OrderList(session, orders)
        self.phases, self.comparison = Phases(session, orders), Comparison(session, self.overlays)
        pages = {
            "Orders": self.grid_page,
            "As a list": self.order_list,
            "Phases": self.phases,
            "Compare": self.comparison,
        }
        self.tabs = tabbed(pages)
        self.add_button = menu_button("Add order", self._list_orders)
        self.tabs.setCornerWidget(holding(row(JobBar(self.overlays.job), self.add_button)))
        self.mech, self.why, self.log = MechView(session), Why(session), EventLog(session)

        above = holding(column((self.plots, 1), self.pan, spacing=0))
        centre = splitter("timeline centre", [(above, 340), (self.tabs, 285)], grows=0, upright=True)
        log = holding(column(row(heading("Events"), margin=2), (self.log, 1), spacing=0))
        right = splitter(
            "timeline right", [(scrolling(self.mech), 160), (self.why, 275), (log, 190)], grows=1, upright=True
        )
        self.setLayout(
            column(splitter("timeline", [(self.sidebar, 205), (centre, 835), (right, 315)], grows=1), margin=2)
        )

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.grid_page.grid.setFocus()

    def _charts(self) -> list[str]:
        return ["core", "stress", "pool", *self.sidebar.extra_plots()]

    def _list_orders(self, menu: QMenu) -> None:
        orders = self.commands.orders
        list_orders(menu, self.design, orders.first_open_turn(self.document.turn), orders.add)

    def _show_range(self) -> None:
        (low, high), last = self.plots.shown, self.plots.whole[1]
        self.pan.setVisible(self.plots.shown != self.plots.whole)
        with QSignalBlocker(self.pan):
            self.pan.setRange(0, round(last - 0.5 - (high - low)))
            self.pan.setPageStep(round(high - low))
            self.pan.setValue(round(low - 0.5))
