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
        self._seen: set[tuple[type, str]] = set()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        with suppress(Exception):  # The fault may lie in saving.
            self._window.recovery.keep()
        fault, summary = (kind, "".join(traceback.format_tb(trace))), f"{kind.__name__}: {error}"[:300]
        if fault in self._seen:  # A fault in painting would come back each time its message closed.
            self._window.session.warn(f"The same fault again. {summary}")
            return
        self._seen.add(fault)
        report = "".join(traceback.format_exception(kind, error, trace))
        text = f"MechLab ran into a fault of its own.\n{summary}\n\nYour designs are still open. {_logged(report)}"
        QTimer.singleShot(
            0, self._window, lambda: dialogs.ask(self._window, "Something went wrong", text, ["OK"], report)
        )


def _logged(report: str) -> str:
    """Adds to the log, and says how that went."""
    log = data_folder() / "errors.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}\n{report}\n")
    except OSError:
        return "A log could not be written."
    return f"The details are in {log}."
