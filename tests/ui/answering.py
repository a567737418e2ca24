"""Answers the window's modal dialogs as a player would, with clicks and keys."""

from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox

ESCAPE = object()


def _reply(dialog, reply):
    if isinstance(reply, Path):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(reply))
        QTest.keyClick(field, Qt.Key.Key_Return)
    elif callable(reply):
        try:
            reply(dialog)
        finally:
            dialog.reject() if dialog.isVisible() else None
    elif reply is ESCAPE:
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
    else:
        buttons = {one.text().replace("&", ""): one for one in dialog.findChildren(QAbstractButton)}
        if reply not in buttons:
            dialog.done(0)
        QTest.mouseClick(buttons[reply], Qt.MouseButton.LeftButton)


@contextmanager
def answering(*replies):
    """A reply is a button's text, a path for a file dialog, ESCAPE, or a function that works the dialog.

    Exactly that many dialogs must open.

    Yields what they said: a message's text, the path that a file dialog suggested, or another dialog's title.
    """
    said, seen = [], []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in seen:
            return
        seen.append(dialog)
        if isinstance(dialog, QFileDialog):
            said.append("".join(dialog.selectedFiles()))
        else:
            said.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        # From a timer of its own, because a reply may open the next dialog before it returns.
        QTimer.singleShot(0, partial(_reply, dialog, replies[len(said) - 1] if len(said) <= len(replies) else ESCAPE))

    timer = QTimer(interval=1)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield said
    finally:
        timer.stop()
    assert len(said) == len(replies), said


def choose(window, command, *replies):
    """Chooses a menu command and answers its dialogs."""
    with answering(*replies) as said:
        window.commands[command].trigger()
    return said


def rename(window, name):
    window.session.document.edit("Rename the mech", lambda design: design.replace(name=name))


def open_names(window):
    return [document.design.name for document in window.session.documents]
