"""A list with a check box on each line, which the player may be allowed to reorder."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListWidget, QListWidgetItem

KEY = Qt.ItemDataRole.UserRole


class TickList(QListWidget):
    """Lines are reordered by dragging, or with Ctrl+Up and Ctrl+Down."""

    ticked = Signal(str, bool)
    reordered = Signal()

    def __init__(self, *, reorder: bool = False) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(50)
        self._reorder = reorder
        if reorder:
            self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
            self.model().rowsMoved.connect(self._moved)
        self.itemChanged.connect(self._changed)

    def show_items(self, items: Sequence[tuple[str, str, bool]]) -> None:
        """Each is a key, a text and whether it is ticked. The current line stays on its key."""
        current = self.current_key()
        with QSignalBlocker(self):
            while self.count() > len(items):
                self.takeItem(self.count() - 1)
            for index, (key, text, ticked) in enumerate(items):
                item = self.item(index) or QListWidgetItem(self)
                item.setData(KEY, key)
                item.setText(text)
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
                if key == current:
                    self.setCurrentRow(index)

    def current_key(self) -> str | None:
        return self.currentItem().data(KEY) if self.currentItem() else None

    def ticked_keys(self) -> list[str]:
        items = (self.item(index) for index in range(self.count()))
        return [item.data(KEY) for item in items if item.checkState() == Qt.CheckState.Checked]

    def _changed(self, item: QListWidgetItem) -> None:
        self.ticked.emit(item.data(KEY), item.checkState() == Qt.CheckState.Checked)

    def _moved(self) -> None:
        QTimer.singleShot(0, self, self.reordered.emit)  # After the drop has finished with the items.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = -1 if event.key() == Qt.Key.Key_Up else 1 if event.key() == Qt.Key.Key_Down else 0
        row = self.currentRow()
        if not (self._reorder and step and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            super().keyPressEvent(event)
        elif row >= 0 and 0 <= row + step < self.count():
            self.insertItem(row + step, self.takeItem(row))
            self.setCurrentRow(row + step)
            self.reordered.emit()
