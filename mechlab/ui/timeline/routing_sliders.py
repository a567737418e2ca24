"""A slider for each part in one phase of routing. None can go past the part's own cap, or the pool's."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from mechlab.analysis.flow import Stream
from mechlab.engine.wording import number
from mechlab.ui.widgets.fields import NumberField, Slider
from mechlab.ui.widgets.layouts import column
from mechlab.ui.widgets.text import label, tip

_STEPS = 1000
_MOST = 60


class RoutingSliders(QWidget):
    routed = Signal(dict, object)  # every part's heat, and what the changes of one drag have in common
    capped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[QLabel, Slider, NumberField]] = []
        self._streams: Sequence[Stream] = ()
        self._budget = 0.0
        self._drag: object = None
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(1, 1)
        self.setLayout(column(self._grid, None, margin=2))

    def show_streams(self, streams: Sequence[Stream], budget: float, labels: dict[str, str]) -> None:
        """Together they may move at most `budget`. Of very many parts, those that can move most get a slider."""
        if len(streams) > _MOST:
            streams = sorted(streams, key=lambda stream: -stream.most)
        self._streams, self._budget = streams, budget
        while len(self.lines) < min(len(streams), _MOST):
            self._add_line()
        for index, line in enumerate(self.lines):
            for widget in line:
                widget.blockSignals(index >= len(streams))  # Once hidden, it would give up a half-made change.
                widget.setVisible(index < len(streams))
        for (name, slider, field), stream in zip(self.lines, streams, strict=False):
            text, most = labels[stream.part], min(stream.most, budget)
            name.setText(
                name.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 10 * name.fontMetrics().height())
            )
            name.setToolTip(tip(text, f"At most {number(most, 2)}"))
            with QSignalBlocker(slider):
                slider.setValue(round(stream.moved / most * _STEPS) if most > 0 else 0)
            field.show_value(round(stream.moved, 2))
            for widget in (slider, field):
                widget.setAccessibleName(text)
                widget.setEnabled(most > 1e-9)

    def _add_line(self) -> None:
        index, slider, field = len(self.lines), Slider(), NumberField()
        slider.setRange(0, _STEPS)
        slider.setSingleStep(_STEPS // 50)
        slider.setPageStep(_STEPS // 10)
        slider.sliderPressed.connect(self._new_drag)
        slider.valueChanged.connect(partial(self._slid, index))
        field.edited.connect(partial(self._move, index))
        self.lines.append((label(), slider, field))
        for at, widget in enumerate(self.lines[-1]):
            self._grid.addWidget(widget, index, at)

    def _new_drag(self) -> None:
        self._drag = object()

    def _slid(self, index: int, position: int) -> None:
        most = min(self._streams[index].most, self._budget)
        amount = most if position == _STEPS else round(most * position / _STEPS, 2)
        self._move(index, amount, self._drag if self.lines[index][1].isSliderDown() else None)

    def _move(self, index: int, wanted: float, gesture: object = None) -> None:
        amounts = {stream.part: float(stream.moved) for stream in self._streams}
        stream = self._streams[index]
        left = max(self._budget - sum(amounts.values()) + stream.moved, 0)
        amounts[stream.part] = float(min(wanted, stream.most, left))
        self.routed.emit(amounts, gesture)
        if min(wanted, stream.most) > left + 0.01:
            self.capped.emit()
