"""Odds as bars, each with its figure and its margin of error."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mechlab.analysis.risk import Odds
from mechlab.ui import theme
from mechlab.ui.plots.decoration import pen
from mechlab.ui.widgets.text import RIGHT, draw, tip

_BAR = 6
_GAP = 9


class Bar(NamedTuple):
    name: str
    odds: Odds
    colour: str


class OddsBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        table = [(bar.name, f"{bar.odds.text} ({bar.odds.margin_text})") for bar in bars]
        self.setToolTip(tip("Odds, with their 95% margins of error", table=table))
        self.setAccessibleName("; ".join(map(" ".join, table)))
        self.setFixedHeight(len(bars) * self._pitch())
        self.update()

    def _pitch(self) -> int:
        return self.fontMetrics().height() + _BAR + _GAP

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line, width = theme.current(), self.fontMetrics().height(), self.width()
        with QPainter(self) as painter:
            for index, (name, odds, colour) in enumerate(self.bars):
                room = QRectF(0, index * self._pitch(), width, line)
                for text, font, shade in (
                    (odds.text, theme.font(bold=True), colours.text),
                    (odds.margin_text, theme.font(0.85), colours.muted),
                ):
                    painter.setFont(font)
                    draw(painter, room, text, shade, RIGHT)
                    room.adjust(0, 0, -max(painter.fontMetrics().horizontalAdvance(text) + 8, 3.6 * line), 0)
                painter.setFont(theme.font())
                draw(painter, room, name, colours.text)
                track = QRectF(0, room.bottom() + 2, width - 1, _BAR)
                painter.fillRect(track, theme.faded(colours.line, 0.6))
                painter.fillRect(track.adjusted(0, 0, (odds.share - 1) * track.width(), 0), QColor(colour))
                painter.setPen(pen(colours.text))
                low, high, middle = odds.low * track.width(), odds.high * track.width(), track.center().y()
                painter.drawLine(QLineF(low, middle, high, middle))
                for x in (low, high) if odds.high else ():
                    painter.drawLine(QLineF(x, track.top() - 1, x, track.bottom()))
