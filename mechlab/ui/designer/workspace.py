"""The Design workspace: catalog, mech and plots, and the selection with its checks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from mechlab.analysis.checks import Check
from mechlab.ui.designer.catalog import CatalogPanel
from mechlab.ui.designer.checks import ChecksPanel
from mechlab.ui.designer.commands import DesignCommands
from mechlab.ui.designer.crew import CrewPanel
from mechlab.ui.designer.editor import MechEditor
from mechlab.ui.designer.forecast import Forecast
from mechlab.ui.designer.inspector import Inspector
from mechlab.ui.designer.loadouts import LoadoutsPanel
from mechlab.ui.designer.particulars import ParticularsPanel
from mechlab.ui.document import Change
from mechlab.ui.plots.stack import ChartStack
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import column, scrolling, splitter, tabbed
from mechlab.ui.widgets.pages import Later


class DesignWorkspace(Panel):
    watches = Change.DESIGN | Change.SELECTION

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.commands = commands = DesignCommands(self, session)
        self.forecast = Forecast(session, self)
        self.catalog, self.editor = CatalogPanel(session, commands), MechEditor(session, commands)
        self.plots = ChartStack(session, self._charts())
        self.inspector, self.loadouts = (
            Inspector(session, commands),
            Later(lambda: LoadoutsPanel(session, self.forecast)),
        )
        self.crew, self.particulars = (
            Later(lambda: CrewPanel(session)),
            Later(lambda: ParticularsPanel(session, commands)),
        )
        self.checks = ChecksPanel(session, self.forecast)
        self.checks.setMinimumHeight(65)
        self.tabs = tabbed(
            {
                "Selecti&on": self.inspector,
                "Loado&uts": self.loadouts,
                "&Crew": self.crew,
                "Mech && car&go": self.particulars,
            }
        )
        diagram = scrolling(self.editor)
        self.editor.revealed.connect(lambda x, y: diagram.ensureVisible(x, y, 20, 20))
        self.editor.opened.connect(self._edit_selection)
        self.checks.culprit_wanted.connect(self._go_to)
        self.checks.kind_wanted.connect(self.catalog.browse)
        self._shown_document = self.document
        centre = splitter("design centre", [(diagram, 410), (self.plots, 195)], grows=0, upright=True)
        centre.setStretchFactor(1, 1)
        right = splitter("design right", [(self.tabs, 360), (self.checks, 265)], grows=1, upright=True)
        self.setLayout(
            column(splitter("design", [(self.catalog, 290), (centre, 730), (right, 335)], grows=1), margin=2)
        )

    def _charts(self) -> list[str]:
        return ["stress", "core" if self.document.timeline.core_ids else "pool"]

    def refresh(self, change: Change) -> None:
        if self.document is not self._shown_document and not self.design.parts:
            self.tabs.setCurrentWidget(self.inspector)
            self.catalog.browse(None)
        self._shown_document = self.document
        picked = change == Change.SELECTION and self.document.selection.sector
        if Change.DESIGN in change:
            self.plots.show_charts(self._charts())
        elif picked and self.tabs.currentWidget() is not self.loadouts:
            self.tabs.setCurrentWidget(self.inspector)

    def _edit_selection(self) -> None:
        self.tabs.setCurrentWidget(self.inspector)
        self.inspector.start_editing()

    def _go_to(self, check: Check) -> None:
        if check.loadout and check.loadout in self.design.loadouts:
            self.document.choose_loadout(check.loadout)
        if check.part or check.sector:
            self.document.select([check.part] if check.part else [], check.sector)
            self.tabs.setCurrentWidget(self.inspector)
        elif check.wants:
            self.catalog.browse(check.wants)
        else:
            self.tabs.setCurrentWidget(self.particulars if check.rule <= "B3" else self.loadouts)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape leads from every panel back to the diagram."""
        if event.key() == Qt.Key.Key_Escape:
            self.editor.setFocus()
        else:
            super().keyPressEvent(event)
