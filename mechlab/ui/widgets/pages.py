"""Pages that are built when they are first shown, so that the window opens quickly."""

from importlib import import_module

from PySide6.QtWidgets import QStackedWidget, QWidget

from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import Tabs


class LazyPages(QStackedWidget):
    """`pages` gives each tab's name and its class as "module:Class", which takes the session. Lay out `tabs` too."""

    def __init__(self, session: Session, pages: dict[str, str]) -> None:
        super().__init__()
        self._session, self._classes = session, pages
        self._built: dict[str, QWidget] = {}
        self.tabs = Tabs(pages)
        self.tabs.currentChanged.connect(self._tab_chosen)

    @property
    def current_name(self) -> str:
        return list(self._classes)[self.tabs.currentIndex()]

    def page(self, name: str) -> QWidget:
        if name not in self._built:
            module, _, page_class = self._classes[name].partition(":")
            self._built[name] = getattr(import_module(module), page_class)(self._session)
            self.addWidget(self._built[name])
        return self._built[name]

    def open(self, name: str) -> QWidget:
        page = self.page(name)
        self.setCurrentWidget(page)
        self.tabs.setCurrentIndex(list(self._classes).index(name))
        return page

    def _tab_chosen(self) -> None:
        self.open(self.current_name)
