"""A chart's curves on paper. Each has a marker of its own shape, so that colour is never needed to tell them apart."""

from math import cos, sin, tau

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from mechlab.engine.arrays import Array
from mechlab.ui.plots.chart import Series
from mechlab.ui.plots.decoration import Frame
from mechlab.ui.record_sheet.blocks import Chip
from mechlab.ui.record_sheet.ink import WHITE, Face, Ink

# Corners, and the share of a circle to the first: round, square, triangle, diamond, triangle down, triangle right.
_SHAPES = ((16, 0), (4, 1 / 8), (3, 3 / 4), (4, 0), (3, 1 / 4), (3, 0))
_DASHES = {"dash": (4, 2), "dot": (1, 1.5), "dashdot": (4, 1.5, 1, 1.5)}
_MARKERS = 8
_STRETCHES = 500
_SWATCH = 18.0
LEGEND = Face(6.5)


def _marker(ink: Ink, at: QPointF, index: int, colour: str) -> None:
    corners, first = _SHAPES[index % len(_SHAPES)]
    radius = 1.9 if corners > 4 else 2.5
    angles = [tau * (first + corner / corners) for corner in range(corners)]
    hollow = (index + index // len(_SHAPES)) % 2
    ink.shape([at + QPointF(cos(angle), sin(angle)) * radius for angle in angles], colour, WHITE if hollow else colour)


def _stroke(ink: Ink, points: list[QPointF], series: Series) -> None:
    ink.line(points, series.colour, 1.5 if series.bold else 0.8, _DASHES.get(series.line, ()))


def paint_curves(ink: Ink, frame: Frame, all_series: list[Series]) -> None:
    numbered = list(enumerate(all_series))
    for _, series in sorted(numbered, key=lambda pair: not pair[1].bold):  # Thin curves stay visible on thick ones.
        kept = extremes(series.y, _STRETCHES)
        points = zip(series.x[kept].tolist(), series.y[kept].tolist(), strict=True)
        _stroke(ink, [QPointF(frame.x(x), frame.y(y)) for x, y in points], series)
    for index, series in numbered:
        # Staggered, so that curves which lie on one another each still show.
        shares = (np.arange(_MARKERS) + (index + 0.5) / len(all_series)) / _MARKERS
        for x in (series.x[0] + shares * (series.x[-1] - series.x[0])).tolist():
            _marker(ink, QPointF(frame.x(x), frame.y(float(np.interp(x, series.x, series.y)))), index, series.colour)


def extremes(values: Array, stretches: int) -> Array:
    """Which points to draw: the ends, and the lowest and the highest of each stretch, so that no peak is lost."""
    length = -(-len(values) // stretches)
    rows = np.pad(values, (0, -len(values) % length), "edge").reshape(-1, length)
    starts = np.arange(len(rows)) * length
    return np.unique(np.concatenate(([0, len(values) - 1], starts + rows.argmin(1), starts + rows.argmax(1))))


def legend_entry(index: int, series: Series, widest: float) -> Chip:
    name = LEGEND.cut(series.name, widest)

    def paint(ink: Ink, area: QRectF) -> None:
        start = QPointF(area.left(), area.center().y())
        _stroke(ink, [start, start + QPointF(_SWATCH, 0)], series)
        _marker(ink, start + QPointF(_SWATCH / 2, 0), index, series.colour)
        ink.text(area.adjusted(_SWATCH + 3, 0, 0, 0), name, LEGEND)

    return Chip(_SWATCH + 3 + LEGEND.width(name), paint)
