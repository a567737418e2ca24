"""The line at the foot of the window: passing messages, offers, and the progress of a long timeline."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from mechlab.model.design import Design
from mechlab.ui.document import Change
from mechlab.ui.icons import severity_icon
from mechlab.ui.jobs import Job
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.job_bar import JobBar
from mechlab.ui.widgets.layouts import button, row
from mechlab.ui.widgets.text import TwoLines, label, menu_text, set_role, tip

_SHOWN_MS = 12_000


class Notices(Panel):
    watches = Change.DESIGN | Change.TIMELINE | Change.FILE

    def __init__(self, session: Session, export_job: Job) -> None:
        super().__init__(session)
        self.sign, self.message = label(), TwoLines()
        self.offer_button = button("", self._take_offer, primary=True)
        self.resume_button = button("Play the remaining turns", lambda: self.document.play_in_full())
        self.job_bar = JobBar()
        self._offer: Callable[[], object] | None = None
        self._about: Design | None = None  # A note goes when the design that it told of does; a warning stays.
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self._clear)
        layout = row(
            self.offer_button, self.sign, (self.message, 1), JobBar(export_job), self.resume_button, self.job_bar
        )
        layout.setContentsMargins(8, 0, 8, 0)
        self.setLayout(layout)
        self.setFixedHeight(2 * self.fontMetrics().height() + 4)
        session.told.connect(self._show)
        self.job_bar.cancel_button.clicked.connect(self._show_job)
        self.resume_button.clicked.connect(self._show_job)

    def refresh(self, change: Change) -> None:
        outdated = self._about is not None and self._about is not self.design
        if Change.DESIGN in change and (self._offer or outdated or not self._timer.isActive()):
            self._clear()
        self._show_job()

    def _show_job(self) -> None:
        self.job_bar.follow(self.document.job)
        self.resume_button.setVisible(not self.document.complete and not self.document.job.running)

    def _show(self, severity: str, text: str, offer: tuple[str, Callable[[], object]] | None) -> None:
        self._say(text, "warning" if severity == "warning" else "")
        self.sign.setPixmap(severity_icon(severity).pixmap(16))
        self.sign.setVisible(severity == "warning")
        self._about = None if severity == "warning" else self.design
        self._offer = offer[1] if offer else None
        self.offer_button.setText(f"&{menu_text(offer[0])}" if offer else "")
        self.offer_button.setVisible(offer is not None)
        self._timer.stop() if offer else self._timer.start()

    def _say(self, text: str, role: str) -> None:
        self.message.setText(" ".join(text.split()))
        self.message.setToolTip(tip(text))
        set_role(self.message, role)

    def _clear(self) -> None:
        """With nothing else to say, the line shows the notes of the scenario or the design."""
        self._offer = None
        self.offer_button.hide()
        self.sign.hide()
        self._say(self.document.scenario.notes or self.design.notes, "muted")

    def _take_offer(self) -> None:
        offer = self._offer
        self._clear()
        if offer:
            offer()
