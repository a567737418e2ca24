"""Pages that are built when they are first shown, so that the window opens quickly."""

from collections.abc import Callable, Iterator
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import Tabs
from mechlab.ui.widgets.layouts import column

W = TypeVar("W", bound=QWidget)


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


def _chain(start: QWidget, step: Callable[[QWidget], QWidget | None]) -> Iterator[QWidget]:
    widget = step(start)
    while widget is not None and widget is not start:
        yield widget
        widget = step(widget)


def _takes_tab(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.focusProxy() is None


class Later(QWidget, Generic[W]):
    """Holds a widget that is made when it is first shown or asked for."""

    def __init__(self, make: Callable[[], W]) -> None:
        super().__init__()
        self._make = make

    @cached_property
    def content(self) -> W:
        content = self._make()
        before = next(widget for widget in _chain(self, QWidget.previousInFocusChain) if _takes_tab(widget))
        stops = [widget for widget in _chain(content, QWidget.nextInFocusChain) if _takes_tab(widget)]
        self.setLayout(column(content))
        for first, second in pairwise([before, *stops]):  # Qt puts newcomers last in the window's tab order.
            self.setTabOrder(first, second)
        return content

    def setVisible(self, visible: bool) -> None:
        if visible:
            _ = self.content
        super().setVisible(visible)
