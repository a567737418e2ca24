"""Rich text whose links call back, by click or by Tab and Enter."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QFrame, QTextBrowser

from mechlab.ui import theme

SIGNS = {"good": "✓", "note": "•", "warning": "▲", "harm": "✖"}


def coloured(text: str, colour: str, *, bold: bool = False) -> str:
    return f'<span style="color:{colour}{";font-weight:bold" if bold else ""}">{escape(text)}</span>'


def sign(severity: str) -> str:
    return coloured(SIGNS[severity], theme.current().of_severity(severity), bold=True)


class LinkedText(QTextBrowser):
    """Make the links with `link`, then pass the whole to `show_html`. `link` and `coloured` escape users' text."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._html = ""
        self._calls: list[Callable[[], object]] = []
        self._next_calls: list[Callable[[], object]] = []
        self.anchorClicked.connect(self._follow)

    def link(self, text: str, call: Callable[[], object], colour: str | None = None) -> str:
        """Underlined in sky, unless it is given a colour."""
        self._next_calls.append(call)
        style = f"color:{colour};text-decoration:none" if colour else f"color:{theme.current().sky};font-weight:bold"
        return f'<a href="call:{len(self._next_calls) - 1}" style="{style}">{escape(text)}</a>'

    def show_html(self, html: str) -> None:
        self._calls, self._next_calls = self._next_calls, []
        if html != self._html:
            self._html, scrolled = html, self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(scrolled)

    def _follow(self, url: QUrl) -> None:
        self._calls[int(url.path())]()
