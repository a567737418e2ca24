"""A sweep of two figures as a heat map."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QKeyEvent, QLinearGradient, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from mechlab.analysis.sweep import RESULTS, Axis, Cell, Sweep
from mechlab.engine.arrays import Array
from mechlab.engine.wording import number
from mechlab.ui import theme
from mechlab.ui.lab.sweep_curve import cell_readout, stretches
from mechlab.ui.plots.decoration import pen
from mechlab.ui.widgets.text import CENTRE, RIGHT, draw, tip

_SMALL = 0.85
_LEAST_MARK = 12  # pixels
_MOST_EDGES = 4_000
_HATCHES = (Qt.BrushStyle.BDiagPattern, Qt.BrushStyle.FDiagPattern)
_MOVES = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


def _scale() -> list[QColor]:
    """From the worst result to the best."""
    colours = theme.current()
    return [
        theme.mix(colours.ember, colours.panel, 0.3),
        QColor(colours.raised),
        theme.mix(colours.sky, colours.panel, 0.5),
    ]


class HeatMap(QWidget):
    moved = Signal(tuple)  # to a cell, by the arrow keys
    clicked = Signal(tuple)  # or Enter on the chosen cell

    found: Sweep

    def __init__(self) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus, accessibleName="Heat map")
        self.setMinimumSize(260, 200)
        self._result = ""
        self._chosen: Cell = (0, 0)

    def show_sweep(self, found: Sweep, result: str, chosen: Cell) -> None:
        self.found, self._result, self._chosen = found, result, chosen
        self.update()

    def cell_box(self, cell: Cell) -> QRectF:
        return QRectF(self._at(cell[0], cell[1] + 1), self._at(cell[0] + 1, cell[1]))

    def _box(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(5.2 * line, 3.4 * line, -line, -2.8 * line)

    def _at(self, across: float, up: float) -> QPointF:
        """The point so many cells from the bottom left."""
        box, (wide, high) = self._box(), (len(axis.values) for axis in self.found.axes)
        return QPointF(box.left() + across * box.width() / wide, box.bottom() - up * box.height() / high)

    def _cell_under(self, point: QPointF) -> Cell | None:
        box = self._box()
        if not self._result or not box.contains(point):
            return None
        first = self.cell_box((0, 0))
        return self._within(
            int((point.x() - box.left()) / first.width()), int((box.bottom() - point.y()) / first.height())
        )

    def _within(self, *cell: int) -> Cell:
        return tuple(min(max(at, 0), len(axis.values) - 1) for at, axis in zip(cell, self.found.axes, strict=True))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().panel))
            if self._result:
                painter.setFont(theme.font(_SMALL))
                painter.drawImage(self._box(), self._image())
                for layer in (self._draw_limits, self._draw_figures, self._draw_axes, self._draw_key, self._draw_marks):
                    layer(painter)

    def _merit(self, values: Array) -> Array:
        """From 0 for the map's worst to 1 for its best."""
        shown = self.found.results[self._result]
        if not np.ptp(shown):
            return np.full(values.shape, 0.5)
        share: Array = (values - shown.min()) / np.ptp(shown)
        return share if RESULTS[self._result].more_is_better else 1 - share

    def _image(self) -> QImage:
        merit = self._merit(self.found.results[self._result]).T[::-1]
        stops = np.array([colour.getRgb() for colour in _scale()])
        pixels = np.stack([np.interp(merit, (0, 0.5, 1), channel) for channel in stops.T], -1).astype(np.uint8)
        return QImage(pixels.tobytes(), merit.shape[1], len(merit), QImage.Format.Format_RGBA8888).copy()

    def _hatched(self) -> Iterator[tuple[str, Array, QBrush]]:
        """Each reason to rule cells out that some cell has, with those cells and its hatching."""
        for (fault, cells), pattern in zip(self.found.faults.items(), _HATCHES, strict=True):
            if cells.any():
                yield fault, cells, QBrush(theme.faded(theme.current().text, 0.35), pattern)

    def _draw_limits(self, painter: QPainter) -> None:
        for _, cells, brush in self._hatched():
            for across, upward in enumerate(cells):
                for low, high in stretches(upward).tolist():
                    painter.fillRect(QRectF(self._at(across, high), self._at(across + 1, low)), brush)
        upright, level = (np.argwhere(np.diff(self.found.unharmed, axis=axis)).tolist() for axis in (0, 1))
        if 0 < len(upright) + len(level) <= _MOST_EDGES:
            painter.setPen(pen(theme.current().good, width=2))
            painter.drawLines(
                [QLineF(self._at(x + 1, y), self._at(x + 1, y + 1)) for x, y in upright]
                + [QLineF(self._at(x, y + 1), self._at(x + 1, y + 1)) for x, y in level]
            )

    def _draw_figures(self, painter: QPainter) -> None:
        shown, size, metrics = self.found.results[self._result], self.cell_box((0, 0)), painter.fontMetrics()
        if size.height() < metrics.height() or size.width() < metrics.horizontalAdvance("00"):
            return
        for decimals in (1, 0):
            texts = {cell: number(value, decimals) for cell, value in np.ndenumerate(shown)}
            if max(map(metrics.horizontalAdvance, texts.values())) + 4 <= size.width():
                for cell, text in texts.items():
                    draw(painter, self.cell_box(cell), text, theme.current().text, CENTRE)
                return

    def _draw_axes(self, painter: QPainter) -> None:
        (across, up), box, muted = self.found.axes, self._box(), theme.current().muted
        line, size = self.fontMetrics().height(), self.cell_box((0, 0))
        for index, text in _ticks(across, 3.2 * line / size.width()):
            room = QRectF(self._at(index + 0.5, 0).x() - 2 * line, box.bottom() + 2, 4 * line, line)
            draw(painter, room, text, muted, CENTRE)
        for index, text in _ticks(up, 1.3 * line / size.height()):
            room = QRectF(1.4 * line, self._at(0, index + 0.5).y() - line / 2, box.left() - 1.7 * line, line)
            draw(painter, room, text, muted, RIGHT)
        draw(
            painter, QRectF(box.left(), box.bottom() + 1.4 * line, box.width(), line), across.knob.title, muted, CENTRE
        )
        painter.save()
        painter.rotate(-90)
        draw(painter, QRectF(-box.bottom(), 0.3 * line, box.height(), line), up.knob.title, muted, CENTRE)
        painter.restore()

    def _draw_key(self, painter: QPainter) -> None:
        colours, measure, shown = theme.current(), RESULTS[self._result], self.found.results[self._result]
        line = self.fontMetrics().height()
        room = QRectF(8, 4, self.width() - 16, line)

        def say(text: str, colour: str = colours.text) -> None:
            draw(painter, room, text, colour)
            room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text) + 0.6 * line)

        def swatch(width: float) -> QRectF:
            room.setLeft(room.left() + width + 0.4 * line)
            return QRectF(room.left() - width - 0.4 * line, room.center().y() - 5, width, 10)

        painter.setFont(theme.font(_SMALL, bold=True))
        say(measure.label.upper(), colours.muted)
        painter.setFont(theme.font(_SMALL))
        say(measure.text(shown.min()))
        if np.ptp(shown):
            bar = swatch(8 * line)
            gradient = QLinearGradient(bar.topLeft(), bar.topRight())
            for stop, colour in enumerate(_scale()[:: 1 if measure.more_is_better else -1]):
                gradient.setColorAt(stop / 2, colour)
            painter.fillRect(bar, gradient)
            say(measure.text(shown.max()))
        room = QRectF(8, 6 + 1.2 * line, self.width() - 16, line)
        self._draw_chosen(painter, swatch(10))
        say("Chosen")
        if self._start() is not None:
            self._draw_start(painter, swatch(10))
            say("Before")
        if self.found.unharmed.any() and not self.found.unharmed.all():
            painter.fillRect(swatch(14).adjusted(0, 4, 0, -4), QColor(colours.good))
            say("Edge of harm")
        for fault, _, brush in self._hatched():
            painter.fillRect(swatch(20), brush)
            say(fault.capitalize())

    def _start(self) -> Cell | None:
        """The cell nearest to the design as it was swept, if that lies on the map."""
        inside = all(axis.values[0] <= axis.knob.now <= axis.values[-1] for axis in self.found.axes)
        return tuple(axis.nearest(axis.knob.now) for axis in self.found.axes) if inside else None

    def _draw_marks(self, painter: QPainter) -> None:
        size = self.cell_box((0, 0))
        wider, taller = (max((_LEAST_MARK - side) / 2, 1) for side in (size.width(), size.height()))
        for cell, mark in ((self._start(), self._draw_start), (self._chosen, self._draw_chosen)):
            if cell:
                mark(painter, self.cell_box(cell).adjusted(-wider, -taller, wider, taller))

    def _draw_start(self, painter: QPainter, box: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(theme.current().text, width=1.5))
        radius = min(box.width() / 2, box.height() / 2, 1.2 * self.fontMetrics().height())
        painter.drawEllipse(box.center(), radius, radius)

    def _draw_chosen(self, painter: QPainter, box: QRectF) -> None:
        painter.setPen(pen(theme.current().text, width=3 if self.hasFocus() else 2))
        painter.drawRect(box)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_under(event.position())
        text = tip("Click to apply", table=cell_readout(self.found, self._result, cell)) if cell else ""
        QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._cell_under(event.position())):
            self.clicked.emit(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self._result and key in _MOVES:
            self.moved.emit(self._within(*(at + by for at, by in zip(self._chosen, _MOVES[key], strict=True))))
        elif self._result and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clicked.emit(self._chosen)
        else:
            event.ignore()


def _ticks(axis: Axis, least_cells_apart: float) -> Iterator[tuple[int, str]]:
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, np.inf) if step >= least_cells_apart)
    for index in range(0, len(axis.values), int(min(every, len(axis.values)))):
        value = axis.values[index]
        yield index, axis.knob.text(value) if axis.knob.is_switch else number(value, 2)
