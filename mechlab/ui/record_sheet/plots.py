"""The window's charts, drawn for paper."""

from PySide6.QtCore import QPointF, QRectF

from mechlab.engine.wording import number
from mechlab.ui.plots.chart import Chart
from mechlab.ui.plots.decoration import Frame
from mechlab.ui.record_sheet.blocks import Chip, chip_lines, word
from mechlab.ui.record_sheet.curves import LEGEND, legend_entry, paint_curves
from mechlab.ui.record_sheet.ink import BLACK, SMALL, STRONG, WHITE, Face, Ink
from mechlab.ui.record_sheet.pages import Block, space, stacked
from mechlab.ui.record_sheet.scale import multiples, round_step
from mechlab.ui.theme import mix

_HEIGHT = 152.0
_LEFT, _ABOVE, _RIGHT, _BELOW = 44.0, 8.0, 78.0, 19.0
_MARK = 6.0
_GRID = "#cccccc"
_MARK_FILLS = {"warning": WHITE, "harm": BLACK}  # The graver is drawn last.


def plot(chart: Chart, width: float) -> Block:
    series = list(chart.series)
    legend = [word(chart.title, STRONG), *(legend_entry(index, one, width / 4) for index, one in enumerate(series))]
    legend += [_mark_entry(kind) for kind in _MARK_FILLS if any(mark.severity == kind for mark in chart.marks)]

    def paint(ink: Ink, area: QRectF) -> None:
        frame = Frame(area.adjusted(_LEFT, _ABOVE, -_RIGHT, -_BELOW), chart.x_range, chart.y_range)
        _paint_bands(ink, frame, chart)
        _paint_axes(ink, frame, chart)
        _paint_levels(ink, frame, chart)
        paint_curves(ink, frame, series)
        for severity in _MARK_FILLS:
            places = {
                round(frame.x(mark.x) / _MARK): frame.x(mark.x) for mark in chart.marks if mark.severity == severity
            }
            for x in places.values():
                _paint_mark(ink, QPointF(x, frame.box.top() - 1), severity)

    return stacked([space(3), *chip_lines(legend, width, 9), Block(_HEIGHT, paint)])


def _paint_bands(ink: Ink, frame: Frame, chart: Chart) -> None:
    box = frame.box
    for band in chart.bands:
        area = QRectF(QPointF(box.left(), frame.y(band.high)), QPointF(box.right(), frame.y(band.low)))
        if area.height() > 0:
            ink.box(area, None, mix(WHITE, band.colour, 0.1).name())
        if area.height() > LEGEND.size:
            ink.text(
                QRectF(box.right() + 3, area.top(), _RIGHT - 3, area.height()), band.name, Face(6.5, True, band.colour)
            )


def _paint_levels(ink: Ink, frame: Frame, chart: Chart) -> None:
    box, labelled = frame.box, float("inf")
    for y in (frame.y(band.low) for band in chart.bands):
        ink.line([QPointF(box.left(), y), QPointF(box.right() + _RIGHT / 2, y)], BLACK, 0.6)
    for level in sorted(chart.levels, key=lambda level: level.y):
        if not level.name or level.y > frame.y_range[1]:
            continue
        y = frame.y(level.y)
        ink.line([QPointF(box.left(), y), QPointF(box.right(), y)], level.colour, 0.7, (2, 2))
        if labelled - y > LEGEND.leading:
            face, labelled = Face(6.5, True, level.colour), y
            ink.text(QRectF(box.right() + 3, y - 4, _RIGHT - 3, 8), face.cut_start(level.name, _RIGHT - 3), face)


def _paint_axes(ink: Ink, frame: Frame, chart: Chart) -> None:
    box, (left, right), (low, high) = frame
    for value in multiples(round_step(right - left, 16, 1), left, right):
        x = frame.x(value)
        ink.line([QPointF(x, box.top()), QPointF(x, box.bottom() + 2)], _GRID, 0.3)
        ink.text(QRectF(x - 20, box.bottom() + 2, 40, 8), number(value), SMALL, "centre")
    for value in multiples(round_step(max(high - low, 1), 8, 1), low, high):
        y = frame.y(value)
        ink.line([QPointF(box.left() - 2, y), QPointF(box.right(), y)], _GRID, 0.3)
        label = number(value) if value < 1e6 else f"{value:.3g}"
        ink.text(QRectF(box.left() - 35, y - 4, 32, 8), label, SMALL, "right")
    ink.box(box)
    ink.text(QRectF(box.left(), box.bottom() + 10, box.width(), 9), chart.x_label, LEGEND, "centre")
    ink.painter.save()
    ink.painter.translate(box.left() - _LEFT, box.bottom())
    ink.painter.rotate(-90)
    ink.text(QRectF(0, 0, box.height(), 9), chart.y_label, LEGEND, "centre")
    ink.painter.restore()


def _paint_mark(ink: Ink, tip: QPointF, severity: str) -> None:
    ink.shape([tip, tip + QPointF(-_MARK / 2, -_MARK), tip + QPointF(_MARK / 2, -_MARK)], BLACK, _MARK_FILLS[severity])


def _mark_entry(severity: str) -> Chip:
    def paint(ink: Ink, area: QRectF) -> None:
        _paint_mark(ink, QPointF(area.left() + _MARK / 2, area.center().y() + _MARK / 2), severity)
        ink.text(area.adjusted(_MARK + 3, 0, 0, 0), severity, LEGEND)

    return Chip(_MARK + 3 + LEGEND.width(severity), paint)
