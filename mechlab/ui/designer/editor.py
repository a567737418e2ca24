"""Editing the diagram with the mouse and the keyboard."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QApplication

from mechlab.model import chassis
from mechlab.ui import theme
from mechlab.ui.designer.cards import PartCards
from mechlab.ui.designer.commands import DesignCommands
from mechlab.ui.document import Change
from mechlab.ui.session import Session
from mechlab.ui.widgets.layouts import pop_up

PART_TYPE_MIME = "application/x-mechlab-part-type"
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_AMOUNT_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


class _Drag(NamedTuple):
    what: Literal["parts", "sector", "link"]
    sector: str
    start: QPointF


class MechEditor(PartCards):
    revealed = Signal(int, int)  # a point that should be scrolled into view
    opened = Signal()  # Enter or a double click asks to change the selection

    def __init__(self, session: Session, commands: DesignCommands) -> None:
        super().__init__(session)
        self.commands = commands
        self._drag: _Drag | None = None
        self._over: QPointF | None = None  # where something is being dragged
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(True)

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        if Change.DESIGN in change:
            self._drag = self._over = None
        if change == Change.SELECTION and self._drag is None and (box := self._selected_box()):
            self.revealed.emit(int(box.center().x()), int(box.center().y()))

    def _selected_box(self) -> QRectF | None:
        parts, sector = self.document.selection
        if sector is None:
            return None
        card = self.cards[sector]
        if not parts:
            return self.head_box(card)
        return self.part_box(card, card.parts.index(self.document.timeline.rig.part_row[parts[-1]]))

    def paint_overlay(self, painter: QPainter) -> None:
        super().paint_overlay(painter)
        painter.setPen(QPen(QColor(theme.current().sky), 2, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self._over is not None:
            if self._drag and self._drag.what == "sector":
                painter.drawRoundedRect(
                    self.cards[self._drag.sector].box.translated(self._over - self._drag.start), 4, 4
                )
            elif card := self.card_at(self._over):
                painter.drawRoundedRect(card.box, 4, 4)
            if self._drag and self._drag.what != "sector":
                painter.drawLine(QLineF(self._drag.start, self._over))
        elif self.hasFocus():
            painter.setPen(QPen(QColor(theme.current().sky), 1, Qt.PenStyle.DotLine))
            painter.drawRect(self._selected_box() or QRectF(self.rect()).adjusted(1, 1, -1, -1))

    def _in_reading_order(self) -> list[tuple[str, str | None]]:
        """Each sector and then its parts, as (sector, part id or None)."""
        cards = sorted(self.cards.values(), key=lambda card: (card.box.top(), card.box.left()))
        parts = self.design.parts
        return [(card.sector.name, part) for card in cards for part in (None, *(parts[row].id for row in card.parts))]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, selected = event.position(), self.document.selection.parts
        card, part = self.card_at(point), self.part_at(point)
        if card and event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._drag = _Drag(
                "parts" if part else "link" if self.link_handle(card).contains(point) else "sector",
                card.sector.name,
                point,
            )
        if part is None:
            self.document.select(sector=card.sector.name if card else None)
        elif event.modifiers() & _CONTROL:
            self.document.select(
                [other for other in selected if other != part] if part in selected else [*selected, part]
            )
        elif event.modifiers() & _SHIFT and selected:
            parts = [other for _, other in self._in_reading_order() if other]
            first, last = sorted((parts.index(selected[0]), parts.index(part)))
            self.document.select(parts[first : last + 1])
        elif part not in selected:
            self.document.select([part])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and (event.position() - self._drag.start).manhattanLength() >= QApplication.startDragDistance():
            self._over = event.position()
            self.revealed.emit(int(self._over.x()), int(self._over.y()))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, dragged, target = self._drag, self._over is not None, self.card_at(event.position())
        self._drag = self._over = None
        self.update()
        if drag and not dragged and (part := self.part_at(event.position())):
            if self.document.selection.parts != (part,):
                self.document.select([part])
        elif drag and dragged and drag.what == "sector":
            self.commands.move_sector(drag.sector, self._cell_at(event.position()))
        elif drag and dragged and target and drag.what == "parts":
            self.commands.move_parts(target.sector.name)
        elif drag and dragged and target and target.sector.name != drag.sector:
            self.commands.toggle_link(drag.sector, target.sector.name)

    def _cell_at(self, point: QPointF) -> chassis.Cell:
        """Past an edge of the diagram, a new column or row."""

        def along(starts: dict[int, float], value: float, end: int) -> int:
            if value > end - self.margin:
                return max(starts) + 1
            return max((index for index, start in starts.items() if start <= value), default=min(starts) - 1)

        return along(self.columns, point.x(), self.width()), along(self.rows, point.y(), self.height())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.part_at(event.position()):
            self.opened.emit()
        elif self.card_at(event.position()):
            self.commands.rename()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        box = self._selected_box() if event.reason() == QContextMenuEvent.Reason.Keyboard else None
        pop_up(self.commands.menu(), self.mapToGlobal(box.center().toPoint()) if box else event.globalPos())

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(PART_TYPE_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._over = event.position()
        self.revealed.emit(int(self._over.x()), int(self._over.y()))
        self.update()

    def dragLeaveEvent(self, event: object) -> None:
        self._over = None
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(event)
        name, card = bytes(event.mimeData().data(PART_TYPE_MIME).data()).decode(), self.card_at(event.position())
        if part_type := self.session.part_types().get(name):
            self.commands.fit(part_type, card.sector.name if card else None)
            self.setFocus()
            event.acceptProposedAction()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _ARROWS and event.modifiers() & _CONTROL:
            self._move(_ARROWS[key])
        elif key in _ARROWS and self.cards:
            self._step(_ARROWS[key], extend=bool(event.modifiers() & _SHIFT))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif key in _AMOUNT_KEYS:
            self.commands.step_amounts(_AMOUNT_KEYS[key])
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.commands.remove()
        elif key == Qt.Key.Key_F2:
            self.commands.rename()
        elif key == Qt.Key.Key_Escape:
            self._drag = self._over = None
            self.document.select()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.document.select(part.id for part in self.design.parts)
        else:
            super().keyPressEvent(event)

    def _next_sector(self, step: int) -> str:
        names = [name for name, part in self._in_reading_order() if part is None]
        sector = self.document.selection.sector
        return names[(names.index(sector) + step) % len(names) if sector else 0]

    def _step(self, arrow: tuple[int, int], *, extend: bool) -> None:
        """Left and right go from sector to sector; up and down through the parts too."""
        parts, sector = self.document.selection
        if arrow[0] or sector is None:
            self.document.select(sector=self._next_sector(arrow[0]))
            return
        items = [item for item in self._in_reading_order() if item[1] or not (extend and parts)]
        sector, part = items[(items.index((sector, parts[-1] if parts else None)) + arrow[1]) % len(items)]
        kept = [other for other in parts if other != part] if extend else []
        self.document.select([*kept, part] if part else [], sector)

    def _move(self, arrow: tuple[int, int]) -> None:
        parts, sector = self.document.selection
        if parts:
            self.commands.move_parts(self._next_sector(sum(arrow)))
        elif sector:
            column, row = chassis.cells(self.design)[sector]
            self.commands.move_sector(sector, (column + arrow[0], row + arrow[1]))
