"""The sector diagram: a card for each sector, and the links between them."""

from collections import Counter
from math import isqrt

from PySide6.QtCore import QMarginsF, QPointF, QRectF

from mechlab.model import chassis
from mechlab.model.design import Design
from mechlab.ui.record_sheet.blocks import heading
from mechlab.ui.record_sheet.ink import BLACK, GREY, RULE, SHADE, STRONG, TINY, WHITE, Face, Ink
from mechlab.ui.record_sheet.pages import Block, stacked

_CELL_WIDTH, _CELL_HEIGHT = 92.0, 52.0
_GUTTER = 14.0
_HALF_GUTTERS = QMarginsF(*[_GUTTER / 2] * 4)
_MOST_COLUMNS = 8
_BAR = 11.0
_TALLEST = 440.0


class Diagram:
    """Drawn at its natural size, and scaled down if that is too large."""

    def __init__(self, design: Design) -> None:
        self._design = design
        cells = _closed_up(_folded(_closed_up(chassis.cells(design))))
        self._cards = {
            name: QRectF(column * _CELL_WIDTH, row * _CELL_HEIGHT, _CELL_WIDTH, _CELL_HEIGHT) - _HALF_GUTTERS
            for name, (column, row) in cells.items()
        }
        self.width, self._height = _extent(cells, 0) * _CELL_WIDTH, _extent(cells, 1) * _CELL_HEIGHT

    def block(self, width: float) -> Block:
        if not self._cards:
            return stacked([heading("SECTORS"), Block(13, lambda ink, area: ink.text(area, "No sectors yet."))])
        scale = min(1, width / self.width, _TALLEST / self._height)

        def paint(ink: Ink, area: QRectF) -> None:
            ink.painter.save()
            ink.painter.translate(area.center().x() - self.width * scale / 2, area.top())
            ink.painter.scale(scale, scale)
            self._paint_links(ink)
            self._paint_cards(ink)
            ink.painter.restore()

        return stacked([heading("SECTORS", "A black bar marks a facing sector."), Block(self._height * scale, paint)])

    def _paint_links(self, ink: Ink) -> None:
        detours = 0
        for one, other in self._design.links():
            start, end = self._cards[one], self._cards[other]
            apart = end.center() - start.center()
            if abs(apart.x()) <= _CELL_WIDTH and abs(apart.y()) <= _CELL_HEIGHT:
                ink.line(_straight(start, end), BLACK, 1.3)
            else:
                ink.line(_detour(start, end, detours), GREY, 0.9, (2.5, 1.2))
                detours += 1

    def _paint_cards(self, ink: Ink) -> None:
        fitted = Counter(part.sector for part in self._design.parts)
        for index, sector in enumerate(self._design.sectors, 1):
            card = self._cards[sector.name]
            bar = QRectF(card.left(), card.top(), card.width(), _BAR)
            ink.box(card, None, WHITE)
            ink.box(bar, None, BLACK if sector.facing else SHADE)
            ink.box(card, weight=0.9)
            face = Face(STRONG.size, True, WHITE if sector.facing else BLACK)
            ink.text(bar.adjusted(3, 0, -2, 0), f"{index}  {sector.name}", face)
            count = fitted[sector.name]
            about = ["facing"] * sector.facing + [f"{count} part{'' if count == 1 else 's'}"]
            body = card.adjusted(3, _BAR + 3, -3, -3)
            stress = body.adjusted(body.width() - 42, 0, 0, 0)
            ink.lines(body.adjusted(0, 0, -43, 0), about, TINY)
            ink.box(stress, RULE)
            ink.text(QRectF(stress.left() + 1.5, stress.top(), stress.width(), 7), "stress", TINY)


def _extent(cells: dict[str, chassis.Cell], axis: int) -> int:
    return len({cell[axis] for cell in cells.values()})


def _closed_up(cells: dict[str, chassis.Cell]) -> dict[str, chassis.Cell]:
    """Without empty rows and columns."""
    columns, rows = (sorted({cell[axis] for cell in cells.values()}) for axis in (0, 1))
    return {name: (columns.index(column), rows.index(row)) for name, (column, row) in cells.items()}


def _folded(cells: dict[str, chassis.Cell]) -> dict[str, chassis.Cell]:
    """A mech too wide to read goes on in a strip beneath."""
    wide, high = max(_MOST_COLUMNS, isqrt(len(cells))), _extent(cells, 1)
    return {name: (column % wide, row + column // wide * high) for name, (column, row) in cells.items()}


def _towards(card: QRectF, other: QRectF) -> QPointF:
    """The corner, or the middle of the side, that faces the other card."""
    apart = other.center() - card.center()
    across, down = ((step > 0) - (step < 0) for step in (apart.x(), apart.y()))
    return card.center() + QPointF(across * card.width() / 2, down * card.height() / 2)


def _straight(start: QRectF, end: QRectF) -> list[QPointF]:
    return [_towards(start, end), _towards(end, start)]


def _detour(start: QRectF, end: QRectF, index: int) -> list[QPointF]:
    """Along the gutters, because a straight line behind other cards would seem to link those too."""
    lane = _GUTTER * (0.3, 0.5, 0.7)[index % 3]
    shift = 9 + 3 * (index % 5)
    rightwards, downwards = end.left() > start.left(), end.top() >= start.top()
    leaves = QPointF(
        start.center().x() + (shift if rightwards else -shift), start.bottom() if downwards else start.top()
    )
    arrives = QPointF(end.left() if rightwards else end.right(), end.center().y() + shift / 2)
    y = leaves.y() + (lane if downwards else -lane)
    x = arrives.x() + (-lane if rightwards else lane)
    return [leaves, QPointF(leaves.x(), y), QPointF(x, y), QPointF(x, arrives.y()), arrives]
