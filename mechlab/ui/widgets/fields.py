"""Input fields. Each has `edited`, which only the player triggers, and none answers a wheel that merely passes over."""

import re
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QEvent, QLocale, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QSizePolicy,
    QSlider,
    QStyledItemDelegate,
    QTabBar,
    QToolTip,
)

from mechlab.model.record import LARGEST_FIGURE

_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")


def read_number(text: str, locale: QLocale, *, whole: bool) -> float | None:
    """With a decimal point or a decimal comma. `1.420` is thousands in a whole field, or if the locale says so."""
    text = re.sub(r"[\s'’]", "", text).replace("−", "-")
    if grouped := _GROUPED.fullmatch(text):
        if whole or grouped[2] or grouped[1] != locale.decimalPoint():
            text = text.replace(grouped[1], "")
    elif "." in text and "," in text:
        units, fraction = text.rsplit(max(".,", key=text.rfind), 1)
        text = f"{re.sub('[.,]', '', units)}.{fraction}" if _GROUPED.fullmatch(units) else text
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)", text):
        return None
    value = float(text.replace(",", "."))
    return None if whole and not value.is_integer() else value


def asks_for_history(event: QEvent) -> bool:
    """Whether Qt is offering Undo or Redo to a field. One that declines leaves the keys to the design's history."""
    keys = QKeySequence.StandardKey
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    return event.matches(keys.Undo) or event.matches(keys.Redo)


def finish_typing() -> None:
    """Makes the field that has the focus give up what was typed into it."""
    if focused := QApplication.focusWidget():
        focused.clearFocus()
        focused.setFocus()


class NumberField(QDoubleSpinBox):
    """A whole field snaps to multiples of its step."""

    edited = Signal(float)

    def __init__(
        self, value: float = 0, *, low: float = 0, high: float = LARGEST_FIGURE, step: float = 1, whole: bool = False
    ) -> None:
        super().__init__()
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._whole = whole
        self.setDecimals(0 if whole else 9)
        self.setRange(low, high)
        self.setSingleStep(step)
        self.setValue(value)
        self.valueChanged.connect(self.edited)

    def show_value(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def _read(self, text: str) -> float | None:
        value = read_number(
            text.removeprefix(self.prefix()).removesuffix(self.suffix()), self.locale(), whole=self._whole
        )
        return round(value / self.singleStep()) * self.singleStep() if self._whole and value else value

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        value = self._read(text)
        usable = value is not None and self.minimum() <= value <= self.maximum()
        return QValidator.State.Acceptable if usable else QValidator.State.Intermediate, text, position

    def fixup(self, text: str) -> str:
        """Qt then puts the last value back; this says why."""
        low, high = (self.textFromValue(limit) for limit in (self.minimum(), self.maximum()))
        limits = f"from {low} to {high}" if self.maximum() < LARGEST_FIGURE else f"of at least {low}"
        why = f"Needs a {'whole ' if self._whole else ''}number {limits}"
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), why, self)
        return text

    def event(self, event: QEvent) -> bool:
        return not (asks_for_history(event) and self._read(self.text()) == self.value()) and super().event(event)

    def valueFromText(self, text: str) -> float:
        value = self._read(text)
        return self.value() if value is None else value

    def textFromValue(self, value: float) -> str:
        return f"{value:.9f}".rstrip("0").rstrip(".").replace(".", self.locale().decimalPoint())

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance(f"{self.prefix()}00000{self.suffix()}") + 28,
            super().sizeHint().height(),
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event) if self.hasFocus() else event.ignore()


class Choice(QComboBox):
    """One of several values, each with a text."""

    edited = Signal(object)

    def __init__(self, options: Iterable[tuple[str, Any]] = (), value: Any = None, *, characters: int = 8) -> None:
        super().__init__(minimumContentsLength=characters, maxVisibleItems=24)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setItemDelegate(QStyledItemDelegate(self))  # The usual one ignores the style sheet.
        self._options: list[tuple[str, Any]] = []
        self.show_options(options, value)
        self.activated.connect(self._chosen)

    def show_options(self, options: Iterable[tuple[str, Any]], value: Any = None) -> None:
        """Shows `value` if it is among them, else the first."""
        options = list(options)
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([text for text, _ in options])
        self.show_value(value)

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(next((index for index, option in enumerate(self._options) if option[1] == value), 0))

    def value(self) -> Any:
        return self._options[max(self.currentIndex(), 0)][1] if self._options else None

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 500))
        super().showPopup()

    def _chosen(self) -> None:
        self.edited.emit(self.value())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def plain(names: Iterable[str]) -> list[tuple[str, Any]]:
    """Options for a `Choice` whose values are their own texts."""
    return [(name, name) for name in names]


class TextField(QLineEdit):
    edited = Signal(str)

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.editingFinished.connect(self._finished)

    def show_value(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def value(self) -> str:
        return self.text()

    def event(self, event: QEvent) -> bool:
        return not (asks_for_history(event) and not self.isModified()) and super().event(event)

    def _finished(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.edited.emit(self.text())


class Tick(QCheckBox):
    edited = Signal(bool)

    def __init__(self, text: str = "", *, checked: bool = False) -> None:
        super().__init__(text)
        self.setChecked(checked)
        self.clicked.connect(self.edited)

    def show_value(self, checked: bool) -> None:
        self.setChecked(checked)

    def value(self) -> bool:
        return self.isChecked()


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Tabs(QTabBar):
    def __init__(self, names: Iterable[str] = ()) -> None:
        super().__init__(drawBase=False, expanding=False)
        for name in names:
            self.addTab(name)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
