"""The fields of a standing order's condition."""

from typing import Any

from PySide6.QtWidgets import QWidget

from mechlab.model.design import Design
from mechlab.model.orders import MEASURES, When
from mechlab.ui.orders.fields import named
from mechlab.ui.widgets.fields import Choice, NumberField, Tick
from mechlab.ui.widgets.layouts import column, row

_WHOLE_MECH = {"reactor": "the first core", "sector": "the worst sector", "part": "the whole mech"}
_USUAL = {"stored_percent": 60, "pool_percent": 50, "kelvin": 2000, "stress": 5, "heat": 50}


class ConditionFields(QWidget):
    def __init__(self, design: Design, when: When | None) -> None:
        super().__init__()
        self._design, self._when = design, when
        measures = [(f"while {name}", measure) for measure, (name, _, _) in MEASURES.items()]
        self.measure, self.subject = Choice([("always", None), *measures], when and when.measure), Choice()
        self.measure.setAccessibleName("Condition")
        self.subject.setAccessibleName("Measured on")
        self.uses = {"at_least": Tick("is at least"), "below": Tick("is under")}
        self.bounds = {name: NumberField() for name in self.uses}
        for name, tick in self.uses.items():
            value = getattr(when, name, None)
            tick.setChecked(name == "below" if when is None else value is not None)
            tick.toggled.connect(self._enable)
            self.bounds[name].setAccessibleName(tick.text())
        self._measure_chosen()
        if when:
            self.subject.show_value(when.subject)
            for name, field in self.bounds.items():
                field.show_value(field.value() if getattr(when, name) is None else getattr(when, name))
        self.measure.edited.connect(self._measure_chosen)
        limits = (widget for name in self.uses for widget in (self.uses[name], (self.bounds[name], 1)))
        self.setLayout(column(row(self.measure, self.subject), row(*limits), spacing=4))
        self.setFocusProxy(self.measure)

    def _measure_chosen(self) -> None:
        measure = self.measure.value()
        _, unit, sort = MEASURES.get(measure, ("", "", None))
        options = [(_WHOLE_MECH[sort], None), *named(self._design, sort)] if sort else [("the whole mech", None)]
        self.subject.show_options((f"of {text}", name) for text, name in options)
        for field in self.bounds.values():
            field.setSuffix(unit)
            field.show_value(_USUAL.get(measure, 0))
        self._enable()

    def _enable(self) -> None:
        standing = self.measure.value() is not None
        self.subject.setEnabled(self.subject.count() > 1)
        for name, tick in self.uses.items():
            tick.setEnabled(standing)
            self.bounds[name].setEnabled(standing and tick.value())

    def value(self) -> dict[str, Any] | None:
        if self.measure.value() is None:
            return None
        bounds = {name: field.value() for name, field in self.bounds.items() if self.uses[name].value()}
        kept = (self._when.model_extra if self._when else None) or {}
        return {**kept, "measure": self.measure.value(), "subject": self.subject.value(), **bounds}
