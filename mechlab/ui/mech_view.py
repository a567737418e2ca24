"""The mech as a diagram: sectors as cards, coloured by their stress at the cursor, with links between them."""

from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent

from mechlab.analysis.causes.cause import Focus
from mechlab.analysis.margins import sector_thresholds, thresholds_reached
from mechlab.engine.wording import stress_text
from mechlab.model import chassis
from mechlab.model.design import Sector
from mechlab.model.parts import CONDITIONS
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.session import HintedPanel, Session
from mechlab.ui.widgets.text import RIGHT, draw, tip


class Card(NamedTuple):
    sector: Sector
    row: int  # in the design's sectors
    box: QRectF
    parts: list[int]  # rows in the design's parts


class MechView(HintedPanel):
    """Put it in a scroll area. A click on a card asks why its stress is what it is."""

    watches = Change.DESIGN | Change.TIMELINE | Change.CURSOR | Change.SELECTION
    gap, margin, least_width = 12, 4, 84

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cards: dict[str, Card] = {}
        self.thresholds: dict[str, tuple[int, int, int]] = {}
        self.columns: dict[int, float] = {}  # where each column and row of cells that is in use starts
        self.rows: dict[int, float] = {}
        self.line = self.fontMetrics().height() + 2
        self.setAccessibleName("The mech's sectors")

    def refresh(self, change: Change) -> None:
        if Change.DESIGN in change:
            self.thresholds = sector_thresholds(self.design)
            self._arrange()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def card_height(self, parts: int) -> float:
        return 2 * self.line + 8

    def _arrange(self) -> None:
        cells, members = chassis.cells(self.design), {sector.name: list[int]() for sector in self.design.sectors}
        for row, part in enumerate(self.design.parts):
            members[part.sector].append(row)
        columns, rows = (sorted({cell[axis] for cell in cells.values()}) for axis in (0, 1))
        heights = dict.fromkeys(rows, 0.0)
        for name, (_, row) in cells.items():
            heights[row] = max(heights[row], self.card_height(len(members[name])))
        frame = 2 * self.margin - self.gap
        least = (
            len(columns) * (self.least_width + self.gap) + frame,
            sum(heights.values()) + len(rows) * self.gap + frame,
        )
        self.setMinimumSize(max(int(least[0]), 0), max(int(least[1]), 0))
        width = self.least_width + max(self.width() - least[0], 0) / (len(columns) or 1)
        heights = {row: height + max(self.height() - least[1], 0) / len(rows) for row, height in heights.items()}
        self.columns = {column: self.margin + at * (width + self.gap) for at, column in enumerate(columns)}
        tops = accumulate((height + self.gap for height in heights.values()), initial=float(self.margin))
        self.rows = dict(zip(rows, tops, strict=False))
        self.cards = {}
        for index, sector in enumerate(self.design.sectors):
            column, row = cells[sector.name]
            box = QRectF(self.columns[column], self.rows[row], width, heights[row])
            self.cards[sector.name] = Card(sector, index, box, members[sector.name])

    def card_at(self, point: QPointF) -> Card | None:
        return next((card for card in self.cards.values() if card.box.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for card in self.cards.values():
                if card.box.intersects(QRectF(event.rect())):
                    self._paint_card(painter, card)
                    self.paint_contents(painter, card, QRectF(event.rect()))
            for one, other in self.design.links():
                self._paint_link(painter, self.cards[one].box, self.cards[other].box)
            self.paint_overlay(painter)

    def stress(self, card: Card) -> tuple[str, str, float]:
        """In words against its next threshold, with a colour, and as a share of the way to disabled."""
        stress = float(self.document.timeline.peak_stress[self.document.turn - 1, card.row])
        limits, colours = self.thresholds.get(card.sector.name), theme.current()
        if limits is None:
            return stress_text(stress), colours.muted, 0
        passed = thresholds_reached(stress, limits)
        colour = colours.of_condition(passed) if passed else colours.ember if stress > 1e-9 else colours.muted
        return f"{stress_text(stress)} / {limits[min(passed, 2)]}", colour, min(stress / limits[1], 1)

    def _paint_card(self, painter: QPainter, card: Card) -> None:
        colours, box = theme.current(), card.box
        chosen = self.document.selection.sector == card.sector.name
        _, colour, share = self.stress(card)
        painter.setPen(QPen(QColor(colours.sky if chosen else colours.line), 1.5 if chosen else 1))
        painter.setBrush(theme.mix(colours.panel, colour, 0.16 * share))
        painter.drawRoundedRect(box, 4, 4)
        if card.sector.facing:
            painter.fillRect(QRectF(box.left() + 3, box.top() - 1, box.width() - 6, 3), QColor(colours.text))

    def paint_contents(self, painter: QPainter, card: Card, visible: QRectF) -> None:
        colours, (text, colour, _) = theme.current(), self.stress(card)
        first = QRectF(card.box.left() + 6, card.box.center().y() - self.line, card.box.width() - 12, self.line)
        painter.setFont(theme.font(0.9, bold=True))
        draw(painter, first, card.sector.name, colours.text)
        painter.setFont(theme.font(0.9))
        draw(painter, first.translated(0, self.line), text, colour)
        if harmed := int((self.document.timeline.condition[self.document.turn - 1, card.parts] > 0).sum()):
            draw(painter, first.translated(0, self.line), f"✖{harmed}", colours.harm, RIGHT)

    def paint_overlay(self, painter: QPainter) -> None:
        if not self.cards:
            draw(painter, self.rect(), "No sectors", theme.current().muted, Qt.AlignmentFlag.AlignCenter)

    def _paint_link(self, painter: QPainter, one: QRectF, other: QRectF) -> None:
        """Between the nearest edges or corners; dotted where it passes over other cards."""

        def nearest(box: QRectF, to: QRectF) -> QPointF:
            inner = box.adjusted(1, 1, -1, -1)
            return QPointF(
                min(max(to.center().x(), inner.left()), inner.right()),
                min(max(to.center().y(), inner.top()), inner.bottom()),
            )

        link, colour = QLineF(nearest(one, other), nearest(other, one)), QColor(theme.current().muted)
        far = link.length() > 3 * self.gap
        painter.setPen(QPen(colour, 1.5 if far else 2, Qt.PenStyle.DotLine if far else Qt.PenStyle.SolidLine))
        painter.drawLine(link)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for end in (link.p1(), link.p2()):
            painter.drawEllipse(end, 3, 3)

    def hint(self, point: QPointF) -> str:
        card = self.card_at(point)
        if card is None:
            return ""
        conditions, parts = self.document.timeline.condition[self.document.turn - 1], self.design.parts
        return tip(
            card.sector.name + (", facing" if card.sector.facing else ""),
            f"Stress on turn {self.document.turn} / next threshold: {self.stress(card)[0]}",
            f"Linked to {', '.join(chassis.neighbours(self.design)[card.sector.name]) or 'nothing'}",
            table=[(parts[row].type, CONDITIONS[conditions[row]]) for row in card.parts[:20]],
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if card := self.card_at(event.position()):
            self.document.select(sector=card.sector.name)
            self.document.explain(Focus("sector", card.sector.name), self.document.turn)
