"""Draws the orders grid. Every state has a pattern or a letter as well as a colour."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPixmap

from mechlab.analysis.part_states import PartState
from mechlab.engine.arrays import Array
from mechlab.model.orders import ORDER_KINDS
from mechlab.ui import theme
from mechlab.ui.orders.cells import Cells, Fate
from mechlab.ui.orders.lanes import SWITCH, Lane
from mechlab.ui.widgets.text import CENTRE, RIGHT, draw

_ROOMY = 9  # A cell this wide is drawn by itself, with its sign.
_SECTION = 52


class Geometry(NamedTuple):
    left: float  # of the cells, in pixels
    right: float
    shown: tuple[float, float]  # the turns at those edges
    line: int  # the height of the ruler and of each lane
    scrolled: int
    height: int

    @property
    def cell(self) -> float:
        return (self.right - self.left) / (self.shown[1] - self.shown[0])

    def x(self, turn: float) -> float:
        return self.left + (turn - self.shown[0]) * self.cell

    def turn_at(self, x: float) -> float:
        return self.shown[0] + (x - self.left) / self.cell

    def y(self, lane: int) -> int:
        return (lane + 1) * self.line - self.scrolled

    def lane_at(self, y: float) -> int:
        return floor((y + self.scrolled) / self.line) - 1

    def box(self, lane: int, first: int, last: int, lanes: int = 1) -> QRectF:
        return QRectF(self.x(first - 0.5), self.y(lane), (last - first + 1) * self.cell, lanes * self.line)

    @property
    def turns(self) -> range:
        return range(max(floor(self.shown[0] + 0.5), 1), ceil(self.shown[1] - 0.5) + 1)

    @property
    def cells(self) -> QRectF:
        return QRectF(QPointF(self.left, self.line), QPointF(self.right, self.height))


def draw_state(painter: QPainter, box: QRectF, state: int) -> None:
    colours, style = theme.current(), Qt.BrushStyle
    colour, pattern = {
        PartState.OFF: (colours.panel, None),
        PartState.WORKING: (colours.good, None),
        PartState.BOOTING: (colours.sky, style.FDiagPattern),
        PartState.RUNNING_ON: (colours.ember, style.BDiagPattern),
        PartState.DRY: (colours.warning, style.Dense6Pattern),
        PartState.UNPOWERED: (colours.warning, style.VerPattern),
        PartState.OUT: (colours.harm, style.DiagCrossPattern),
    }[PartState(state)]
    painter.fillRect(box, theme.faded(colour, 0.13))
    if pattern:
        painter.fillRect(box, QBrush(theme.faded(colour, 0.7), pattern))
    elif state == PartState.WORKING:
        painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), theme.faded(colour, 0.5))


def draw_order(painter: QPainter, box: QRectF, fate: int, colour: str, sign: str = "") -> None:
    colours = theme.current()
    if fate == Fate.DONE:
        painter.fillRect(box, QColor(colour))
    else:
        colour = colours.harm if fate == Fate.REFUSED else colour
        painter.fillRect(box, theme.mix(colours.panel, colour, 0.25 if fate == Fate.REFUSED else 0.08))
        painter.setPen(QColor(colour))
        painter.drawRect(box.adjusted(0, 0, -1, -1))
        sign = "✕" if fate == Fate.REFUSED else sign
    if box.width() + 1 >= painter.fontMetrics().horizontalAdvance(sign) > 0:
        painter.setPen(QColor(colours.panel if fate == Fate.DONE else colour))
        painter.drawText(box, CENTRE, sign)


def lane_colour(lane: Lane) -> str:
    colours = theme.current()
    if lane.sort in ORDER_KINDS and ORDER_KINDS[lane.sort].side == "enemy":
        return colours.of_series(2)
    return {"Fire": colours.ember, "Enemy": colours.of_series(2), "Core": colours.sky}.get(lane.section, colours.text)


def _runs(codes: Array, geometry: Geometry) -> Iterator[tuple[int, int, int]]:
    """First turn, last turn and code of each stretch in view. Turns too narrow to see show their gravest."""
    turns, step = geometry.turns, max(ceil(3 / geometry.cell), 1)
    codes = codes[turns.start - 1 : turns.stop - 1]
    if not len(codes):
        return
    merged = np.maximum.reduceat(codes, np.arange(0, len(codes), step))
    starts = [0, *(np.flatnonzero(merged[1:] != merged[:-1]) + 1).tolist(), len(merged)]
    for start, stop in pairwise(starts):
        if merged[start]:
            yield turns.start + start * step, turns.start + min(stop * step, len(codes)) - 1, int(merged[start])


def draw_grid(painter: QPainter, geometry: Geometry, lanes: Sequence[Lane], cells: Cells) -> None:
    colours = theme.current()
    visible = range(max(geometry.lane_at(geometry.line), 0), min(geometry.lane_at(geometry.height) + 1, len(lanes)))
    fonts = theme.font(0.85), theme.font(0.75, bold=True)
    for index in visible:
        lane, y = lanes[index], geometry.y(index)
        opens = index == 0 or lanes[index - 1].section != lane.section
        painter.setClipRect(QRectF(0, geometry.line, geometry.right, geometry.height))
        painter.setPen(theme.faded(colours.line, 1 if opens else 0.45))
        painter.drawLine(QLineF(0 if opens else geometry.left, y, geometry.right, y))
        painter.setFont(fonts[0])
        draw(painter, QRectF(_SECTION, y, geometry.left - _SECTION - 6, geometry.line), lane.label, colours.text, RIGHT)
        painter.setFont(fonts[1])
        if opens or index == visible.start:
            heading = QRectF(
                8, max(y, geometry.line) if not opens and _same(lanes, index) else y, _SECTION, geometry.line
            )
            draw(painter, heading, lane.section.upper(), lane_colour(lane))
        painter.setClipRect(geometry.cells)
        _draw_lane(painter, geometry, index, lane, cells)
    painter.setClipping(False)
    _draw_ruler(painter, geometry, cells, geometry.y(visible.stop))


def _same(lanes: Sequence[Lane], index: int) -> bool:
    return index + 1 < len(lanes) and lanes[index + 1].section == lanes[index].section


def _draw_lane(painter: QPainter, geometry: Geometry, index: int, lane: Lane, cells: Cells) -> None:
    for first, last, state in _runs(cells.states(lane), geometry):
        if state != PartState.WORKING or lane.sort == SWITCH:
            draw_state(painter, geometry.box(index, first, last).adjusted(0, 1, 0, 0), state)
    colour, runs = lane_colour(lane), list(_runs(cells.fates(lane), geometry))
    if geometry.cell < _ROOMY:
        for first, last, fate in runs:
            draw_order(painter, geometry.box(index, first, last).adjusted(0, 3, 0, -2), fate, colour)
        return
    signs, left, width = cells.signs(lane, geometry.turns), geometry.x(-0.5) + 2, geometry.cell
    size, top = (round(width) - 3, geometry.line - 5, painter.device().devicePixelRatioF()), geometry.y(index) + 3
    for first, last, fate in runs:
        for turn in range(first, last + 1):
            painter.drawPixmap(
                round(left + turn * width), top, _tile(fate, colour, signs[turn], *size, theme.current())
            )


@lru_cache(maxsize=256)
def _tile(fate: int, colour: str, sign: str, width: int, height: int, ratio: float, _: theme.Theme) -> QPixmap:
    tile = QPixmap(QSize(width, height) * ratio)
    tile.setDevicePixelRatio(ratio)
    tile.fill(QColor(colour))
    with QPainter(tile) as painter:
        painter.setFont(theme.font(0.78))
        draw_order(painter, QRectF(0, 0, width, height), fate, colour, sign)
    return tile


def _draw_ruler(painter: QPainter, geometry: Geometry, cells: Cells, bottom: int) -> None:
    colours, scenario = theme.current(), cells.timeline.scenario
    painter.setFont(theme.font(0.75))
    widest = painter.fontMetrics().horizontalAdvance(f"{geometry.turns.stop:,}") + 6
    step = next(
        step * 10**power for power in range(9) for step in (1, 2, 5) if step * 10**power * geometry.cell >= widest
    )
    draw(painter, QRectF(_SECTION, 0, geometry.left - _SECTION - 6, geometry.line), "Turn", colours.muted, RIGHT)
    painter.setClipRect(QRectF(geometry.left, 0, geometry.right - geometry.left, geometry.height))
    for turn in range(ceil(geometry.turns.start / step) * step, geometry.turns.stop, step):
        draw(
            painter, QRectF(geometry.x(turn) - widest, 0, 2 * widest, geometry.line), f"{turn:,}", colours.muted, CENTRE
        )
    painter.setPen(theme.faded(colours.line, 0.45))
    for turn in geometry.turns if geometry.cell >= _ROOMY else ():
        painter.drawLine(QLineF(geometry.x(turn - 0.5), geometry.line, geometry.x(turn - 0.5), bottom))
    for first, last in ((1, scenario.committed), (scenario.turns + 1, geometry.turns.stop)):
        if first <= last:
            shade = QRectF(geometry.x(first - 0.5), 0, (last - first + 1) * geometry.cell, bottom)
            painter.fillRect(shade, theme.faded(colours.muted, 0.18))
    if scenario.parent and scenario.forked_at:
        painter.setPen(QColor(colours.sky))
        painter.drawLine(QLineF(geometry.x(scenario.forked_at - 0.5), 0, geometry.x(scenario.forked_at - 0.5), bottom))
    painter.setClipping(False)
