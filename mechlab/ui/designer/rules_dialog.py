"""The form for house rules."""

from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QWidget

from mechlab.engine.wording import number
from mechlab.model.rules import HouseRules, origin
from mechlab.ui.designer.record_fields import RecordFields
from mechlab.ui.dialogs import FormDialog
from mechlab.ui.widgets.layouts import button, scrolling
from mechlab.ui.widgets.text import heading, label


class RulesDialog(FormDialog):
    def __init__(self, parent: QWidget, rules: HouseRules) -> None:
        super().__init__(parent, "House rules")
        self.rules, self.fields = rules, RecordFields(rules)
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        for column, text in enumerate(("House rule", "Value", "Default", "Comes from", "Meaning")):
            grid.addWidget(heading(text), 0, column)
        for line, (name, field) in enumerate(HouseRules.model_fields.items(), 1):
            rule, source = origin(name)
            default = (
                {True: "on", False: "off"}[field.default] if field.annotation is bool else number(field.default, 3)
            )
            widget = self.fields.make(name)
            widget.setAccessibleName(field.title or name)
            cells = (
                label(field.title or name),
                widget,
                label(default, "muted"),
                label(f"{source}, {rule}", "warning" if source == "MechLab ruling" else "muted"),
                label(field.description or "", "muted"),
            )
            for column, cell in enumerate(cells):
                grid.addWidget(cell, line, column)
        grid.setRowStretch(grid.rowCount(), 1)
        self.defaults_button = button("Restore defaults", self._restore)
        self.buttons.addButton(self.defaults_button, QDialogButtonBox.ButtonRole.ResetRole)
        self.lay_out(scrolling(grid), label("House rules are saved with the design.", "muted"))
        self.fit_around(grid)

    def _restore(self) -> None:
        for name, field in HouseRules.model_fields.items():
            self.fields.set(name, field.default)

    def confirm(self) -> None:
        self.rules = self.rules.replace(**self.fields.changes)
