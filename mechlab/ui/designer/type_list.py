"""The catalog's list, which can be hovered over and dragged from, and the search field that works it."""

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from mechlab.ui.widgets.fields import asks_for_history
from mechlab.ui.widgets.rows import RowsView


class TypeList(RowsView):
    hovered = Signal(int)
    left = Signal()
    dragged = Signal(int)

    def __init__(self) -> None:
        super().__init__(("Part", "Tons", "Figure"))
        self._pressed: QPoint | None = None
        self.setMouseTracking(True)
        self.setAccessibleName("Catalog")
        self.entered.connect(self._entered)

    def _entered(self, index: QModelIndex) -> None:
        self.hovered.emit(index.row())

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() & Qt.MouseButton.LeftButton:
            super().mouseMoveEvent(event)
        elif (
            self._pressed
            and (event.position().toPoint() - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        ):
            index, self._pressed = self.indexAt(self._pressed), None
            if index.isValid():
                self.dragged.emit(index.row())


class Search(QLineEdit):
    """The arrows and Enter work the list, so a part is fitted without leaving the field."""

    def __init__(self, results: RowsView) -> None:
        super().__init__(placeholderText="Search parts (Ctrl+F)", clearButtonEnabled=True)
        self._results = results

    def event(self, event: QEvent) -> bool:
        return not asks_for_history(event) and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._results.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._results.keyPressEvent(event)
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)
