"""Works the Design workspace with the mouse and the keyboard."""

from contextlib import contextmanager

from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mechlab.ui.designer.editor import PART_TYPE_MIME
from mechlab.ui.session import Panel

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def activate(window):
    """Offscreen there is no window manager to do this when a dialog or a popup opens or closes."""
    window.activateWindow()
    QApplication.processEvents()
    assert QApplication.activeWindow() is window


def press(*keys):
    for key in keys:
        both = QKeySequence(key)[0]
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
        QTest.keyClick(target, both.key(), both.keyboardModifiers())


def write(text):
    assert QApplication.focusWidget()
    for letter in text:
        QApplication.sendEvent(QApplication.focusWidget(), QKeyEvent(QKeyEvent.Type.KeyPress, 0, PLAIN, letter))


def click(widget, at=None, modifier=PLAIN):
    assert widget.isVisible()
    widget.setFocus()
    QTest.mouseClick(widget, LEFT, modifier, at or QPoint(8, widget.height() // 2))


def fill(field, text, end="Return"):
    field.setFocus()
    press("Ctrl+A")
    write(text)
    press(end)


def pick(choice, text):
    choice.showPopup()
    choice.view().setCurrentIndex(choice.model().index(choice.findText(text), 0))
    QTest.keyClick(choice.view(), Qt.Key.Key_Return)
    assert not choice.view().isVisible()
    activate(choice.window())


class Player:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.space = window, qtbot, window.designer()
        self.editor, self.catalog = self.space.editor, self.space.catalog

    @property
    def document(self):
        return self.window.session.document

    @property
    def design(self):
        return self.document.design

    @property
    def notice(self):
        return self.window.notices.message.text()

    def open(self, design):
        self.window.session.open(design)

    def wait(self):
        """Until every panel shows the current design."""

        def done():
            for panel in self.window.findChildren(Panel):
                panel.catch_up()
            return not self.space.checks.job.running and self.space.forecast.current() is not None

        self.qtbot.waitUntil(done)
        QApplication.processEvents()

    @contextmanager
    def dialog(self, act):
        """Calls `act` with the dialog that the block opens. It must close it."""
        faults, seen = [], []

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog is None:
                return
            timer.stop()
            seen.append(dialog)
            try:
                activate(dialog)
                act(dialog)
                assert not dialog.isVisible(), dialog.problem.text()
            except Exception as fault:
                faults.append(fault)
                dialog.reject()

        timer = QTimer(interval=1)
        timer.timeout.connect(answer)
        timer.start()
        try:
            yield
        finally:
            timer.stop()
        if faults:
            raise faults[0]
        assert seen
        activate(self.window)

    def naming(self, name):
        return self.dialog(lambda dialog: fill(dialog.name, name))

    def fit(self, *searches):
        for search in searches:
            press("Ctrl+F")
            write(search)
            press("Return")

    def tab(self, panel):
        bar = self.space.tabs.tabBar()
        click(bar, bar.tabRect(self.space.tabs.indexOf(panel)).center())
        self.wait()
        return getattr(panel, "content", panel)

    def part(self, part_id):
        card = self.editor.cards[self.design.part(part_id).sector]
        index = [self.design.parts[row].id for row in card.parts].index(part_id)
        return self.editor.part_box(card, index).center().toPoint()

    def sector(self, name):
        return self.editor.head_box(self.editor.cards[name]).center().toPoint()

    def select(self, *part_ids):
        for index, part_id in enumerate(part_ids):
            click(self.editor, self.part(part_id), CONTROL if index else PLAIN)

    def drag(self, start, end):
        self.editor.setFocus()
        QTest.mousePress(self.editor, LEFT, PLAIN, start)
        QTest.mouseMove(self.editor, end)
        self.editor.repaint()
        QTest.mouseRelease(self.editor, LEFT, PLAIN, end)

    def drop(self, type_name, at):
        """The offscreen platform has no drag and drop of its own, so this sends what a desktop would."""
        data = QMimeData()
        data.setData(PART_TYPE_MIME, type_name.encode())
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.editor, kind(at.toPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))

    def listed(self, type_name):
        index = self.catalog.list.model().index([one.name for one in self.catalog.shown].index(type_name), 0)
        self.catalog.list.scrollTo(index)
        return self.catalog.list.visualRect(index).center()

    def follow(self, words):
        """Clicks those words in the checks."""
        self.wait()
        text = self.space.checks.text
        cursor = text.document().find(words)
        assert not cursor.isNull(), text.toPlainText()
        cursor.setPosition(cursor.selectionStart() + 1, QTextCursor.MoveMode.MoveAnchor)
        text.setTextCursor(cursor)
        click(text.viewport(), text.cursorRect(cursor).center())
