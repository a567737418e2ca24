"""A seeded monkey: random clicks, drags, keys and menu commands, in the window and in whatever dialog it opens."""

from random import Random

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)

from mechlab.ui.help import HelpWindow
from mechlab.ui.session import Panel
from tests.ui.hands import CONTROL, LEFT, PLAIN, SHIFT

_NOT_FOR_MONKEYS = ("Quit", "Close Design", "Dark or Light Theme")
_WORKSPACES = ("Design", "Design", "Timeline", "Timeline", "Table", "Lab")
_KEYS = (
    *("Up", "Down", "Left", "Right", "Home", "End", "Space", "Space", "Return", "Del", "Tab", "Shift+Right"),
    *("Shift+Down", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+R", "Ctrl+Up", "Ctrl+Down", "F2", "Esc"),
)
_TEXTS = ("0", "1", "3", "12", "1,5", "0.1", "-4", "90", "1e9", "", " ", "laser", 'AC/20 "Mk:II" <b>&x', "Core", "=1")
_CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)


def _takes_input(widget):
    painted = isinstance(widget, Panel) and "mousePressEvent" in {
        name for kind in type(widget).__mro__[:2] for name in vars(kind)
    }
    closes_a_design = isinstance(widget, QAbstractButton) and isinstance(widget.parent(), QTabBar)
    usable = painted or isinstance(widget, _CONTROLS) or hasattr(widget, "viewport")
    return usable and not closes_a_design and widget.isEnabled() and not widget.visibleRegion().isEmpty()


class Monkey:
    def __init__(self, window, seed):
        self.window, self.dice, self.left = window, Random(seed), 0
        self.commands = [action for name, action in window.commands.items() if name not in _NOT_FOR_MONKEYS]
        self.loop = QEventLoop()

    def play(self, actions):
        self.left = actions
        self._step()
        self.loop.exec()

    def _step(self):
        """Asks for the next step first, because this one may not return until a dialog closes."""
        popup, dialog = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        for help_window in self.window.findChildren(HelpWindow):
            help_window.close()
        if self.left <= 0 and not (popup or dialog):
            self.loop.quit()
            return
        self.left -= 1
        QTimer.singleShot(0, self._step)
        if popup:
            self._choose_in(popup)
        elif dialog and (self.left <= 0 or isinstance(dialog, QFileDialog) or self.dice.random() < 0.08):
            dialog.reject()
        elif dialog and self.dice.random() < 0.15:
            QTest.keyClick(dialog, Qt.Key.Key_Return)
        elif not dialog and self.dice.random() < 0.03:
            self.window.commands[self.dice.choice(_WORKSPACES)].trigger()
        elif not dialog and self.dice.random() < 0.08:
            self.dice.choice(self.commands).trigger()
        else:
            self._work(dialog or self.window.centralWidget())

    def _choose_in(self, popup):
        actions = [one for one in popup.actions() if one.isEnabled()] if isinstance(popup, QMenu) else []
        action = self.dice.choice(actions) if actions and self.left > 0 else None
        while action and action.menu():
            action = self.dice.choice(action.menu().actions() or [None])
        popup.close()
        if action:
            action.trigger()

    def _work(self, root):
        dice = self.dice
        widgets = [one for one in root.findChildren(QWidget) if one.isVisible() and _takes_input(one)]
        if not widgets:
            return
        [widget] = dice.choices(widgets, [1 + (one.width() * one.height()) ** 0.5 / 70 for one in widgets])
        surface, roll = widget.viewport() if hasattr(widget, "viewport") else widget, dice.random()
        start, end = (QPoint(dice.randrange(surface.width() or 1), dice.randrange(surface.height() or 1)) for _ in "ab")
        if isinstance(widget, QComboBox):
            QTest.keyClick(widget, dice.choice((Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_End)))
        elif isinstance(widget, QAbstractSpinBox | QLineEdit):
            widget.setFocus()
            widget.selectAll()
            QTest.keyClicks(widget, dice.choice(_TEXTS))
            widget.clearFocus()
        elif isinstance(widget, QAbstractButton):
            QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        elif roll < 0.3:
            widget.setFocus()
            QTest.keySequence(widget, dice.choice(_KEYS))
        elif roll < 0.5 and not isinstance(widget, QAbstractItemView):
            QTest.mousePress(surface, LEFT, dice.choice((PLAIN, PLAIN, SHIFT)), start)
            QTest.mouseMove(surface, end)
            QTest.mouseRelease(surface, LEFT, PLAIN, end)
        else:
            QTest.mouseClick(surface, LEFT, dice.choice((PLAIN, PLAIN, PLAIN, CONTROL)), start)
            if roll > 0.85 and not QApplication.activeModalWidget():
                QTest.mouseDClick(surface, LEFT, PLAIN, start)
