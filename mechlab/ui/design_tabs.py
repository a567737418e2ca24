"""A tab for each open design."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QTabBar

from mechlab.ui.document import Change, Document
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import Tabs
from mechlab.ui.widgets.layouts import IconButton, row
from mechlab.ui.widgets.text import menu_text, tip


class DesignTabs(Panel):
    watches = Change.DESIGN | Change.FILE

    def __init__(self, session: Session, close: Callable[[Document], None]) -> None:
        super().__init__(session)
        self._close = close
        self._shown: list[tuple[Document, str, str]] = []
        self.tabs = Tabs()
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.currentChanged.connect(lambda index: session.show(session.documents[index]))
        self.setLayout(row((self.tabs, 1)))

    def sizeHint(self) -> QSize:
        """Asks for little, so that many designs shorten their tabs and do not push the rest off the toolbar."""
        return QSize(100, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def refresh(self, change: Change) -> None:
        documents = self.session.documents
        wanted = [
            (one, one.title + (" •" if one.unsaved else ""), str(one.path or "Not saved yet")) for one in documents
        ]
        with QSignalBlocker(self.tabs):
            if wanted != self._shown:
                self._shown = wanted
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for document, text, place in wanted:
                    self._add(document, text, place)
            self.tabs.setCurrentIndex(documents.index(self.document))

    def _add(self, document: Document, text: str, place: str) -> None:
        index = self.tabs.addTab(menu_text(text))
        self.tabs.setTabToolTip(index, tip(place))
        cross = IconButton("close", "Close this design", lambda: self._close(document))
        cross.setIconSize(QSize(10, 10))
        cross.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setTabButton(index, QTabBar.ButtonPosition.RightSide, cross)

    def cycle(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())
