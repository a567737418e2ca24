"""Work that runs off the interface thread."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from mechlab.engine.timeline import Progress
from mechlab.model.errors import DesignError

T = TypeVar("T")

_POLL_MS = 15
_PAUSE_SECONDS = 0.06
_paused_until = 0.0
_threads = ThreadPoolExecutor(max_workers=8, thread_name_prefix="mechlab")
_live: dict[_Task, Future[Any]] = {}


class _CancelledError(Exception):
    pass


class _Task:
    """All that a worker thread touches. It holds no Qt object, so the window can close at any moment."""

    def __init__(self, work: Callable[[Progress], Any]) -> None:
        self.done = 0.0
        self.cancelled = False
        self.future: Future[Any] | None = None
        self._work = work

    def begin(self) -> None:
        # Python collects garbage on whichever thread happens to allocate, and a widget must die on its own thread.
        gc.disable()
        self.future = _threads.submit(self._work, self._report)
        _live[self] = self.future

    def _report(self, done: float) -> None:
        if (pause := _paused_until - time.monotonic()) > 0:
            time.sleep(pause)
        if self.cancelled:
            raise _CancelledError
        self.done = done


def give_way() -> None:
    """Pauses all work for a moment, because it shares the interpreter with an edit that the player is waiting for."""
    global _paused_until
    _paused_until = time.monotonic() + _PAUSE_SECONDS


def _sweep() -> None:
    for task in [task for task, future in _live.items() if future.done()]:
        del _live[task]
    if not _live:
        gc.enable()
    elif gc.get_count()[0] > 50_000:
        gc.collect(0)


def stop_all() -> None:
    """Cancels all work and waits for it to stop."""
    for task in _live:
        task.cancelled = True
    for future in _live.values():
        future.exception()
    _sweep()


class Job(QObject):
    """One piece of work at a time. Starting another abandons the last, so a stale result never arrives.

    Work is cancelled when it next reports progress. A `DesignError` from it comes back through `failed`.
    """

    progressed = Signal(float)
    running_changed = Signal(bool)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._task: _Task | None = None
        self._deliver: Callable[[Any], None] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._task is not None

    def start(self, work: Callable[[Progress], T], deliver: Callable[[T], None]) -> None:
        if self._task:
            self._task.cancelled = True
        self._task, self._deliver = _Task(work), deliver
        self._timer.start()
        self.running_changed.emit(True)

    def cancel(self) -> None:
        if self._task:
            self._task.cancelled = True
            self._task = self._deliver = None
            self.running_changed.emit(False)

    def _poll(self) -> None:
        task, deliver = self._task, self._deliver
        finished = task.future if task and task.future and task.future.done() else None
        _sweep()
        if finished and deliver:
            self.cancel()
            error = finished.exception()
            if isinstance(error, DesignError):
                self.failed.emit(str(error))
            elif not isinstance(error, _CancelledError):
                deliver(finished.result())
        elif task and task.future is None:
            task.begin()  # Only now, so that it does not slow the repaint after the edit that started it.
        elif task:
            self.progressed.emit(task.done)
        elif not _live:
            self._timer.stop()
