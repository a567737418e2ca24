"""What the sections are made of: headings, paragraphs, tables, chips and ruled lines."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from mechlab.ui.record_sheet.ink import BLACK, BODY, RULE, SMALL, TICK_BOX, Align, Face, Ink
from mechlab.ui.record_sheet.pages import GAP, Block, space, stacked

Paint = Callable[[Ink, QRectF], None]

_HEADING = Face(9, bold=True)
_PADDING = 2.5
_ROW = 13.0
_CHIP = 12.0
_WRITING_LINE = 18.0


def heading(title: str, note: str = "") -> Block:
    def paint(ink: Ink, area: QRectF) -> None:
        area = area.adjusted(0, 0, 0, -3)
        ink.text(area, title, _HEADING)
        ink.text(area.adjusted(_HEADING.width(title) + GAP, 0, 0, 0), note, SMALL, "right")
        ink.underline(area, BLACK, 1.1)

    return Block(16, paint)


def paragraph(text: str, width: float, face: Face = BODY, most: int = 4) -> Block:
    lines = face.wrap(text, width, most) if text.strip() else []
    return Block(len(lines) * face.leading, lambda ink, area: ink.lines(area, lines, face))


def notes(height: float) -> Block:
    """Ruled lines to write on, in what is left of a page; nothing if that is too little."""
    head = [space(GAP), heading("NOTES")]
    count = int((height - stacked(head).height) // _WRITING_LINE)
    return stacked([*head, *[Block(_WRITING_LINE, Ink.underline)] * count] if count >= 2 else [])


class Column(NamedTuple):
    title: str
    width: float = 0  # Those with no width share what the others leave, by `share`.
    align: Align = "left"
    face: Face = BODY
    share: float = 1


class Table:
    def __init__(self, width: float, *columns: Column) -> None:
        spare = width - sum(column.width for column in columns)
        shares = sum(column.share for column in columns if not column.width)
        self._columns = [one._replace(width=one.width or spare * one.share / shares) for one in columns]

    def titles(self) -> Block:
        return self._strip(10, [_written([column.title], SMALL, column.align) for column in self._columns])

    def row(self, *cells: str | Paint) -> Block:
        """A cell is text, which wraps, or a function that paints it."""
        height, paints = _ROW, []
        for column, cell in zip(self._columns, cells, strict=True):
            if isinstance(cell, str):
                lines = column.face.wrap(cell, column.width - 2 * _PADDING, 4)
                height = max(height, len(lines) * column.face.leading + 3)
                cell = _written(lines, column.face, column.align)
            paints.append(cell)
        return self._strip(height, paints)

    def _strip(self, height: float, paints: Sequence[Paint]) -> Block:
        def paint(ink: Ink, area: QRectF) -> None:
            left = area.left()
            for column, paint_cell in zip(self._columns, paints, strict=True):
                paint_cell(ink, QRectF(left + _PADDING, area.top(), column.width - 2 * _PADDING, height))
                left += column.width
            ink.underline(area)

        return Block(height, paint)


def _written(lines: list[str], face: Face, align: Align) -> Paint:
    return lambda ink, area: ink.lines(area, lines, face, align)


def write_in(ink: Ink, area: QRectF) -> None:
    ink.box(area.adjusted(0, 1.5, 0, -1.5), RULE)


class Chip(NamedTuple):
    """A short thing in a line of such things."""

    width: float
    paint: Paint


def word(text: str, face: Face = BODY, edge: str | None = None, fill: str | None = None) -> Chip:
    padding = _PADDING if edge or fill else 0

    def paint(ink: Ink, area: QRectF) -> None:
        if padding:
            ink.box(area, edge, fill)
        ink.text(area.adjusted(padding, 0, -padding, 0), text, face)

    return Chip(face.width(text) + 2 * padding, paint)


def to_tick(label: str, count: int = 1) -> Chip:
    """Boxes and then what they mean."""
    boxes = count * (TICK_BOX + 2) + 1

    def paint(ink: Ink, area: QRectF) -> None:
        for index in range(count):
            ink.tick_box(area.left() + index * (TICK_BOX + 2), area.center().y())
        ink.text(area.adjusted(boxes, 0, 0, 0), label)

    return Chip(boxes + BODY.width(label), paint)


def chip_lines(chips: Iterable[Chip], width: float, gap: float = GAP) -> list[Block]:
    lines: list[list[tuple[float, Chip]]] = []
    left = width
    for chip in chips:
        if left + chip.width > width or not lines:
            lines.append([])
            left = 0
        lines[-1].append((left, chip))
        left += chip.width + gap

    def paint(line: list[tuple[float, Chip]], ink: Ink, area: QRectF) -> None:
        for left, chip in line:
            chip.paint(ink, QRectF(area.left() + left, area.top() + 1.5, min(chip.width, width), _CHIP))

    return [Block(_CHIP + 3, partial(paint, line)) for line in lines]
