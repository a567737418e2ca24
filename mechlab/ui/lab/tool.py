"""What the Lab's tools share: options on the left, a sentence and a picture in the middle, and details with Apply."""

from collections.abc import Callable
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from mechlab.engine.timeline import Progress
from mechlab.model.errors import DesignError
from mechlab.ui import theme
from mechlab.ui.document import Change, Document
from mechlab.ui.jobs import Job
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import finish_typing
from mechlab.ui.widgets.job_bar import JobBar
from mechlab.ui.widgets.layouts import button, column, holding, scrolling, splitter
from mechlab.ui.widgets.text import heading, label, set_role


class LabTool(Panel):
    """A tool adds widgets to the `options`, `picture` and `details` columns, and fills in the four methods below.

    A result belongs to the `subject` that it was found for. It can be applied only while that is current.
    """

    watches = Change.DESIGN | Change.CATALOG
    purpose: ClassVar[str]  # a sentence or two, shown until there is a result
    run_text: ClassVar[str]
    apply_text: ClassVar[str] = "Apply"
    reapplies: ClassVar[bool] = False  # whether another choice from a result can be applied after the first

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: Any = None
        self._asked_in: Document | None = None
        self._found_for: object = None
        self._applied_as: list[object] = []  # each subject that applying the result has led to
        self._showing = False
        self.job = Job(self)
        self.job.failed.connect(self._failed)
        self.job.running_changed.connect(self._update_buttons)
        self.options, self.picture, self.details = column(), column(), column()
        self.sentence = label(wrap=True)
        self.sentence.setFont(theme.font(1.15, bold=True))
        self.sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.run_button = button(self.run_text, self.run, primary=True)
        self.apply_button = button(self.apply_text, self.apply_now, primary=True)
        self.job_bar = JobBar(self.job)
        self._stale = label(
            "The design or scenario has changed since this was found. Run again to apply.", "warning", wrap=True
        )

        welcome = label(self.purpose, "muted", wrap=True)
        welcome.setFont(theme.font(1.25))
        welcome.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pictures, self._details = QStackedWidget(), holding(self.details)
        self._pictures.addWidget(holding(column(welcome, margin=50)))
        self._pictures.addWidget(holding(self.picture))
        self._details.hide()
        left = column(heading("Options"), (scrolling(self.options), 1), self.job_bar, self.run_button, margin=8)
        middle = column(self.sentence, (self._pictures, 1), margin=8)
        self._no_details = label("Details of the result appear here.", "muted", wrap=True)
        self._no_details.setAlignment(Qt.AlignmentFlag.AlignTop)
        right = column(
            heading("Details"), (self._no_details, 1), (self._details, 1), self._stale, self.apply_button, margin=8
        )
        panes = [(holding(left), 290), (holding(middle), 740), (holding(right), 330)]
        self.setLayout(column(splitter(type(self).__name__, panes, grows=1)))

    def show_options(self) -> None:
        """Brings the options up to date with the current design, keeping the player's choices."""

    def work(self) -> Callable[[Progress], Any]:
        """Reads the options, and returns the search. That runs off the interface thread, so it touches no widget."""
        raise NotImplementedError

    def show_result(self) -> None:
        """Shows `self.result`, with `say` for the sentence. Called again when the theme changes."""
        raise NotImplementedError

    def apply(self) -> None:
        """Applies the result as one undo step."""
        raise NotImplementedError

    def can_apply(self) -> bool:
        return True

    def subject(self) -> object:
        """What a result depends on."""
        return self.design, self.document.scenario

    @property
    def is_current(self) -> bool:
        subject = self.subject()
        return self._showing and (subject == self._found_for or (self.reapplies and subject in self._applied_as))

    def say(self, text: str, role: str = "") -> None:
        self.sentence.setText(text)
        set_role(self.sentence, role)

    def run(self) -> None:
        finish_typing()
        document, subject = self.document, self.subject()

        def deliver(result: Any) -> None:
            self.result, self._asked_in, self._found_for, self._applied_as = result, document, subject, []
            self._show()

        try:
            self.job.start(self.work(), deliver)
        except DesignError as error:
            self._failed(str(error))

    def apply_now(self) -> None:
        if self.apply_button.isEnabled():
            self.apply()
            self._applied_as.append(self.subject())
            self._update_buttons()

    def refresh(self, change: Change) -> None:
        self.show_options()
        if Change.THEME in change or self._showing != self._has_result():
            self._show()
        self._update_buttons()

    def _has_result(self) -> bool:
        """One for another open design waits out of sight until the player goes back to that."""
        return self.result is not None and self._asked_in is self.document

    def _failed(self, message: str) -> None:
        self.result = None
        self._show()
        self.say(message, "warning")

    def _show(self) -> None:
        self._showing = found = self._has_result()
        self._pictures.setCurrentIndex(int(found))
        self._details.setVisible(found)
        self._no_details.setVisible(not found)
        if found:
            self.show_result()
        else:
            self.say("")
        self._update_buttons()

    def _update_buttons(self) -> None:
        self._stale.setVisible(self._showing and self.subject() not in (self._found_for, *self._applied_as))
        self.run_button.setEnabled(not self.job.running)
        self.apply_button.setEnabled(self.is_current and not self.job.running and self.can_apply())
