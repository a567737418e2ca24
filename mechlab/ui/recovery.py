"""Autosave, so that a crash loses at most the last moment's edits."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from mechlab.files.design_json import dumps, loads
from mechlab.files.disk import naming, write_atomically
from mechlab.model.design import Design
from mechlab.model.errors import DesignError, some
from mechlab.ui import dialogs
from mechlab.ui.document import Change, Document
from mechlab.ui.file_commands import close_outdated
from mechlab.ui.session import Session, data_folder

DELAY_MS = 800


class _Kept(NamedTuple):
    """`file` is an ordinary design file. Beside it lies its origin: its path, a NUL, and what that held."""

    file: Path
    design: Design
    path: Path | None
    on_disk: bytes | None

    @classmethod
    def read(cls, file: Path) -> "_Kept":
        with naming(file):
            origin = file.with_suffix(".origin")
            path, _, on_disk = (origin.read_bytes() if origin.exists() else b"").partition(b"\0")
            return cls(file, loads(file.read_bytes()), Path(os.fsdecode(path)) if path else None, on_disk or None)

    def write(self, last: "_Kept | None") -> None:
        if self.path and (last is None or (last.path, last.on_disk) != (self.path, self.on_disk)):
            write_atomically(self.file.with_suffix(".origin"), bytes(self.path) + b"\0" + (self.on_disk or b""))
        if last is None or last.design is not self.design:
            write_atomically(self.file, dumps(self.design).encode())

    def remove(self) -> None:
        for file in (self.file, self.file.with_suffix(".origin")):
            with suppress(OSError):
                file.unlink()


def _lock(folder: Path) -> QLockFile | None:
    """Fails only while the process that holds it lives."""
    lock = QLockFile(str(folder.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    """Each running copy keeps its unsaved designs in a locked folder of its own."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._folder = data_folder() / "recovery" / secrets.token_hex(8)
        self._lock: QLockFile | None = None
        self._kept: dict[Document, _Kept] = {}
        self._failing = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.keep)
        session.changed.connect(self._notice)

    def _notice(self, change: Change) -> None:
        if change & (Change.DESIGN | Change.FILE) and not self._timer.isActive():
            self._timer.start()

    def keep(self) -> bool:
        """Brings the folder up to date with the unsaved designs. False if it could not."""
        unsaved = [document for document in self._session.documents if document.unsaved]
        for document in self._kept.keys() - unsaved:
            self._kept.pop(document).remove()
        try:
            with naming(self._folder):
                for document in unsaved:
                    self._write(document)
        except DesignError as error:
            if not self._failing:
                self._session.warn(f"Autosave is not working: {error}")
            self._failing = True
        else:
            self._failing = False
        return not self._failing

    def _write(self, document: Document) -> None:
        self._folder.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or _lock(self._folder)
        self._folder.mkdir(exist_ok=True)
        last = self._kept.get(document)
        file = last.file if last else self._folder / f"{secrets.token_hex(4)}.json"
        kept = _Kept(file, document.design, document.path, document.on_disk)
        kept.write(last if file.exists() else None)
        self._kept[document] = kept

    def close(self) -> None:
        self._timer.stop()
        self._kept.clear()
        shutil.rmtree(self._folder, ignore_errors=True)
        if self._lock:
            self._lock.unlock()
        self._lock = None

    def offer(self, window: QWidget) -> None:
        """Offers back the work of copies that did not close."""
        others = [folder for folder in self._folder.parent.glob("*") if folder.is_dir() and folder != self._folder]
        locks = {folder: lock for folder in others if (lock := _lock(folder))}
        found = []
        for file in sorted(file for folder in locks for file in folder.glob("*.json")):
            try:
                found.append(_Kept.read(file))
            except DesignError as error:
                self._session.warn(f"Unsaved work cannot be recovered: {error}")
        if found and self._settle(window, found):
            for kept in found:
                kept.remove()
        for folder, lock in locks.items():
            if not any(folder.glob("*.json")):
                shutil.rmtree(folder, ignore_errors=True)
            lock.unlock()

    def _settle(self, window: QWidget, found: list[_Kept]) -> bool:
        """True if the old files are no longer needed."""
        text = f"MechLab stopped with changes unsaved in {some(kept.design.name or 'Unnamed' for kept in found)}."
        answer = dialogs.ask(window, "Recover unsaved work", text, ["Recover", "Discard", "Ask Next Time"])
        if answer != "Recover":
            return answer == "Discard"
        for kept in found:
            self._session.open(kept.design, kept.path, unsaved=True).on_disk = kept.on_disk
            close_outdated(self._session)
        return self.keep()
