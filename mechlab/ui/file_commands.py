"""Opening, saving and closing designs. Nothing unsaved is dropped, and no changed file overwritten, without asking."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from mechlab.files.design_json import file_bytes, loads
from mechlab.files.disk import naming, read_limited, write_atomically
from mechlab.files.examples import example_names, load_example
from mechlab.model.errors import DesignError
from mechlab.ui import dialogs
from mechlab.ui.document import Change, Document
from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import finish_typing
from mechlab.ui.widgets.text import file_stem

ENDING = ".mech.json"
_RECENT = "files/recent"
_MOST_RECENT = 10


def recent_files() -> list[Path]:
    """Without those that are not there just now."""
    return [path for path in _remembered() if os.path.exists(path)]  # noqa: PTH110  # Path.exists may raise.


def _remembered() -> list[Path]:
    names = QSettings().value(_RECENT, [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def _remember(path: Path) -> None:
    others = (other for other in _remembered() if other != path)
    QSettings().setValue(_RECENT, [str(one) for one in (path, *others)][:_MOST_RECENT])
    dialogs.work_in(path.parent)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links.


def close_outdated(session: Session) -> None:
    """Closes any other tab of the current design's file, if it has no changes of its own."""
    current = session.document
    for other in list(session.documents):
        if current.path and other.path == current.path and other is not current and not other.unsaved:
            session.close(other)


class FileCommands:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session

    def new(self) -> None:
        from mechlab.ui.designer.new_dialog import NewDialog

        dialog = NewDialog(self.window)
        if dialog.run():
            self.session.open(dialog.design())
            self.session.workspace_wanted.emit("Design")

    def open_example(self, name: str | None = None) -> None:
        self.session.open(load_example(name or example_names()[0]))

    def choose_and_open(self) -> None:
        for path in dialogs.paths_to_open(self.window, "Open", "Designs and wiki sheets (*.json *.JSON *.md *.MD)"):
            self.open(path)

    def choose_and_import(self) -> None:
        for path in dialogs.paths_to_open(self.window, "Import a wiki sheet", "Wiki sheets (*.md *.MD)"):
            self.open(path, as_sheet=True)

    def open(self, path: Path, *, as_sheet: bool = False) -> bool:
        finish_typing()
        try:
            if as_sheet or path.suffix.lower() == ".md":
                self._import_sheet(path)
            else:
                self._open_design(_real(path))
        except DesignError as error:
            dialogs.tell(self.window, "Cannot open", str(error))
            return False
        return True

    def _open_design(self, path: Path) -> None:
        with naming(path):
            data = read_limited(path)
            already = next((one for one in self.session.documents if (one.path, one.on_disk) == (path, data)), None)
            design = already.design if already else loads(data)
        _remember(path)
        if already:
            self.session.show(already)
            return
        document = self.session.open(design, path)
        document.on_disk = data
        close_outdated(self.session)
        if fight := next((one for one in reversed(design.scenarios) if one.at_table), None):
            document.choose_scenario(fight.name)
            self.session.workspace_wanted.emit("Table")

    def _import_sheet(self, path: Path) -> None:
        from mechlab.files.sheet import read_sheet

        design, report = read_sheet(path)
        document = self.session.open(design, unsaved=True)
        self.session.workspace_wanted.emit("Design")
        dialogs.work_in(_real(path).parent)
        dialogs.tell(self.window, "Imported", f"{document.title} is imported. What was assumed:", report)

    def save(self, document: Document | None = None) -> bool:
        finish_typing()
        document = document or self.session.document
        if document.path is None:
            return self.save_as(document)
        if self._changed_on_disk(document.path, document.on_disk):
            text = f"{document.path.name} has changed on disk since it was opened or saved here."
            answer = dialogs.ask(self.window, "Changed on disk", text, ["Save As…", "Overwrite", "Cancel"])
            if answer != "Overwrite":
                return answer != "Cancel" and self.save_as(document)
        return self._write(document, document.path)

    def save_as(self, document: Document | None = None) -> bool:
        finish_typing()
        document = document or self.session.document
        path = dialogs.path_to_save(self.window, "Save As", file_stem(document.title), ENDING)
        return path is not None and self._write(document, _real(path))

    @staticmethod
    def _changed_on_disk(path: Path, known: bytes | None) -> bool:
        try:
            return read_limited(path) != known
        except (OSError, DesignError):
            return os.path.isfile(path)  # noqa: PTH113  # Path.is_file may raise.

    def _write(self, document: Document, path: Path) -> bool:
        try:
            with naming(path):
                data = file_bytes(document.design)
                write_atomically(path, data)
        except DesignError as error:
            text = f"{error}\n\nNothing on disk has changed, and the design is still open."
            elsewhere = dialogs.ask(self.window, "Not saved", text, ["Save As…", "Cancel"]) != "Cancel"
            return elsewhere and self.save_as(document)
        document.path, document.on_disk = path, data
        document.history.setClean()
        document.changed.emit(Change.FILE)
        _remember(path)
        self.session.tell(f"Saved {path}")
        return True

    def may_drop(self, document: Document) -> bool:
        finish_typing()
        if not document.unsaved:
            return True
        self.session.show(document)
        text = f"{document.title} has changes that are not saved."
        answer = dialogs.ask(self.window, "Unsaved changes", text, ["Save", "Discard", "Cancel"])
        return answer == "Discard" or (answer == "Save" and self.save(document))

    def close(self, document: Document | None = None) -> None:
        document = document or self.session.document
        if self.may_drop(document):
            if len(self.session.documents) == 1:
                self.open_example()
            self.session.close(document)
