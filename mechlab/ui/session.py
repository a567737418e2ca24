"""The open designs, and the base of every panel that shows the current one."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import QEvent, QObject, QPointF, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QShowEvent
from PySide6.QtWidgets import QToolTip, QWidget

from mechlab.analysis.causes.cause import Focus
from mechlab.analysis.fight import without_fights
from mechlab.files.catalog import builtin_catalog
from mechlab.files.personal_catalog import PersonalCatalog
from mechlab.model.design import Design
from mechlab.model.errors import DesignError
from mechlab.model.parts import PartType
from mechlab.ui.document import EVERYTHING, Change, Document
from mechlab.ui.widgets.fields import finish_typing

DATA_FOLDER_VARIABLE = "MECHLAB_DATA"
_PATIENCE_MS = 50

Overlay = tuple[Document, str]  # a scenario that is drawn over the current one


def data_folder() -> Path:
    """Where autosaves, the personal catalog and the log of faults are kept."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)
    return Path(os.environ.get(DATA_FOLDER_VARIABLE) or usual)


class Session(QObject):
    changed = Signal(Change)
    told = Signal(str, str, object)  # severity, text, and an offer: (label, callback) or None
    workspace_wanted = Signal(str)
    command_wanted = Signal(str)  # the name of an action

    document: Document

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.documents: list[Document] = []
        self.personal = PersonalCatalog(data_folder() / "catalog")
        self.overlays: list[Overlay] = []

    def open(self, design: Design, path: Path | None = None, *, unsaved: bool = False) -> Document:
        document = Document(design, path, self)
        if unsaved:
            document.history.resetClean()
        document.changed.connect(self._relay)
        document.refused.connect(self.warn)
        document.held_back.connect(self._offer_a_copy)
        self.documents.append(document)
        self.show(document)
        return document

    def show(self, document: Document) -> None:
        finish_typing()
        self.document = document
        self.changed.emit(EVERYTHING & ~Change.THEME)

    def close(self, document: Document) -> None:
        """There must be another design open."""
        document.job.cancel()
        document.changed.disconnect(self._relay)
        index = self.documents.index(document)
        del self.documents[index]
        self.overlays = [overlay for overlay in self.overlays if overlay[0] is not document]
        self.show(self.documents[max(index - 1, 0)] if document is self.document else self.document)
        document.discard()

    def lay_over(self, overlay: Overlay, *, shown: bool = True) -> None:
        others = [other for other in self.overlays if other != overlay]
        self.overlays = [*others, overlay] if shown else others
        self.changed.emit(Change.OVERLAYS)

    def part_types(self) -> dict[str, PartType]:
        """All that can be fitted: the built-in types, the personal catalog, and the design's own, which win."""
        return {**builtin_catalog(), **self.personal.types, **{one.name: one for one in self.document.design.catalog}}

    def reload_catalog(self) -> None:
        known = self.personal.types
        self.personal.reload()
        if self.personal.types != known:
            self.changed.emit(Change.CATALOG)

    def explain_first_harm(self) -> None:
        self.workspace_wanted.emit("Timeline")
        if harm := self.document.timeline.first_harm_event:
            self.document.explain(Focus.of(harm), harm.turn)

    def tell(self, text: str, offer: tuple[str, Callable[[], object]] | None = None) -> None:
        """Shows a passing message, with a button if there is an offer."""
        self.told.emit("note", text, offer)

    def warn(self, problem: str | DesignError) -> None:
        self.told.emit("warning", str(problem), None)

    def _offer_a_copy(self, fight: str, changed: Design) -> None:
        copy = without_fights(changed).replace(name=f"{changed.name} (refit)")
        text = f"Not changed: that would rewrite the turns played in {fight}. End that fight at the Table first."
        self.told.emit("warning", text, ("Change a copy instead", lambda: self.open(copy, unsaved=True)))

    def _relay(self, change: Change) -> None:
        self.changed.emit(change if self.sender() is self.document else Change.FILE)


def _reporting(handler: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """On Python 3.11, PySide 6.12.1 crashes in `storePythonOverrideErrorOrPrint` if a built-in error escapes one."""

    @wraps(handler)
    def guarded(widget: Any, event: Any) -> None:
        try:
            handler(widget, event)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return guarded


class Panel(QWidget):
    """Calls `refresh` when something that it watches changes; while it is hidden, when it is next shown."""

    watches: ClassVar[Change] = Change.DESIGN
    patient: ClassVar[bool] = False  # lets the plots repaint first, and takes a quick run of changes as one

    def __init_subclass__(cls) -> None:
        for name, handler in list(vars(cls).items()):
            if name.endswith("Event"):
                setattr(cls, name, _reporting(handler))

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._missed = EVERYTHING
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.catch_up)
        session.changed.connect(self._notice)

    @property
    def document(self) -> Document:
        return self.session.document

    @property
    def design(self) -> Design:
        return self.session.document.design

    def refresh(self, change: Change) -> None:
        self.update()

    @_reporting
    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def _notice(self, change: Change) -> None:
        self._missed |= change & (self.watches | Change.THEME)
        if not self.patient:
            self.catch_up()
        elif self._missed and self.isVisible() and not self._patience.isActive():
            self._patience.start()

    def catch_up(self) -> None:
        if self._missed and self.isVisible():
            missed, self._missed = self._missed, Change(0)
            self.refresh(missed)


class HintedPanel(Panel):
    """One that paints itself, and whose tooltip depends on what lies under the pointer."""

    def hint(self, point: QPointF) -> str:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.hint(QPointF(event.pos())), self)
            return True
        return super().event(event)
