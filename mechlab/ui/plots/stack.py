"""Charts of the current timeline that share one cursor and one range of turns."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal

from mechlab.analysis.causes.cause import Focus
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.plots import timeline_charts as charts
from mechlab.ui.plots.chart import Chart
from mechlab.ui.plots.view import AXIS_WIDTH, RIGHT_MARGIN, ChartView
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import column, row

_FEWEST_TURNS = 5


class ChartStack(Panel):
    """One above another with a `gutter`, else side by side. The wheel zooms, and a click asks why."""

    watches = Change.TIMELINE | Change.CURSOR | Change.SELECTION | Change.OVERLAYS
    range_changed = Signal()

    def __init__(self, session: Session, names: Sequence[str], gutter: int = 0) -> None:
        super().__init__(session)
        self.overlays: Callable[[], charts.Overlays] = tuple
        self.views: dict[str, ChartView] = {}
        self._made: dict[str, ChartView] = {}
        self.whole = self.shown = (0.5, 1.5)
        self._zoom: tuple[float, float] | None = None
        self._sector: str | None = None
        self._gutter = gutter
        self._box = column(spacing=1) if gutter else row(spacing=4)
        self.setLayout(self._box)
        self.show_charts(names)

    def show_charts(self, names: Sequence[str]) -> None:
        """Any of "core", "stress", "pool", "signature", "speed" and "damage"."""
        if list(names) == list(self.views):
            return
        for view in self.views.values():
            self._box.removeWidget(view)
            view.hide()
        self.views = {name: self._made.get(name) or self._make(name) for name in names}
        for name, view in self.views.items():
            has_axis = not self._gutter or name == names[-1]
            view.show_x_axis(has_axis)
            self._box.addWidget(view, 12 if has_axis and self._gutter else 10)
            view.show()
        if self.isVisible():
            self.refresh(Change.TIMELINE)

    def _make(self, name: str) -> ChartView:
        view = self._made[name] = ChartView(self._gutter)
        view.pointed.connect(lambda x, _: self.document.move_cursor(round(x)))
        view.stepped.connect(lambda step: self.document.move_cursor(self.document.turn + step))
        view.clicked.connect(partial(self._explain, name))
        view.zoomed.connect(self.zoom)
        if name == "stress":
            view.legend_clicked.connect(lambda sector: self.document.select(sector=sector))
        return view

    def refresh(self, change: Change) -> None:
        document = self.document
        if change & ~(Change.CURSOR | Change.SELECTION):
            overlays = self.overlays()
            self.whole = charts.turn_range(document.timeline, overlays)
            self._settle_range()
            for name, view in self.views.items():
                view.show_chart(self._chart(name, overlays), self.shown)
        elif self._sector != document.selection.sector and "stress" in self.views:
            self.views["stress"].show_chart(self._chart("stress", self.overlays()), self.shown)
        self._sector = document.selection.sector
        if change == Change.CURSOR and document.complete and not self.shown[0] <= document.turn <= self.shown[1]:
            self.scroll_to(document.turn - (self.shown[1] - self.shown[0]) / 2)
        for view in self.views.values():
            view.show_cursor(document.turn)

    def x_span(self) -> tuple[float, float]:
        """Where the turns shown begin and end, in pixels, in a stack with a gutter."""
        return self._gutter + AXIS_WIDTH, self.width() - RIGHT_MARGIN

    def _chart(self, name: str, overlays: charts.Overlays) -> Chart:
        if outdated := self.document.outdated:
            overlays = [*overlays, ("Before the edit", outdated)]
        arguments = (self.document.timeline, theme.current(), overlays)
        if name == "stress":
            return charts.stress_chart(*arguments, self.document.selection.sector)
        makers = {
            "core": charts.core_chart,
            "pool": charts.pool_chart,
            "signature": charts.signature_chart,
            "speed": charts.speed_chart,
            "damage": charts.damage_chart,
        }
        return makers[name](*arguments)

    def _settle_range(self) -> None:
        (first, last), before = self.whole, self.shown
        low, high = self._zoom or self.whole
        width = min(high - low, last - first)
        low = min(max(low, first), last - width)
        self.shown = (low, low + width)
        self._zoom = None if self.shown == self.whole else self.shown
        if self.shown != before or self._zoom:
            self.range_changed.emit()

    def _show_range(self, low: float, high: float) -> None:
        self._zoom = (low, high)
        self._settle_range()
        for view in self.views.values():
            if view.chart:
                view.show_chart(view.chart, self.shown)

    def zoom(self, about: float, factor: float) -> None:
        low, high = self.shown
        factor = max(factor, min(_FEWEST_TURNS / (high - low), 1))
        self._show_range(about - (about - low) * factor, about + (high - about) * factor)

    def scroll_to(self, low: float) -> None:
        self._show_range(low, low + self.shown[1] - self.shown[0])

    def _explain(self, name: str, x: float, y: float) -> None:
        self.document.move_cursor(round(x))
        timeline, turn = self.document.timeline, self.document.turn
        names, values = {
            "core": (timeline.core_ids, timeline.kelvin),
            "stress": (timeline.sector_names, timeline.peak_stress),
        }.get(name, ([], timeline.pool))
        nearest = (
            Focus("core" if name == "core" else "sector", names[abs(values[turn - 1] - y).argmin()])
            if names
            else Focus()
        )
        self.document.explain(nearest, turn)
