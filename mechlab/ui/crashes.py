"""An unexpected exception keeps the work, writes a log and says so."""

import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QTimer

from mechlab.ui import dialogs
from mechlab.ui.session import data_folder
from mechlab.ui.window import MainWindow


class CrashReporter:
    """For `sys.excepthook`."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._seen: set[str] = set()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        self._window.recovery.keep()
        report, log = "".join(traceback.format_exception(kind, error, trace)), data_folder() / "errors.log"
        if report in self._seen:  # A fault in painting would come back each time its message closed.
            self._window.session.warn(f"The same fault again: {error!r}")
            return
        self._seen.add(report)
        logged = "A log could not be written."
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(f"{datetime.now().astimezone():%F %T %z}\n{report}\n")
            logged = f"The details are in {log}."
        text = f"MechLab ran into a fault of its own: {error!r}\n\nYour designs are still open. {logged}"
        QTimer.singleShot(
            0, self._window, lambda: dialogs.ask(self._window, "Something went wrong", text, ["OK"], report)
        )
