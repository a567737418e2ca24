"""Designs and timelines out of the window, to files and the clipboard, and designs back from the clipboard."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from mechlab.engine.timeline import Progress, simulate
from mechlab.files.design_json import dumps, file_bytes, loads
from mechlab.files.disk import naming, refuse_oversize, write_atomically
from mechlab.model import edits
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError
from mechlab.ui import dialogs
from mechlab.ui.file_commands import ENDING
from mechlab.ui.jobs import Job
from mechlab.ui.plots import picture
from mechlab.ui.plots.stack import ChartStack
from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import finish_typing
from mechlab.ui.widgets.text import file_stem


class Exports:
    """What needs a scenario played runs as `job`. Writers are imported on first use, so the window opens quickly."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session
        self.job = Job(window)
        self.job.failed.connect(self._failed)

    def json(self) -> None:
        if path := self._ask_path("Export JSON", ENDING):
            self._write(path, lambda: file_bytes(self.session.document.design))

    def scenario_json(self) -> None:
        if path := self._ask_path("Export this scenario as JSON", ENDING, of_scenario=True):
            design, kept = self.session.document.design, self.session.document.scenario.name
            others = [one.name for one in design.scenarios if one.name != kept]
            self._write(path, lambda: file_bytes(edits.remove(design, "scenario", others)))

    def sheet(self) -> None:
        from mechlab.files.sheet import sheet_text

        if path := self._ask_path("Export a wiki sheet", ".md"):
            text, lost = sheet_text(self.session.document.design)
            if self._write(path, text.encode) and lost:
                dialogs.tell(self.window, "Exported", f"{path.name} is written, but is not the whole design:", lost)

    def png(self, plots: ChartStack) -> None:
        if path := self._ask_path("Export the plots", ".png", of_scenario=True):
            self._write(path, lambda: picture.png(plots))

    def pdf(self, paper: str) -> None:
        from mechlab.ui.record_sheet import record_sheet_pdf

        self._export_played(
            "Export a record sheet",
            ".pdf",
            lambda design, scenario, progress: record_sheet_pdf(design, scenario, paper, progress),
        )

    def csv(self) -> None:
        from mechlab.files.timeline_csv import timeline_csv

        self._export_played(
            "Export the timeline",
            ".csv",
            lambda design, scenario, progress: timeline_csv(simulate(design, scenario, progress)),
        )

    def copy_design(self) -> None:
        finish_typing()
        self._copy(dumps(self.session.document.design), "The design, as JSON,")

    def copy_summary(self) -> None:
        from mechlab.analysis.summary import chat_summary

        finish_typing()
        design, scenario = self.session.document.design, self.session.document.scenario
        if self._free():
            self.job.start(
                lambda progress: chat_summary(design, scenario, progress),
                lambda text: self._copy(text, "A summary for chat"),
            )

    def paste_design(self) -> None:
        try:
            with naming("The clipboard"):
                design = loads(refuse_oversize(QApplication.clipboard().text().encode(errors="replace")))
        except DesignError as error:
            dialogs.tell(self.window, "Cannot paste a design", str(error))
        else:
            self.session.open(design, unsaved=True)

    def _ask_path(self, title: str, ending: str, *, of_scenario: bool = False) -> Path | None:
        finish_typing()
        document = self.session.document
        stem = f"{document.title} - {document.scenario.name}" if of_scenario else document.title
        return dialogs.path_to_save(self.window, title, file_stem(stem), ending)

    def _write(self, path: Path, make: Callable[[], bytes]) -> bool:
        try:
            with naming(path):
                write_atomically(path, make())
        except DesignError as error:
            self._failed(str(error))
            return False
        self.session.tell(f"Exported {path}")
        return True

    def _export_played(self, title: str, ending: str, make: Callable[[Design, Scenario, Progress], bytes]) -> None:
        if self._free() and (path := self._ask_path(title, ending, of_scenario=True)):
            design, scenario = self.session.document.design, self.session.document.scenario

            def write(data: bytes) -> None:
                self._write(path, lambda: data)

            self.job.start(lambda progress: make(design, scenario, progress), write)

    def _free(self) -> bool:
        """Starting a job would abandon the one that runs."""
        if self.job.running:
            self.session.warn("Another export is still running. Wait for it, or cancel it.")
        return not self.job.running

    def _copy(self, text: str, what: str) -> None:
        QApplication.clipboard().setText(text)
        self.session.tell(f"{what} is on the clipboard")

    def _failed(self, message: str) -> None:
        dialogs.tell(self.window, "Not exported", message)
