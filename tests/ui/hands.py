"""The mouse and the keyboard."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT = Qt.MouseButton.LeftButton
PLAIN, CONTROL, SHIFT = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("No", "Control", "Shift"))


def click(widget):
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, LEFT)


def tick(box):
    box.setFocus()
    QTest.keyClick(box, Qt.Key.Key_Space)


def drag(widget, *points, held=PLAIN):
    QTest.mousePress(widget, LEFT, held, points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, LEFT, held, points[-1])


def press(widget, keys):
    widget.activateWindow()  # With no window manager, nothing does so after a dialog closes.
    QApplication.processEvents()
    QTest.keySequence(widget, keys)


def click_chart(view, x, y):
    frame = view.frame()
    QTest.mouseClick(view.viewport(), LEFT, pos=QPointF(frame.x(x), frame.y(y)).toPoint())


def click_cell(view, row, column=0):
    index = view.model().index(row, column)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())


def click_tab(tabs, text):
    index = next(index for index in range(tabs.count()) if tabs.tabText(index) == text)
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())


def type_into(field, text):
    """And leaves the field, as Tab would."""
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    field.clearFocus()
    getattr(field, "interpretText", bool)()


def pick(choice, text):
    QTest.keyClick(choice, Qt.Key.Key_Home)
    for _ in range(choice.findText(text)):
        QTest.keyClick(choice, Qt.Key.Key_Down)
    assert choice.currentText() == text


def pick_from_menu(button, *path):
    """Follows the titles down a button's menu."""
    menu = button.menu()
    menu.aboutToShow.emit()
    for title in path:
        action = next(one for one in menu.actions() if one.text().replace("&", "") == title)
        menu = action.menu()
    action.trigger()
