"""The strip that is always in view: tons, energy, flux against peak heat, and the verdict."""

from math import inf
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent

from mechlab.analysis.figures import Figure, Figures
from mechlab.engine.events import verdict
from mechlab.engine.wording import number
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.icons import severity_icon
from mechlab.ui.session import HintedPanel, Session
from mechlab.ui.widgets.text import RIGHT, draw, tip

_MOST_SHARES = 14
_SEGMENTS = 20


class Gauge(NamedTuple):
    name: str
    used: float
    available: float
    severity: str  # if `used` is over what is available
    meaning: str
    figures: dict[str, Figure]
    decimals: int = 1

    @property
    def over(self) -> bool:
        return self.used > self.available + 1e-9

    @property
    def reading(self) -> str:
        return number(self.used, self.decimals)

    @property
    def limit(self) -> str:
        return "no limit" if self.available == inf else f"/ {number(self.available)}"

    @property
    def margin(self) -> str:
        if self.available == inf or not (self.used or self.available):
            return ""
        return f"{number(abs(self.available - self.used), self.decimals)} {'over' if self.over else 'spare'}"


def gauges(found: Figures) -> list[Gauge]:
    peak = {"Peak heat": found.peak_heat}
    return [
        Gauge(
            "Tons",
            found.tons.total,
            found.tons_allowed,
            "harm",
            "Parts and cargo, against what the size allows.",
            {"Tons": found.tons},
            decimals=2,
        ),
        Gauge(
            "Draw / supply",
            found.draw.total,
            found.supply.total,
            "harm",
            "Energy that the loadout draws, against what its reactors give.",
            {"Draw": found.draw, "Supply": found.supply},
        ),
        Gauge(
            "Peak heat / flux",
            found.peak_heat.total,
            found.total_flux.total,
            "warning",
            "Heat that flux cannot carry away in the same turn stresses its sector.",
            {**peak, "Total Flux": found.total_flux},
        ),
        Gauge(
            "Peak heat / shed",
            found.peak_heat.total,
            found.shedding.total,
            "warning",
            "Heat that is not shed fills the sinks, and then chokes the pool.",
            {**peak, "Most shed in a turn": found.shedding, "Capacity": found.capacity},
        ),
    ]


def explanation(name: str, figure: Figure) -> str:
    shares, rest = figure.shares[:_MOST_SHARES], figure.shares[_MOST_SHARES:]
    shares += [(f"{len(rest)} more", sum(value for _, value in rest))] if rest else []
    rows = [(label, number(value, 3)) for label, value in shares] or [("No part adds to it", "")]
    return tip(f"{name}: {number(figure.total, 3)}", table=rows)


class Strip(HintedPanel):
    watches = Change.DESIGN | Change.TIMELINE

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.gauges: list[Gauge] = []
        self.verdict = ""
        self.setFixedHeight(2 * self.fontMetrics().height() + 20)

    def refresh(self, change: Change) -> None:
        self.gauges, self.verdict = gauges(self.document.figures), verdict(self.document.timeline)
        if not self.document.complete and not self.document.timeline.first_harm:
            self.verdict += ", so far"
        readings = (f"{gauge.name} {gauge.reading} {gauge.limit}" for gauge in self.gauges)
        self.setAccessibleName("; ".join([*readings, self.verdict]))
        self.update()

    def box(self, index: int) -> QRectF:
        """Of a gauge, or of the verdict, which comes after them."""
        width = min(14 * self.fontMetrics().height(), self.width() * 0.15)
        left = 6 + index * (width + 4)
        return QRectF(left, 2, width if index < len(self.gauges) else self.width() - left - 6, self.height() - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, gauge in enumerate(self.gauges):
                self._paint_gauge(painter, index, gauge)
            severity = "harm" if self.document.timeline.first_harm else "good"
            name = f"VERDICT · {self.document.scenario.name[:40]}"
            box, _ = self._paint_cell(painter, len(self.gauges), name, self.verdict, severity)
            if len(self.design.loadouts) > 1:
                box.setLeft(box.left() + QFontMetrics(theme.font(0.8, bold=True)).horizontalAdvance(name) + 12)
                box.setHeight(self.fontMetrics().height())
                painter.setFont(theme.font(0.8))
                draw(painter, box, f"Gauges: {self.document.loadout}", theme.current().muted, RIGHT)

    def _paint_cell(
        self, painter: QPainter, index: int, name: str, text: str, severity: str | None
    ) -> tuple[QRectF, QRectF]:
        """Returns the inside of the cell, and what the text leaves of its line."""
        colours, line = theme.current(), self.fontMetrics().height()
        painter.fillRect(self.box(index), QColor(colours.panel))
        box = self.box(index).adjusted(8, 2, -8, -2)
        painter.setFont(theme.font(0.8, bold=True))
        draw(painter, QRectF(box.left(), box.top(), box.width(), line), name, colours.muted)
        value = QRectF(box.left(), box.top() + line - 1, box.width(), line + 5)
        if severity:
            severity_icon(severity).paint(painter, int(value.left()), int(value.top()) + 2, line, line)
            value.setLeft(value.left() + line + 5)
        painter.setFont(theme.font(1.2, bold=True))
        draw(painter, value, text, colours.of_severity(severity) if severity else colours.text)
        return box, value.adjusted(painter.fontMetrics().horizontalAdvance(text) + 5, 1, 0, 0)

    def _paint_gauge(self, painter: QPainter, index: int, gauge: Gauge) -> None:
        colours, severity = theme.current(), gauge.severity if gauge.over else None
        box, rest = self._paint_cell(painter, index, gauge.name.upper(), gauge.reading, severity)
        painter.setFont(theme.font())
        draw(painter, rest, gauge.limit, colours.muted)
        painter.setFont(theme.font(0.8))
        head = QRectF(box.left(), box.top(), box.width(), self.fontMetrics().height())
        if QFontMetrics(theme.font(0.8, bold=True)).horizontalAdvance(gauge.name.upper() + gauge.margin) < box.width():
            draw(painter, head, gauge.margin, colours.of_severity(severity or ""), RIGHT)
        scale, width = max(gauge.used, gauge.available) or 1, (box.width() + 2) / _SEGMENTS
        for segment in range(_SEGMENTS):
            beyond = gauge.over and (segment + 1) / _SEGMENTS > gauge.available / scale
            lit = segment / _SEGMENTS < gauge.used / scale
            colour = colours.of_severity(gauge.severity) if beyond else colours.sky if lit else colours.line
            painter.fillRect(QRectF(box.left() + segment * width, box.bottom() - 5, width - 2, 4), QColor(colour))

    def hint(self, at: QPointF) -> str:
        for index, gauge in enumerate(self.gauges):
            if self.box(index).contains(at):
                tables = (explanation(name, figure)[4:-5] for name, figure in gauge.figures.items())
                cells = "</td><td width=16></td><td>".join(tables)
                return f"<qt><table><tr><td>{cells}</td></tr></table>{gauge.meaning}</qt>"
        return tip(self.verdict, "Click to see why." if self.document.timeline.first_harm else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.box(len(self.gauges)).contains(event.position()):
            self.session.explain_first_harm()
