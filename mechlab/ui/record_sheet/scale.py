"""Round figures along an axis, and tracks of boxes to pencil a level on."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from mechlab.engine.wording import number
from mechlab.ui.record_sheet.ink import BLACK, GREY, RULE, SHADE, SMALL, TINY, WHITE, Face, Ink
from mechlab.ui.record_sheet.pages import Block

_MOST_BOXES = 60
_LABEL = Face(6.5, bold=True)
_TURNS, _TURN_ROW, _ROW_NAME = 16, 13.0, 75.0


def round_step(span: float, most: int, least: float = 0) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on that cuts the span into no more than that many."""
    wanted = max(span / most, least)
    power = 10.0 ** floor(log10(wanted))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= wanted * (1 - 1e-9))


def multiples(step: float, low: float, high: float) -> list[float]:
    return [step * index for index in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


class Zone(NamedTuple):
    low: float
    high: float
    label: str
    fill: str | None = None


@dataclass(frozen=True)
class Track:
    """From the first zone's low to the last zone's high."""

    zones: Sequence[Zone]
    least_step: float
    mark: tuple[float, str] | None = None

    @property
    def step(self) -> float:
        return round_step(self.zones[-1].high - self.zones[0].low, _MOST_BOXES, self.least_step)

    def block(self) -> Block:
        return Block(36, self._paint)

    def _paint(self, ink: Ink, area: QRectF) -> None:
        low, high = self.zones[0].low, self.zones[-1].high
        top, boxes, bottom = area.top() + 1, area.top() + 12, area.top() + 26

        def at(value: float) -> float:
            return area.left() + area.width() * (value - low) / (high - low)

        def upright(value: float, start: float, end: float, colour: str, weight: float) -> None:
            ink.line([QPointF(at(value), start), QPointF(at(value), end)], colour, weight)

        def span(zone: Zone, end: float) -> QRectF:
            return QRectF(QPointF(at(zone.low), top), QPointF(at(zone.high), end))

        zones = [zone for zone in self.zones if zone.high > zone.low]
        for zone in zones:
            ink.box(span(zone, bottom), None, zone.fill)
        for value in multiples(self.step, low, high):
            upright(value, boxes, bottom, GREY, 0.4)
        for value in multiples(max(self.step / 5, self.least_step), low, high):
            upright(value, bottom - 2.5, bottom, GREY, 0.3)
        ink.underline(QRectF(area.left(), boxes, area.width(), 0), GREY)
        for zone in zones:
            ink.box(span(zone, bottom), BLACK, weight=1)
            label = span(zone, boxes)
            fitting = (text for text in (zone.label, zone.label.split()[0]) if _LABEL.width(text) < label.width() - 1)
            ink.text(label, next(fitting, ""), _LABEL, "centre")
        room = int(area.width() / (1.5 * TINY.width(number(high)) + 2))
        for value in multiples(round_step(high - low, room, self.step), low, high):
            width = TINY.width(number(value))
            left = min(max(at(value) - width / 2, area.left()), area.right() - width)
            ink.text(QRectF(left, bottom + 1, width, 7), number(value), TINY)
        if self.mark and low <= self.mark[0] <= high:
            upright(self.mark[0], boxes, bottom, BLACK, 1.4)
            flag = QRectF(at(self.mark[0]), boxes, _LABEL.width(self.mark[1]) + 4, 8)
            ink.box(flag, BLACK, WHITE)
            ink.text(flag, self.mark[1], _LABEL, "centre")


def turn_grid(names: Sequence[str]) -> Block:
    """A row for each name and a column for each turn, to fill in as the battle goes."""

    def paint(ink: Ink, area: QRectF) -> None:
        step = (area.width() - _ROW_NAME) / _TURNS
        top = area.top() + 2
        for row, name in enumerate(["Turn", *names]):
            height = _TURN_ROW if row else 9
            ink.box(QRectF(area.left(), top, area.width(), height), RULE, None if row else SHADE, 0.4)
            ink.text(QRectF(area.left() + 2.5, top, _ROW_NAME - 3, height), name, SMALL)
            for turn in range(_TURNS):
                cell = QRectF(area.left() + _ROW_NAME + turn * step, top, step, height)
                ink.box(cell, RULE, weight=0.4)
                ink.text(cell, "" if row else str(turn + 1), SMALL, "centre")
            top += height

    return Block(12 + _TURN_ROW * len(names), paint)
