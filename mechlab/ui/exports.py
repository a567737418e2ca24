"""Designs and timelines out of the window, to files and the clipboard, and designs back from the clipboard."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer
from PySide6.QtWidgets import QApplication, QWidget

from mechlab.engine.timeline import Progress, simulate
from mechlab.files.design_json import dumps, loads
from mechlab.files.disk import naming, refuse_oversize, write_atomically
from mechlab.model.errors import DesignError
from mechlab.ui import dialogs
from mechlab.ui.file_commands import ENDING
from mechlab.ui.jobs import Job
from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import finish_typing
from mechlab.ui.widgets.text import file_stem


class Exports:
    """The writers are imported when they are first used, so that the window opens quickly."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session
        self.job = Job(window)
        self.job.failed.connect(self._failed)

    def _export(
        self, title: str, ending: str, make: Callable[[Progress], bytes], *, in_background: bool = False
    ) -> bool:
        finish_typing()
        document = self.session.document
        stem = document.title if ending in (ENDING, ".md") else f"{document.title} - {document.scenario.name}"
        path = dialogs.path_to_save(self.window, title, file_stem(stem), ending)
        if path is None:
            return False

        def write(progress: Progress) -> None:
            with naming(path):
                write_atomically(path, make(progress))

        def written(_: None) -> None:
            self.session.tell(f"Exported {path}")

        if in_background:
            self.job.start(write, written)
            return True
        try:
            write(lambda _: None)
        except DesignError as error:
            self._failed(str(error))
            return False
        written(None)
        return True

    def _failed(self, message: str) -> None:
        dialogs.tell(self.window, "Not exported", message)

    def json(self) -> None:
        self._export("Export JSON", ENDING, lambda _: refuse_oversize(dumps(self.session.document.design).encode()))

    def sheet(self) -> None:
        from mechlab.files.sheet import sheet_text

        finish_typing()
        text, lost = sheet_text(self.session.document.design)
        if self._export("Export a wiki sheet", ".md", lambda _: text.encode()) and lost:
            dialogs.tell(self.window, "Exported", "A wiki sheet cannot hold everything. Only the JSON file has:", lost)

    def pdf(self, paper: str) -> None:
        from mechlab.ui.record_sheet import record_sheet_pdf

        document = self.session.document
        self._export(
            "Export a record sheet", ".pdf", lambda _: record_sheet_pdf(document.design, document.scenario, paper)
        )

    def csv(self) -> None:
        from mechlab.files.timeline_csv import timeline_csv

        finish_typing()
        design, scenario = self.session.document.design, self.session.document.scenario
        long = not self.session.document.complete or scenario.turns > 200
        self._export(
            "Export the timeline",
            ".csv",
            lambda progress: timeline_csv(simulate(design, scenario, progress)),
            in_background=long,
        )

    def png(self, plots: QWidget) -> None:
        def picture(_: Progress) -> bytes:
            buffer = QBuffer()
            plots.grab().save(buffer, "PNG")
            return bytes(buffer.data().data())

        self._export("Export the plots", ".png", picture)

    def copy_design(self) -> None:
        finish_typing()
        QApplication.clipboard().setText(dumps(self.session.document.design))
        self.session.tell("The design is on the clipboard, as JSON")

    def copy_summary(self) -> None:
        from mechlab.analysis.summary import chat_summary

        QApplication.clipboard().setText(chat_summary(self.session.document.design, self.session.document.scenario))
        self.session.tell("A summary for chat is on the clipboard")

    def paste_design(self) -> None:
        try:
            with naming("The clipboard"):
                design = loads(refuse_oversize(QApplication.clipboard().text().encode(errors="replace")))
        except DesignError as error:
            dialogs.tell(self.window, "Cannot paste a design", str(error))
        else:
            self.session.open(design, unsaved=True)
