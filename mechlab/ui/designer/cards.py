"""The diagram with each sector's parts listed on its card."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from mechlab.engine.wording import number
from mechlab.model.parts import CONDITIONS
from mechlab.ui import theme
from mechlab.ui.designer.type_text import facts
from mechlab.ui.icons import icon
from mechlab.ui.mech_view import Card, MechView
from mechlab.ui.widgets.text import CENTRE, RIGHT, draw, tip

HARDPOINT = "◆"


class PartCards(MechView):
    gap, margin, least_width = 16, 8, 150

    def card_height(self, parts: int) -> float:
        return self.line * (max(parts, 1) + 1) + 16

    def head_box(self, card: Card) -> QRectF:
        return QRectF(card.box.left() + 4, card.box.top() + 4, card.box.width() - 8, self.line)

    def part_box(self, card: Card, index: int) -> QRectF:
        return QRectF(
            card.box.left() + 4, card.box.top() + 12 + self.line * (index + 1), card.box.width() - 8, self.line
        )

    def link_handle(self, card: Card) -> QRectF:
        return QRectF(card.box.right() - self.line - 5, card.box.top() + 4, self.line, self.line)

    def part_at(self, point: QPointF) -> str | None:
        card = self.card_at(point)
        for index, row in enumerate(card.parts) if card else ():
            if card and self.part_box(card, index).contains(point):
                return self.design.parts[row].id
        return None

    def paint_contents(self, painter: QPainter, card: Card, visible: QRectF) -> None:
        self._paint_head(painter, card)
        self._paint_parts(painter, card, visible)

    def _paint_head(self, painter: QPainter, card: Card) -> None:
        colours, handle = theme.current(), self.link_handle(card)
        stress, colour, share = self.stress(card)
        stress = stress if card.parts or stress != "0" else ""
        head = self.head_box(card).adjusted(4, 0, -self.line - 6, 0)
        bar = QRectF(head.left(), head.bottom() + 2, card.box.width() - 16, 2)
        painter.fillRect(bar, QColor(colours.line))
        bar.setWidth(bar.width() * share)
        painter.fillRect(bar, QColor(colour))
        icon("link", colours.muted).paint(painter, handle.adjusted(1, 1, -1, -1).toRect())
        small = theme.font(0.85)
        painter.setFont(small)
        draw(painter, head, stress, colour, RIGHT)
        head.setWidth(head.width() - painter.fontMetrics().horizontalAdvance(stress) - 6)
        painter.setFont(theme.font(bold=True))
        draw(painter, head, card.sector.name, colours.text)
        head.setLeft(head.left() + painter.fontMetrics().horizontalAdvance(card.sector.name) + 6)
        painter.setFont(small)
        if card.sector.facing and head.width() > painter.fontMetrics().horizontalAdvance("facing"):
            draw(painter, head, "facing", colours.muted)
        if not card.parts:
            draw(painter, card.box.adjusted(0, self.line, 0, 0), "Drop parts here", colours.muted, CENTRE)

    def _paint_parts(self, painter: QPainter, card: Card, visible: QRectF) -> None:
        colours, small, usual = theme.current(), theme.font(0.85), theme.font()
        timeline, selected = self.document.timeline, self.document.selection.parts
        for index, row in enumerate(card.parts):
            box = self.part_box(card, index)
            if not box.intersects(visible):
                continue
            part, part_type = self.design.parts[row], timeline.rig.types[row]
            if part.id in selected:
                painter.fillRect(box, QColor(colours.selection))
            painter.fillRect(
                QRectF(box.left() + 2, box.top() + 3, 3, box.height() - 6), QColor(colours.of_kind(part_type.kind))
            )
            box.adjust(10, 0, -4, 0)
            note, note_colour = self._state(row) or (f"{number(part_type.weight * part.amount, 2)} t", colours.muted)
            painter.setFont(small)
            draw(painter, box, note, note_colour, RIGHT)
            box.setWidth(box.width() - painter.fontMetrics().horizontalAdvance(note) - 4)
            painter.setFont(usual)
            amount = "" if part.amount == 1 else f"{number(part.amount, 3)}× "
            draw(painter, box, f"{HARDPOINT + ' ' if part_type.hardpoint else ''}{amount}{part.type}", colours.text)

    def _state(self, row: int) -> tuple[str, str] | None:
        """What is amiss with a part at the cursor."""
        timeline, colours, at = self.document.timeline, theme.current(), (self.document.turn - 1, row)
        if condition := int(timeline.condition[at]):
            return CONDITIONS[condition], colours.of_condition(condition)
        if timeline.wants_power[at] and not timeline.powered[at]:
            return "no power", colours.warning
        return None if timeline.wants_power[at] else ("off", colours.muted)

    def hint(self, point: QPointF) -> str:
        card = self.card_at(point)
        if card and self.link_handle(card).contains(point):
            return tip("Drag to another sector to link or unlink the two")
        if part_id := self.part_at(point):
            part, part_type = self.design.part(part_id), self.design.types()[part_id]
            return tip(
                f"{part.type} ({part.id})",
                f"{part_type.tech} tech {part_type.kind}",
                table=facts(part_type, part.amount),
            )
        return super().hint(point)
