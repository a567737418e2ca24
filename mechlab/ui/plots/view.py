"""Draws any `Chart`."""

from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QToolTip

from mechlab.engine.arrays import Array
from mechlab.engine.wording import number
from mechlab.ui import theme
from mechlab.ui.plots import decoration
from mechlab.ui.plots.chart import Chart, Fan, Series
from mechlab.ui.widgets.text import tip

AXIS_WIDTH = 56
RIGHT_MARGIN = 14
_SMOOTH_POINTS = 200  # Beyond this, wide antialiased pens are slow.
_MOST_POINTS = 500
_MOST_LINES = 8
_CORNER = 5  # An x label of up to this many letters stands in the corner, which saves a line.


def _short(value: float) -> str:
    if abs(value) < 1e5:
        return number(value, 4)
    if abs(value) < 1e6:
        return f"{number(value / 1e3)}k"
    return f"{number(value / 1e6, 2)}M" if abs(value) < 1e9 else f"{value:.3g}"


class _Axis(pg.AxisItem):  # type: ignore[misc]
    whole = False

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        least = (high - low) * (19 if self.orientation == "left" else 55) / max(size, 1)
        decade = 10.0 ** np.floor(np.log10(max(least, 1e-9)))
        step = next(decade * factor for factor in (1, 2, 5, 10, 20) if decade * factor >= least)
        return [(max(step, 1) if self.whole else step, 0)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [_short(value) for value in values]


class ChartView(pg.GraphicsView):  # type: ignore[misc]
    """With a `gutter`, the title and legend stand in that many pixels on the left; otherwise along the top."""

    pointed = Signal(float, float)  # pressed or dragged, in the chart's units
    clicked = Signal(float, float)  # pressed and let go without a drag
    stepped = Signal(int)  # the left or right arrow key
    legend_clicked = Signal(str)
    zoomed = Signal(float, float)  # about which x, and by what factor

    def __init__(self, gutter: int = 0) -> None:
        axes = {side: _Axis(side, maxTickLength=4) for side in ("left", "bottom")}
        super().__init__()
        # A `PlotItem` would build a hidden menu of some sixty widgets for each chart.
        self._box, self._grid = pg.ViewBox(enableMenu=False), pg.GraphicsLayout()
        self._grid.setSpacing(0)
        for item, cell in ((axes["left"], (0, 0)), (self._box, (0, 1)), (axes["bottom"], (1, 1))):
            self._grid.addItem(item, *cell)
        for axis in axes.values():
            axis.linkToView(self._box)
        self.setCentralItem(self._grid)
        self.chart: Chart | None = None
        self._gutter, self._axes = gutter, axes
        self._curves: list[Any] = []
        self._cursor: float | None = None
        self._x_range: tuple[float, float] | None = None
        self._pressed_at: QPointF | None = None
        self._legend = decoration.Legend([], 0)
        self._styled: object = None
        self._box.disableAutoRange()
        self._x_axis = True
        axes["left"].setWidth(AXIS_WIDTH)  # Equal widths line linked plots up.
        axes["bottom"].setStyle(hideOverlappingLabels=RIGHT_MARGIN)  # The last label may reach into the margin.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)  # The scene would ask for a second paint.
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # Bands, levels and fans are background, and they change.
        self.setMinimumSize(120, 60)

    def show_chart(self, chart: Chart, x_range: tuple[float, float] | None = None) -> None:
        """`x_range` shows only part of the chart's."""
        self.chart, self._x_range = chart, x_range or chart.x_range
        self.setAccessibleName(chart.title)
        self._style(chart)
        self._place_legend()
        if self._box.viewRange() != [list(self._x_range), list(chart.y_range)]:
            self._box.setRange(xRange=self._x_range, yRange=chart.y_range, padding=0)
        lines = [series for series in chart.series if series.line != "points"]
        while len(self._curves) < len(lines):
            self._curves.append(pg.PlotCurveItem())
            self._box.addItem(self._curves[-1], ignoreBounds=True)
        for curve, series in zip(self._curves, reversed(lines), strict=False):
            x, y = _thinned(series, *self._x_range)
            smooth = len(x) <= _SMOOTH_POINTS and len(lines) <= 3 * _MOST_LINES
            width = (2.2 if series.bold else 1.5) if smooth else 1
            curve.setData(x, y, pen=decoration.pen(series.colour, series.line, width), antialias=smooth)
        for index, curve in enumerate(self._curves):
            curve.setVisible(index < len(lines))
        self.viewport().update()

    def show_x_axis(self, shown: bool) -> None:
        """Takes effect with the next chart."""
        self._x_axis, self._styled = shown, None
        self._axes["bottom"].setVisible(shown)

    def show_cursor(self, x: float | None) -> None:
        if x != self._cursor:
            self._cursor = x
            self.viewport().update()

    def _style(self, chart: Chart) -> None:
        colours = theme.current()
        style = (colours, chart.x_label, chart.y_label, chart.whole_x)
        if style != self._styled:
            self._styled = style
            self.setBackground(colours.panel)
            self._axes["bottom"].whole = chart.whole_x
            for side, text in (("left", chart.y_label), ("bottom", chart.x_label)):
                axis = self._axes[side]
                axis.enableAutoSIPrefix(False)
                axis.setStyle(tickFont=theme.font(0.85))
                axis.setPen(colours.line)
                axis.setTextPen(colours.muted)
                axis.label.setFont(theme.font(0.85))
                axis.setLabel(tip(text) if side == "left" or len(text) > _CORNER else None)
            lines = self._x_axis * (1 + (len(chart.x_label) > _CORNER))
            self._axes["bottom"].setHeight(lines * (self.fontMetrics().height() + 4))

    def _place_legend(self) -> None:
        if self.chart:
            self._legend = decoration.lay_out_legend(self.chart, self.width(), self.height(), self._gutter)
            self._grid.layout.setContentsMargins(self._gutter, self._legend.top, RIGHT_MARGIN, 0 if self._x_axis else 5)
            self._grid.layout.activate()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if "chart" in vars(self):  # pyqtgraph resizes before the constructor has run.
            self._place_legend()

    def frame(self) -> decoration.Frame:
        assert self.chart
        assert self._x_range
        box = self._box
        return decoration.Frame(box.mapRectToScene(box.rect()), self._x_range, self.chart.y_range)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, QColor(theme.current().panel))
        if self.chart:
            decoration.draw_beneath(painter, self.frame(), self.chart)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.chart:
            decoration.draw_above(painter, self.frame(), self.chart, self._cursor)
            decoration.draw_legend(painter, self._legend)
            if self._x_axis and len(self.chart.x_label) <= _CORNER:
                decoration.draw_corner(painter, self.frame(), self.chart.x_label)

    def readout(self, x: float) -> str:
        """The hover read-out."""
        chart = self.chart
        assert chart
        everything: list[Series | Fan] = [*chart.series, *chart.fans]
        drawn = [one for one in everything if one.name and len(one.x)]
        if chart.whole_x:
            x = round(x)
        elif drawn:
            x = min((float(one.x[np.abs(one.x - x).argmin()]) for one in drawn), key=lambda near: abs(near - x))
        rows = []
        for one in drawn if chart.readout is None else ():
            at = np.abs(one.x - x).argmin()
            if abs(one.x[at] - x) < (0.5 if chart.whole_x else 1e-9):
                values = (one.y,) if isinstance(one, Series) else (one.low, one.high)
                rows.append((one.name, " to ".join(number(value[at]) for value in values)))
        span = (find(chart.marks, x, key=lambda mark: mark.x) for find in (bisect_left, bisect_right))
        marks = [mark.text for mark in chart.marks[slice(*span)]]
        marks = (
            marks
            if len(marks) <= _MOST_LINES
            else [*marks[: _MOST_LINES - 1], f"and {len(marks) - _MOST_LINES + 1} more"]
        )
        return tip(f"{chart.x_label} {number(x, 3)}", *marks, table=(chart.readout(x) if chart.readout else rows)[:20])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.chart or event.button() != Qt.MouseButton.LeftButton:
            return
        if entry := next((entry for entry in self._legend.entries if entry.box.contains(event.position())), None):
            self.legend_clicked.emit(entry.name)
        elif event.position().x() >= self._gutter:
            self._pressed_at = event.position()
            self.pointed.emit(*self.frame().value(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.chart:
            return
        frame = self.frame()
        if self._pressed_at is not None:
            self.pointed.emit(*frame.value(event.position()))
        elif frame.box.contains(event.position()):
            QToolTip.showText(event.globalPosition().toPoint(), self.readout(frame.value(event.position())[0]), self)
        else:
            QToolTip.hideText()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed_at = self._pressed_at, None
        if pressed is not None and (event.position() - pressed).manhattanLength() < 4:
            self.clicked.emit(*self.frame().value(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.chart:
            self.zoomed.emit(self.frame().value(event.position())[0], 0.8 ** (event.angleDelta().y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            event.ignore()


def _thinned(series: Series, low: float, high: float) -> tuple[Array, Array]:
    """The points in view; if there are too many to tell apart, the lowest and highest of each stretch."""
    x, y = series.x, series.y
    if len(x) > _SMOOTH_POINTS:
        first, last = np.searchsorted(x, (low, high))
        x, y = x[max(first - 1, 0) : last + 1], y[max(first - 1, 0) : last + 1]
    if len(x) > _MOST_POINTS:
        starts = np.linspace(0, len(x), _MOST_POINTS // 2, endpoint=False).astype(int)
        x, y = (
            x[starts].repeat(2),
            np.column_stack((np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts))).ravel(),
        )
    return np.asarray(x, float), np.asarray(y, float)
