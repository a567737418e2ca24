"""Showing users' text as text: Qt would read `<b>` in a label or a tooltip, and `&` in a menu, as markup."""

import html
import re
from collections.abc import Iterable
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QLabel, QSizePolicy

from mechlab.ui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is "muted", "good", "warning" or "harm"."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    if wrap:
        result.setMinimumWidth(40)
    return result


class TwoLines(QLabel):
    """Wraps onto a second line, and ends with an ellipsis if that is not enough."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def lines(self) -> list[str]:
        metrics, text = self.fontMetrics(), self.text()
        fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        if fitted == text:
            return [text]
        first = fitted.rpartition(" ")[0] or fitted[:-1]
        return [first, metrics.elidedText(text[len(first) :].lstrip(), Qt.TextElideMode.ElideRight, self.width())]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), LEFT, "\n".join(self.lines()))


def set_role(widget: QLabel, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def heading(text: str) -> QLabel:
    result = label(text.upper(), "heading")
    result.setFont(theme.font(0.85, bold=True))
    return result


def tip(*lines: str, table: Iterable[tuple[str, str]] = ()) -> str:
    """A tooltip: the first line in bold if more follows, then a table of names and figures."""
    rows = "".join(
        f"<tr><td>{html.escape(name)}&nbsp;&nbsp;</td><td align=right>{html.escape(value)}</td></tr>"
        for name, value in table
    )
    first, *rest = [html.escape(line) for line in lines if line] or [""]
    body = "<br>".join([f"<b>{first}</b>" if rest or rows else first, *rest])
    return f"<qt>{body}{f'<table style=white-space:pre>{rows}</table>' if rows else ''}</qt>" if first or rows else ""


def menu_text(text: str) -> str:
    """For menus, buttons, check boxes and tabs."""
    text = " ".join(text.split())
    return (text if len(text) <= 60 else text[:59] + "…").replace("&", "&&")


def file_stem(name: str) -> str:
    """A name that every file system takes."""
    stem = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", name).split())[:60].strip(" .") or "mech"
    return f"{stem} mech" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem) else stem


def draw(
    painter: QPainter, box: QRect | QRectF, text: str, colour: str | QColor, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, cut short with an ellipsis if it does not fit."""
    painter.setPen(QColor(colour))
    laid_out, width, height = _laid_out(text, QFont(painter.font()), int(box.width()) + 1)
    across, down = _shares(align)
    at = QPointF(box.left() + (box.width() - width) * across, round(box.top() + (box.height() - height) * down))
    painter.drawStaticText(at, laid_out)


@cache
def _shares(align: Qt.AlignmentFlag) -> tuple[float, float]:
    """How much of the spare width goes to the left of a text, and of the spare height above it."""
    flags = Qt.AlignmentFlag
    across = 1 if align & flags.AlignRight else 0.5 if align & flags.AlignHCenter else 0
    return across, 1 if align & flags.AlignBottom else 0.5 if align & flags.AlignVCenter else 0


@lru_cache(maxsize=2048)
def _laid_out(text: str, font: QFont, room: int) -> tuple[QStaticText, float, float]:
    """Shaping text is most of a repaint, and an edit changes little of it."""
    metrics = QFontMetricsF(font)
    fitted = metrics.elidedText(" ".join(text.splitlines()), Qt.TextElideMode.ElideRight, room)
    result = QStaticText(fitted)
    result.setTextFormat(Qt.TextFormat.PlainText)
    return result, metrics.horizontalAdvance(fitted), metrics.height()
