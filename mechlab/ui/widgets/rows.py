"""A read-only table of text that stays quick however long it is."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView

from mechlab.ui.icons import icon, severity_icon
from mechlab.ui.widgets.text import LEFT, RIGHT, tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _TIP, _ICON, _COLOUR, _ALIGN = (
    getattr(Qt.ItemDataRole, f"{name}Role").value
    for name in ("Display", "ToolTip", "Decoration", "Foreground", "TextAlignment")
)


class Row(NamedTuple):
    cells: Sequence[str]
    severity: str | None = None  # its icon: "good", "note", "warning" or "harm"
    colour: str | None = None
    hint: str = ""  # a tooltip made with `tip`; the cells' text if empty
    mark: str | None = None  # the colour of a bar before it, if it has no severity


class _Model(QAbstractTableModel):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self.headings: Sequence[str] = ("",)
        self.count = 0
        self.row_at: Callable[[int], Row] = lambda _: Row(())
        self.text_columns: Sequence[int] = (0,)
        self.made: dict[int, Row] = {}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP, _ICON, _COLOUR, _ALIGN):
            return None
        number, at = index.row(), index.column()
        row = self.made.get(number) or self.made.setdefault(number, self.row_at(number))
        if role == _DISPLAY:
            return row.cells[at]
        if role == _TIP:
            return row.hint or tip(row.cells[at])
        if role == _ICON:
            if at:
                return None
            return severity_icon(row.severity) if row.severity else icon("bar", row.mark) if row.mark else None
        if role == _COLOUR:
            return QColor(row.colour) if row.colour else None
        return LEFT if at in self.text_columns else RIGHT

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.headings):
            return None
        if role == _ALIGN:
            return LEFT if section in self.text_columns else RIGHT
        return self.headings[section] if role == _DISPLAY else None


class RowsView(QTableView):
    """Column `stretch` takes the spare width. With `wrap`, rows grow to fit their text: for short tables only."""

    chosen = Signal(int)  # the player moved to a row, or clicked it
    opened = Signal(int)  # double click or Enter
    deleted = Signal(int)

    def __init__(
        self,
        headings: Sequence[str] = ("",),
        *,
        text_columns: Sequence[int] = (0,),
        stretch: int = 0,
        wrap: bool = False,
    ) -> None:
        super().__init__(showGrid=False, wordWrap=wrap)
        self.setTabKeyNavigation(False)
        self._rows, self._stretch = _Model(self), stretch
        self._rows.text_columns = text_columns
        self.setModel(self._rows)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(self.fontMetrics().height() + 6)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 6)
        if wrap:
            rows.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        columns.setHighlightSections(False)
        columns.setResizeContentsPrecision(0)
        self.show_headings(headings)
        self.clicked.connect(self._clicked)
        self.doubleClicked.connect(self._double_clicked)

    def show_headings(self, headings: Sequence[str]) -> None:
        """Empties the table."""
        self._rows.beginResetModel()
        self._rows.headings, self._rows.count = headings, 0
        self._rows.endResetModel()
        columns = self.horizontalHeader()
        columns.setVisible(any(headings))
        columns.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        if 0 <= self._stretch < len(headings):
            columns.setSectionResizeMode(self._stretch, QHeaderView.ResizeMode.Stretch)

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.show_lazily(len(rows), rows.__getitem__)

    def show_lazily(self, count: int, row_at: Callable[[int], Row]) -> None:
        current, scrolled = self.current_row(), self.verticalScrollBar().value()
        self._rows.beginResetModel()
        self._rows.count, self._rows.row_at, self._rows.made = count, row_at, {}
        self._rows.endResetModel()
        if current is not None and current < count:
            self.show_current(current)
        self.verticalScrollBar().setValue(scrolled)

    def texts(self) -> list[Sequence[str]]:
        return [self._rows.row_at(number).cells for number in range(self._rows.count)]

    def current_row(self) -> int | None:
        return self.currentIndex().row() if self.currentIndex().isValid() else None

    def show_current(self, number: int | None) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(_ROOT if number is None else self._rows.index(number, 0))

    def _clicked(self, index: QModelIndex) -> None:
        self.chosen.emit(index.row())

    def _double_clicked(self, index: QModelIndex) -> None:
        self.opened.emit(index.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.current_row()
        if before is not None and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(before)
        elif before is not None and event.key() == Qt.Key.Key_Delete:
            self.deleted.emit(before)
        else:
            super().keyPressEvent(event)
            if (now := self.current_row()) is not None and (now != before or event.key() == Qt.Key.Key_Space):
                self.chosen.emit(now)
