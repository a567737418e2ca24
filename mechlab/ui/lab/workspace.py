"""The Lab: four tools, one at a time."""

from PySide6.QtWidgets import QWidget

from mechlab.ui.session import Session
from mechlab.ui.widgets.layouts import column
from mechlab.ui.widgets.pages import LazyPages

_TOOLS = {
    "Planner": "mechlab.ui.lab.planner:PlannerTool",
    "Cooling optimiser": "mechlab.ui.lab.optimiser:OptimiserTool",
    "Risk": "mechlab.ui.lab.risk:RiskTool",
    "Sweep": "mechlab.ui.lab.sweep:SweepTool",
}


class LabWorkspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.tools = LazyPages(session, _TOOLS)
        self.setLayout(column(self.tools.tabs, (self.tools, 1), spacing=0))
        self.tools.open("Planner")
