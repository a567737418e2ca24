"""Starting the window."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

_SWITCH_SECONDS = 0.0003  # How long a worker thread may keep the interface waiting, each time that it asks to run.


def application(cannot_start: str) -> QApplication:
    """Qt aborts if it cannot reach a display; this says `cannot_start` and exits with status 2 instead."""

    def on_message(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            os.write(2, f"{cannot_start}\n".encode())
            os._exit(2)

    qInstallMessageHandler(on_message)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    app.setOrganizationName("MechLab")
    app.setApplicationName("MechLab")
    app.setDesktopFileName("mechlab")
    app.setWindowIcon(QIcon(str(files("mechlab.resources") / "icon.png")))
    sys.setswitchinterval(_SWITCH_SECONDS)
    return app


def run(paths: Sequence[str], cannot_start: str) -> int:
    gc.disable()  # Starting makes many objects and little garbage.
    app = application(cannot_start)
    from mechlab.ui.crashes import CrashReporter
    from mechlab.ui.window import MainWindow

    window = MainWindow()
    sys.excepthook = CrashReporter(window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.freeze()
    gc.enable()
    window.show()
    # In the loop, a fault does not end the program.
    QTimer.singleShot(0, window, lambda: window.begin(map(Path, paths)))
    return app.exec()
