"""A scenario's name and notes, its start and its priority lists."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from mechlab.model import edits
from mechlab.model.design import Design, Scenario
from mechlab.ui.dialogs import FormDialog
from mechlab.ui.orders.routing_lists import RoutingLists
from mechlab.ui.timeline.start_editor import StartEditor
from mechlab.ui.widgets.fields import NumberField, TextField
from mechlab.ui.widgets.layouts import column, form, holding, tabbed
from mechlab.ui.widgets.text import tip


class ScenarioDialog(FormDialog):
    """Afterwards, `design` holds the scenario as the player left it, under the name `name`."""

    def __init__(self, parent: QWidget, design: Design, scenario: Scenario) -> None:
        super().__init__(parent, "Scenario Settings")
        self.design, self._scenario = design, scenario
        self.name, self.seed = TextField(scenario.name), NumberField(scenario.seed, whole=True)
        self.name.selectAll()
        self.seed.setToolTip(tip("Decides how the orders that are left to chance fall in this timeline"))
        self.notes = QPlainTextEdit(scenario.notes, tabChangesFocus=True)
        self.notes.setMaximumHeight(4 * self.fontMetrics().height() + 10)
        self.start, self.lists = StartEditor(design, scenario.start), RoutingLists(design, scenario)
        pages = tabbed({"Start": self.start, "Priority lists": holding(column(self.lists, margin=4))})
        self.lay_out(form(("&Name", self.name), ("N&otes", self.notes), ("&Dice seed", self.seed)), pages)
        self.resize(600, 520)

    def confirm(self) -> None:
        notes = self.notes.toPlainText() if self.notes.document().isModified() else self._scenario.notes
        scenario = self._scenario.replace(
            notes=notes, seed=self.seed.value(), start=self.start.value(), **self.lists.values()
        )
        design = edits.with_scenario(self.design, scenario)
        self.design = edits.rename(design, "scenario", scenario.name, self.name.text())
