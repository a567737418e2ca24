"""Work that runs off the interface thread."""

from __future__ import annotations

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from mechlab.engine.timeline import Progress
from mechlab.model.errors import DesignError

T = TypeVar("T")

_POLL_MS = 15
_threads = ThreadPoolExecutor(max_workers=8, thread_name_prefix="mechlab")
_live: set[_Task] = set()


class _CancelledError(Exception):
    pass


class _Task:
    """All that a worker thread touches. It holds no Qt object, so the window can close at any moment."""

    def __init__(self, work: Callable[[Progress], Any]) -> None:
        self.done = 0.0
        self.cancelled = False
        # Python collects garbage on whichever thread happens to allocate, and a widget must die on its own thread.
        gc.disable()
        _live.add(self)
        self.future: Future[Any] = _threads.submit(work, self._report)

    def _report(self, done: float) -> None:
        if self.cancelled:
            raise _CancelledError
        self.done = done


def _sweep() -> None:
    _live.difference_update([task for task in _live if task.future.done()])
    if not _live:
        gc.enable()
    elif gc.get_count()[0] > 50_000:
        gc.collect(0)


def stop_all() -> None:
    """Cancels all work and waits for it to stop."""
    for task in _live:
        task.cancelled = True
    for task in _live:
        task.future.exception()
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
        finished = task is not None and task.future.done()
        _sweep()
        if task and deliver and finished:
            self.cancel()
            error = task.future.exception()
            if isinstance(error, DesignError):
                self.failed.emit(str(error))
            elif not isinstance(error, _CancelledError):
                deliver(task.future.result())
        elif task:
            self.progressed.emit(task.done)
        elif not _live:
            self._timer.stop()
