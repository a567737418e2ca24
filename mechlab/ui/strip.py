"""The strip that is always in view: tons, energy, flux against peak heat, and the verdict."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from mechlab.analysis.figures import Figure, Figures
from mechlab.engine.events import verdict
from mechlab.engine.wording import number
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.icons import severity_icon
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.text import RIGHT, draw, tip

_MOST_SHARES = 14


class Gauge(NamedTuple):
    name: str
    used: float
    available: float
    text: str
    severity: str  # if `used` is over what is available
    figures: dict[str, Figure]

    @property
    def over(self) -> bool:
        return self.used > self.available + 1e-9


def gauges(found: Figures) -> list[Gauge]:
    tons, allowed, draw_total, supply = found.tons.total, found.tons_allowed, found.draw.total, found.supply.total
    peak, flux = found.peak_heat.total, found.total_flux.total
    weight = f"{number(tons, 2)} t" if allowed == float("inf") else f"{number(tons, 2)} of {number(allowed)} t"
    energy, heat = (
        {"Draw": found.draw, "Supply": found.supply},
        {"Peak heat": found.peak_heat, "Total Flux": found.total_flux},
    )
    shed = {"Peak heat": found.peak_heat, "Most shed in a turn": found.shedding, "Capacity": found.capacity}
    return [
        Gauge("Tons", tons, allowed, weight, "harm", {"Tons": found.tons}),
        Gauge("Draw / supply", draw_total, supply, f"{number(draw_total)} of {number(supply)}", "harm", energy),
        Gauge("Peak heat / flux", peak, flux, f"{number(peak)} of {number(flux)}", "warning", heat),
        Gauge(
            "Peak heat / shed",
            peak,
            found.shedding.total,
            f"{number(peak)} of {number(found.shedding.total)}",
            "warning",
            shed,
        ),
    ]


def explanation(name: str, figure: Figure) -> str:
    shares, rest = figure.shares[:_MOST_SHARES], figure.shares[_MOST_SHARES:]
    shares += [(f"{len(rest)} more", sum(value for _, value in rest))] if rest else []
    rows = [(label, number(value, 3)) for label, value in shares] or [("No part adds to it", "")]
    return tip(f"{name}: {number(figure.total, 3)}", table=rows)


class Strip(Panel):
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
        self.setAccessibleName("; ".join([*(f"{gauge.name} {gauge.text}" for gauge in self.gauges), self.verdict]))
        self.update()

    def box(self, index: int) -> QRectF:
        """Of a gauge, or of the verdict, which comes after them."""
        width = min(11 * self.fontMetrics().height(), self.width() * 0.16)
        left = 6 + index * (width + 4)
        return QRectF(left, 2, width if index < len(self.gauges) else self.width() - left - 6, self.height() - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, timeline, line = theme.current(), self.document.timeline, self.fontMetrics().height()
        small, large = theme.font(0.8, bold=True), theme.font(1.1, bold=True)
        with QPainter(self) as painter:

            def cell(index: int, name: str, text: str, severity: str | None) -> QRectF:
                painter.fillRect(self.box(index), QColor(colours.panel))
                box = self.box(index).adjusted(8, 2, -8, -2)
                painter.setFont(small)
                draw(painter, QRectF(box.left(), box.top(), box.width(), line), name, colours.muted)
                value = QRectF(box.left(), box.top() + line, box.width(), line + 4)
                if severity:
                    severity_icon(severity).paint(painter, int(value.left()), int(value.top()) + 2, line, line)
                    value.setLeft(value.left() + line + 5)
                painter.setFont(large)
                draw(painter, value, text, colours.of_severity(severity) if severity else colours.text)
                return box

            for index, gauge in enumerate(self.gauges):
                box = cell(index, gauge.name.upper(), gauge.text, gauge.severity if gauge.over else None)
                bar = QRectF(box.left(), box.bottom() - 4, box.width(), 3)
                painter.fillRect(bar, QColor(colours.line))
                bar.setWidth(bar.width() * (1 if gauge.over else gauge.used / (gauge.available or 1)))
                painter.fillRect(bar, QColor(colours.of_severity(gauge.severity) if gauge.over else colours.sky))
            severity = "harm" if timeline.first_harm else "good"
            box = cell(len(self.gauges), f"VERDICT · {self.document.scenario.name[:40]}", self.verdict, severity)
            if self.document.loadout and box.width() > 30 * line:
                painter.setFont(theme.font(0.8))
                where = QRectF(box.center().x(), box.top(), box.width() / 2, line)
                draw(painter, where, f"Gauges show loadout {self.document.loadout}", colours.muted, RIGHT)

    def hint(self, at: QPoint) -> str:
        for index, gauge in enumerate(self.gauges):
            if self.box(index).contains(at):
                tables = (explanation(name, figure)[4:-5] for name, figure in gauge.figures.items())
                return f"<qt><table><tr><td>{'</td><td width=16></td><td>'.join(tables)}</td></tr></table></qt>"
        return tip(self.verdict, "Click to see why." if self.document.timeline.first_harm else "")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.hint(event.pos()), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.box(len(self.gauges)).contains(event.position()):
            self.session.explain_first_harm()
