"""The checks and outlooks that play the mech, worked out off the interface thread after each edit."""

from PySide6.QtCore import QObject, Signal

from mechlab.analysis.heat_checks import Findings, examine
from mechlab.model.design import Design
from mechlab.ui.document import Change
from mechlab.ui.jobs import Job
from mechlab.ui.session import Session


class Forecast(QObject):
    ready = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.last: Findings | None = None  # may be for an earlier design
        self.job = Job(self)
        self._session = session
        self._found_for: Design | None = None
        self._asked_for: Design | None = None
        session.changed.connect(self._notice)

    def current(self) -> Findings | None:
        """The findings for the current design; if there are none yet, `ready` will say when there are."""
        design = self._session.document.design.model_copy(update={"scenarios": (), "name": "", "notes": ""})
        if design == self._found_for:
            return self.last
        if design != self._asked_for or not self.job.running:
            self._asked_for = design
            self.job.start(lambda progress: examine(design, progress), self._receive)
        return None

    def _notice(self, change: Change) -> None:
        if Change.DESIGN in change:
            self.job.cancel()  # It would only slow the repaint.

    def _receive(self, findings: Findings) -> None:
        self.last, self._found_for = findings, self._asked_for
        self.ready.emit()
