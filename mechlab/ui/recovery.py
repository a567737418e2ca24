"""Autosave, so that a crash loses at most the last moment's edits."""

import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from mechlab.files.design_json import dumps, loads
from mechlab.files.disk import naming, write_atomically
from mechlab.model.design import Design
from mechlab.model.errors import DesignError
from mechlab.ui import dialogs
from mechlab.ui.document import Change, Document
from mechlab.ui.session import Session, data_folder

DELAY_MS = 800


class _Kept(NamedTuple):
    file: Path
    design: Design
    origin: Path | None


def _lock(folder: Path) -> QLockFile | None:
    """Fails only while the process that holds it lives."""
    lock = QLockFile(str(folder.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    """Each running copy keeps its unsaved designs in a locked folder of its own, as ordinary design files."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._folder = data_folder() / "recovery" / secrets.token_hex(8)
        self._lock: QLockFile | None = None
        self._kept: dict[Document, _Kept] = {}
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.keep)
        session.changed.connect(self._notice)

    def _notice(self, change: Change) -> None:
        if change & (Change.DESIGN | Change.FILE) and not self._timer.isActive():
            self._timer.start()

    def keep(self) -> bool:
        """Brings the folder up to date with the unsaved designs. False if it could not."""
        unsaved = [document for document in self._session.documents if document.unsaved]
        try:
            with naming(self._folder):
                for document in [one for one in self._kept if one not in unsaved]:
                    self._kept.pop(document).file.unlink(missing_ok=True)
                for document in unsaved:
                    self._write(document)
        except DesignError as error:
            if not self._warned:
                self._session.warn(f"Autosave is not working: {error}")
            self._warned = True
            return False
        return True

    def _write(self, document: Document) -> None:
        last = self._kept.get(document)
        if last and last.design is document.design and last.origin == document.path:
            return
        self._folder.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or _lock(self._folder)
        self._folder.mkdir(exist_ok=True)
        file = last.file if last else self._folder / f"{secrets.token_hex(4)}.json"
        if document.path and (not last or last.origin != document.path):
            write_atomically(file.with_suffix(".origin"), bytes(document.path))
        write_atomically(file, dumps(document.design).encode())
        self._kept[document] = _Kept(file, document.design, document.path)

    def close(self) -> None:
        self._timer.stop()
        self._kept.clear()
        shutil.rmtree(self._folder, ignore_errors=True)
        if self._lock:
            self._lock.unlock()

    def offer(self, window: QWidget) -> None:
        """Offers back the work of copies that did not close."""
        folders = [folder for folder in self._folder.parent.glob("*") if folder.is_dir() and folder != self._folder]
        for folder in folders:
            if lock := _lock(folder):
                if self._offer_folder(window, folder):
                    shutil.rmtree(folder, ignore_errors=True)
                lock.unlock()

    def _offer_folder(self, window: QWidget, folder: Path) -> bool:
        """True if the folder is no longer needed."""
        try:
            found = list(_designs_in(folder))
        except DesignError as error:
            self._session.warn(f"Unsaved work cannot be recovered: {error}")
            return False
        if not found:
            return True
        text = "MechLab stopped with changes unsaved in:\n" + "\n".join(f"• {kept.design.name}" for kept in found)
        answer = dialogs.ask(window, "Recover unsaved work", text, ["Recover", "Discard", "Ask Next Time"])
        if answer != "Recover":
            return answer == "Discard"
        for kept in found:
            self._session.open(kept.design, kept.origin, unsaved=True)
        return self.keep()


def _designs_in(folder: Path) -> Iterator[_Kept]:
    for file in sorted(folder.glob("*.json")):
        with naming(file):
            origin = file.with_suffix(".origin")
            yield _Kept(
                file, loads(file.read_bytes()), Path(os.fsdecode(origin.read_bytes())) if origin.exists() else None
            )
