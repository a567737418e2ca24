"""The fields that set one axis of a sweep."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from mechlab.analysis.sweep import DEFAULT_STEPS, MAX_STEPS, Axis, Knob
from mechlab.ui.widgets.fields import Choice, NumberField
from mechlab.ui.widgets.layouts import column, form, holding, row
from mechlab.ui.widgets.text import heading, label, tip

_SORTS = {"part": "Part", "order": "Order", "rule": "House rule"}


class AxisFields(QWidget):
    """With `nothing`, the axis can be left unused, under that text."""

    def __init__(self, title: str, nothing: str = "") -> None:
        super().__init__()
        self._nothing = [(nothing, None)] if nothing else []
        self._knobs: dict[str, Knob] = {}
        self.figure = Choice()
        self.figure.setAccessibleName(title)
        self.low, self.high = NumberField(), NumberField()
        self.steps = NumberField(DEFAULT_STEPS, low=2, high=MAX_STEPS, whole=True)
        self._now = label(role="muted")
        span = row((self.low, 1), label("to"), (self.high, 1))
        self._range = holding(form(("From", span), ("Steps", row((self.steps, 1), (self._now, 1)))))
        self.setLayout(column(heading(title), self.figure, self._range, spacing=4))
        self.figure.edited.connect(self._suggest_range)

    @property
    def knob(self) -> Knob | None:
        return self._knobs.get(self.figure.value())

    def show_knobs(self, knobs: Sequence[Knob], default: Knob | None, *, afresh: bool) -> None:
        """Keeps the player's figure and range, unless `afresh` or the figure is gone."""
        self._knobs = {knob.key: knob for knob in knobs}
        options = [*self._nothing, *((f"{_SORTS[knob.sort]}: {knob.label}", knob.key) for knob in knobs)]
        key = self.figure.value()
        if afresh or (key is not None and key not in self._knobs):
            self.figure.show_options(options, default and default.key)
            self._suggest_range()
        else:
            self.figure.show_options(options, key)
            self._show_knob()

    def axis(self) -> Axis | None:
        knob = self.knob
        return knob.axis(self.low.value(), self.high.value(), int(self.steps.value())) if knob else None

    def _show_knob(self) -> None:
        self._range.setVisible(self.knob is not None and not self.knob.is_switch)
        self.figure.setToolTip(tip(self.figure.currentText()))
        if knob := self.knob:
            self._now.setText(f"Now {knob.text(knob.now)}")
            for field in (self.low, self.high):
                field.setRange(knob.least, knob.most)
                field.setSingleStep(max(knob.grain, 0.1))

    def _suggest_range(self) -> None:
        self._show_knob()
        if self.knob:
            self.low.show_value(self.knob.suggested[0])
            self.high.show_value(self.knob.suggested[1])
