"""The orders grid: lanes by turns, on the plots' axis. Clicks and drags paint it, and the keyboard does the same."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QScrollBar

from mechlab.engine.timeline import Timeline
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.orders.cells import Cells
from mechlab.ui.orders.lanes import Lane, lanes
from mechlab.ui.orders.strokes import Block
from mechlab.ui.plots.stack import ChartStack
from mechlab.ui.plots.view import RIGHT_MARGIN
from mechlab.ui.session import HintedPanel, Session
from mechlab.ui.timeline.grid_commands import BY_FORM, GridCommands
from mechlab.ui.timeline.grid_picture import Geometry, draw_grid
from mechlab.ui.widgets.layouts import pop_up
from mechlab.ui.widgets.text import tip

_MOVES = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}
_MOVES |= {
    Qt.Key.Key_PageUp: (-8, 0),
    Qt.Key.Key_PageDown: (8, 0),
    Qt.Key.Key_Home: (0, -(10**6)),
    Qt.Key.Key_End: (0, 10**6),
}
# The text, the method of `GridCommands`, and the key.
COMMANDS = (
    ("&Paint or Erase", "toggle", "Space"),
    ("&Edit Order…", "open", "Return"),
    ("Cu&t", "cut", "Ctrl+X"),
    ("&Copy", "copy", "Ctrl+C"),
    ("P&aste", "paste", "Ctrl+V"),
    ("&Repeat to the End", "repeat", "Ctrl+R"),
    ("C&lear", "clear", "Del"),
)


class Spot(NamedTuple):
    lane: int
    turn: int


class _Stroke(NamedTuple):
    before: Timeline
    erasing: bool
    gesture: object


class OrdersGrid(HintedPanel):
    watches = Change.TIMELINE | Change.CURSOR
    selection_changed = Signal()

    def __init__(self, session: Session, plots: ChartStack, commands: GridCommands) -> None:
        super().__init__(session)
        self.plots, self.commands = plots, commands
        self.lanes: list[Lane] = lanes(self.design, self.document.scenario)
        self.cells = Cells(self.document.timeline)
        self.anchor = self.current = Spot(0, 1)
        self.bar = QScrollBar(self)
        self.bar.valueChanged.connect(self.update)
        self._picture: tuple[object, QPixmap] | None = None
        self._stroke: _Stroke | None = None
        self._dragging: str | None = None
        plots.range_changed.connect(self.update)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Orders grid")
        self.setMinimumHeight(70)

    @property
    def geometry_now(self) -> Geometry:
        line = self.fontMetrics().height() + 3
        return Geometry(*self.plots.x_span(), self.plots.shown, line, self.bar.value(), self.height())

    @property
    def block(self) -> Block:
        """The selection."""
        (top, bottom), (first, last) = (sorted(pair) for pair in zip(self.anchor, self.current, strict=True))
        return Block(self.lanes[top : bottom + 1], first, last)

    def refresh(self, change: Change) -> None:
        if change != Change.CURSOR:
            self.lanes, self.cells = lanes(self.design, self.document.scenario), Cells(self.document.timeline)
            self._fit_bar()
            self.anchor, self.current = self._within(*self.anchor), self._within(*self.current)
            self.selection_changed.emit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()

    def _fit_bar(self) -> None:
        line = self.fontMetrics().height() + 3
        self.bar.setGeometry(self.width() - RIGHT_MARGIN + 1, line, RIGHT_MARGIN - 1, self.height() - line)
        self.bar.setRange(0, max((len(self.lanes) + 1) * line - self.height(), 0))
        self.bar.setSingleStep(line)
        self.bar.setPageStep(self.height() - line)

    def paintEvent(self, event: QPaintEvent) -> None:
        geometry, colours = self.geometry_now, theme.current()
        key = (geometry, self.cells, self.size(), self.devicePixelRatio())
        if self._picture is None or self._picture[0] != key:
            picture = QPixmap(self.size() * self.devicePixelRatio())
            picture.setDevicePixelRatio(self.devicePixelRatio())
            picture.fill(QColor(colours.panel))
            with QPainter(picture) as painter:
                draw_grid(painter, geometry, self.lanes, self.cells)
            self._picture = key, picture
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture[1])
            painter.setClipRect(geometry.cells)
            x, block = geometry.x(self.document.turn), self.block
            width = max(geometry.cell, 1)
            painter.fillRect(
                QRectF(x - width / 2, 0, width, self.height()), theme.faded(colours.text, 0.12 if width > 3 else 1)
            )
            painter.setPen(QPen(QColor(colours.sky), 2 if self.hasFocus() else 1))
            painter.drawRect(
                geometry.box(min(self.anchor.lane, self.current.lane), block.first, block.last, len(block.lanes))
            )

    def _within(self, lane: int, turn: int) -> Spot:
        return Spot(min(max(lane, 0), len(self.lanes) - 1), min(max(turn, 1), self.document.scenario.turns))

    def spot_at(self, point: QPointF) -> Spot:
        geometry = self.geometry_now
        return self._within(geometry.lane_at(point.y()), round(geometry.turn_at(point.x())))

    def _on_a_cell(self, point: QPointF) -> bool:
        geometry, turns = self.geometry_now, self.document.scenario.turns
        return geometry.box(0, 1, turns, len(self.lanes)).intersected(geometry.cells).contains(point)

    def select(self, anchor: Spot, current: Spot) -> None:
        self.anchor, self.current = anchor, current
        self.document.move_cursor(current.turn)
        self.selection_changed.emit()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, spot, geometry = event.position(), self.spot_at(event.position()), self.geometry_now
        self._dragging = self._stroke = None
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if point.y() < geometry.line:
            self._dragging = "turns"
            self.select(Spot(len(self.lanes) - 1, spot.turn), Spot(0, spot.turn))
        elif point.x() < geometry.left:
            self.select(Spot(spot.lane, self.document.scenario.turns), Spot(spot.lane, 1))
        elif self._on_a_cell(point):
            self._dragging = "cells"
            self.select(spot, spot)
            if not event.modifiers() and self.lanes[spot.lane].sort not in BY_FORM:
                filled = bool(self.cells.at(self.lanes[spot.lane], spot.turn))
                self._stroke = _Stroke(self.document.timeline, filled, object())
                self._paint()

    def _paint(self) -> None:
        if stroke := self._stroke:
            self.commands.stroke(stroke.before, self.block, erasing=stroke.erasing, gesture=stroke.gesture)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position())
        if self._dragging == "turns":
            spot = Spot(0, spot.turn)
        elif self._stroke and self.lanes[spot.lane].section != self.lanes[self.anchor.lane].section:
            spot = Spot(self.current.lane, spot.turn)
        if self._dragging and spot != self.current:
            self.select(self.anchor, spot)
            self._paint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.spot_at(event.position()) != self.current:
            self.mousePressEvent(event)
        elif self._on_a_cell(event.position()):
            if stroke := self._stroke:  # The first click was not meant to paint.
                self.document.edit_scenario("", lambda _: stroke.before.scenario, gesture=stroke.gesture)
            self._stroke = None
            self.commands.open(self.block)

    def wheelEvent(self, event: QWheelEvent) -> None:
        steps, geometry = event.angleDelta(), self.geometry_now
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.plots.zoom(geometry.turn_at(event.position().x()), 0.8 ** (steps.y() / 120))
        elif sideways := steps.x() or (steps.y() if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0):
            self.plots.scroll_to(geometry.shown[0] - sideways / 2 / geometry.cell)
        else:
            self.bar.setValue(self.bar.value() - steps.y() * geometry.line // 40)

    def _reveal(self) -> None:
        line = self.geometry_now.line
        self.bar.setValue(
            min(max(self.bar.value(), (self.current.lane + 2) * line - self.height()), self.current.lane * line)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = QKeySequence(event.keyCombination())
        if move := _MOVES.get(Qt.Key(event.key())):
            spot = self._within(self.current.lane + move[0], self.current.turn + move[1])
            self.select(self.anchor if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else spot, spot)
            self._reveal()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.select(self._within(len(self.lanes), self.document.scenario.turns), Spot(0, 1))
        elif method := next((method for _, method, key in COMMANDS if pressed == QKeySequence(key)), None):
            self.run(method)
        else:
            event.ignore()

    def run(self, method: str) -> None:
        by_form = method == "toggle" and all(lane.sort in BY_FORM for lane in self.block.lanes)
        getattr(self.commands, "open" if by_form else method)(self.block)

    def list_commands(self, menu: QMenu) -> None:
        for text, method, key in COMMANDS:
            action = menu.addAction(f"{text}\t{QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)}")
            action.triggered.connect(partial(self.run, method))
            action.setEnabled(method != "paste" or self.commands.clip is not None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        spot, block = self.spot_at(QPointF(event.pos())), self.block
        inside = self.lanes[spot.lane] in block.lanes and block.first <= spot.turn <= block.last
        if event.reason() == QContextMenuEvent.Reason.Mouse and not inside:
            self.select(spot, spot)
        menu = QMenu(self)
        self.list_commands(menu)
        pop_up(menu, event.globalPos())

    def hint(self, point: QPointF) -> str:
        spot = self.spot_at(point)
        lane = self.lanes[spot.lane]
        if self._on_a_cell(point):
            return tip(f"{lane.label}, turn {spot.turn:,}", *self.cells.lines(lane, spot.turn))
        return tip("Drag to select whole turns" if point.y() < self.geometry_now.line else lane.label)
