"""Progress and Cancel."""

from PySide6.QtWidgets import QProgressBar, QWidget

from mechlab.ui.jobs import Job
from mechlab.ui.widgets.layouts import button, row

_STEPS = 100


class JobBar(QWidget):
    """Shows itself while the job that it follows runs."""

    def __init__(self, job: Job | None = None) -> None:
        super().__init__()
        self._job: Job | None = None
        self.bar = QProgressBar(maximum=_STEPS)
        self.cancel_button = button("Cancel", self._cancel)
        self.setLayout(row((self.bar, 1), self.cancel_button))
        self.hide()
        if job:
            self.follow(job)

    def follow(self, job: Job) -> None:
        if job is self._job:
            return
        if self._job:
            self._job.progressed.disconnect(self._progress)
            self._job.running_changed.disconnect(self._running)
        self._job = job
        job.progressed.connect(self._progress)
        job.running_changed.connect(self._running)
        self._running(job.running)

    def _running(self, running: bool) -> None:
        self.bar.setValue(0)
        self.setVisible(running)

    def _progress(self, done: float) -> None:
        self.bar.setValue(int(done * _STEPS))

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
