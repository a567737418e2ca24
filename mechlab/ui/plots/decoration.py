"""What a chart shows besides its curves: bands, fans, levels, marks, the cursor and the legend."""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPolygonF

from mechlab.ui import theme
from mechlab.ui.icons import severity_icon
from mechlab.ui.plots.chart import Chart, Level, Line, Series
from mechlab.ui.widgets.text import CENTRE, LEFT, RIGHT, draw

_STYLES = {"dash": Qt.PenStyle.DashLine, "dot": Qt.PenStyle.DotLine, "dashdot": Qt.PenStyle.DashDotLine}
_SEVERITIES = ("note", "good", "warning", "harm")
_SMALL = 0.85
_MARK = 12
_SWATCH = 18
_MOST_CORNERS = 400


@lru_cache(maxsize=256)
def pen(colour: str, line: Line = "solid", width: float = 1) -> QPen:
    result = QPen(QColor(colour), width, _STYLES.get(line, Qt.PenStyle.SolidLine))
    result.setCosmetic(True)
    return result


class Frame(NamedTuple):
    """The plotting area in pixels, and the values at its edges."""

    box: QRectF
    x_range: tuple[float, float]
    y_range: tuple[float, float]

    def x(self, value: float) -> float:
        low, high = self.x_range
        return self.box.left() + (value - low) / (high - low or 1) * self.box.width()

    def y(self, value: float) -> float:
        low, high = self.y_range
        return self.box.bottom() - (min(max(value, low), high) - low) / (high - low or 1) * self.box.height()

    def value(self, point: QPointF) -> tuple[float, float]:
        across = (point.x() - self.box.left()) / max(self.box.width(), 1)
        up = (self.box.bottom() - point.y()) / max(self.box.height(), 1)
        (left, right), (low, high) = self.x_range, self.y_range
        return left + across * (right - left), low + up * (high - low)


def draw_beneath(painter: QPainter, frame: Frame, chart: Chart) -> None:
    box = frame.box
    painter.save()
    painter.setClipRect(box)
    painter.setFont(theme.font(_SMALL))
    line, named = painter.fontMetrics().height(), float("inf")
    for band in chart.bands:
        area = QRectF(QPointF(box.left(), frame.y(band.high)), QPointF(box.right(), frame.y(band.low)))
        painter.fillRect(area, theme.faded(band.colour, 0.11))
        middle = min(max(area.center().y(), box.top() + line / 2), box.bottom() - line / 2)
        if area.height() > line / 2 and named - middle > 0.7 * line:
            named = middle
            draw(painter, QRectF(box.left(), middle - line / 2, box.width() - 4, line), band.name, band.colour, RIGHT)
    for level in _levels_in_view(frame, chart):
        painter.setPen(pen(level.colour, "dash") if level.name else pen(level.colour, width=2))
        y = frame.y(level.y)
        painter.drawLine(QLineF(box.left() if level.name else box.right() - 7, y, box.right(), y))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for fan in chart.fans:
        step = len(fan.x) // _MOST_CORNERS + 1
        edges = (zip(fan.x[::step].tolist(), edge[::step].tolist(), strict=True) for edge in (fan.low, fan.high))
        lower, upper = ([QPointF(frame.x(x), frame.y(y)) for x, y in edge] for edge in edges)
        painter.setBrush(theme.faded(fan.colour, fan.opacity))
        painter.drawPolygon(QPolygonF(lower + upper[::-1]))
    painter.restore()


def _levels_in_view(frame: Frame, chart: Chart) -> list[Level]:
    return sorted((level for level in chart.levels if level.y <= frame.y_range[1]), key=lambda level: level.y)


def _name_levels(painter: QPainter, frame: Frame, chart: Chart) -> None:
    """Lowest first; a name that would cover another is left out."""
    painter.setFont(theme.font(_SMALL))
    metrics, last = painter.fontMetrics(), QRectF()
    for level in _levels_in_view(frame, chart):
        width, line = min(metrics.horizontalAdvance(level.name) + 6, frame.box.width() - 12), metrics.height()
        box = QRectF(frame.box.right() - width - 10, max(frame.y(level.y) - line, frame.box.top()), width, line - 1)
        if level.name and not box.intersects(last):
            painter.fillRect(box, theme.faded(theme.current().panel, 0.8))
            draw(painter, box, level.name, level.colour, CENTRE)
            last = box


def draw_above(painter: QPainter, frame: Frame, chart: Chart, cursor: float | None) -> None:
    box, colours = frame.box, theme.current()
    painter.save()
    if cursor is not None and frame.x_range[0] <= cursor <= frame.x_range[1]:
        painter.setPen(pen(colours.text))
        painter.drawLine(QLineF(frame.x(cursor), box.top(), frame.x(cursor), box.bottom()))
    _name_levels(painter, frame, chart)
    for x, severity in _marks_in_view(frame, chart):
        severity_icon(severity).paint(painter, round(x - _MARK / 2), round(box.top() - _MARK), _MARK, _MARK)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for series in chart.series:
        if series.line == "points" or len(series.x) == 1:
            for x, y in zip(series.x.tolist(), series.y.tolist(), strict=True):
                _draw_point(painter, QPointF(frame.x(x), frame.y(y)), series)
    if chart.note:
        painter.setFont(theme.font())
        draw(painter, box, chart.note, colours.muted, CENTRE)
    painter.restore()


def draw_corner(painter: QPainter, frame: Frame, text: str) -> None:
    painter.setFont(theme.font(_SMALL))
    box = QRectF(frame.box.left() - 62, frame.box.bottom() + 5, 48, painter.fontMetrics().height())
    draw(painter, box, text, theme.current().muted, RIGHT)


def _draw_point(painter: QPainter, at: QPointF, series: Series) -> None:
    painter.setPen(pen(series.colour, width=2))
    painter.setBrush(Qt.BrushStyle.NoBrush if series.bold else QColor(series.colour))
    painter.drawEllipse(at, *(7, 7) if series.bold else (3, 3))


def _marks_in_view(frame: Frame, chart: Chart) -> list[tuple[float, str]]:
    """One for each stretch as wide as a mark: the gravest of the first few there."""
    marks, (low, high) = chart.marks, frame.x_range
    stretch = (high - low) * _MARK / max(frame.box.width(), 1)
    shown = []
    first = bisect_left(marks, low, key=lambda mark: mark.x)
    while first < len(marks) and marks[first].x <= high:
        last = bisect_left(marks, marks[first].x + stretch, first + 1, key=lambda mark: mark.x)
        gravest = max(marks[first : min(last, first + 50)], key=lambda mark: _SEVERITIES.index(mark.severity))
        shown.append((frame.x(gravest.x), gravest.severity))
        first = last
    return shown


class Entry(NamedTuple):
    box: QRectF
    name: str
    colour: str | None = None  # None for the title, and for the count of entries that do not fit
    line: Line | None = None  # None for a fan
    bold: bool = False
    opacity: float = 1


class Legend(NamedTuple):
    entries: list[Entry]
    top: int  # where the plotting area starts


def lay_out_legend(chart: Chart, width: int, height: int, gutter: int) -> Legend:
    metrics = QFontMetrics(theme.font(_SMALL))
    line, nowhere = metrics.height() + 1, QRectF()
    wanted = [Entry(nowhere, one.name, one.colour, one.line, one.bold) for one in chart.series if one.name]
    depths = (1 - clear for clear in accumulate((1 - fan.opacity for fan in chart.fans), mul))
    fans = zip(chart.fans, depths, strict=True)  # Each is drawn over those before it.
    wanted += [Entry(nowhere, fan.name, fan.colour, opacity=depth) for fan, depth in fans if fan.name]
    title_width = QFontMetrics(theme.font(_SMALL, bold=True)).horizontalAdvance(chart.title.upper()) + 12
    entries = [Entry(QRectF(8, 4, min(title_width, (gutter or width) - 8), line), chart.title.upper(), bold=True)]
    lowest = height - line if gutter else 4 + line * (2 if height > 220 else 1)
    for shown, entry in enumerate(wanted):
        last = entries[-1].box
        span = gutter - 8 if gutter else min(metrics.horizontalAdvance(entry.name) + _SWATCH + 10, width - 16)
        wraps = gutter or last.right() + span > width
        box = QRectF(8, last.bottom(), span, line) if wraps else QRectF(last.right(), last.top(), span, line)
        if box.top() > lowest:
            entries[-1] = Entry(last, f"+{len(wanted) - shown + 1} more")
            break
        entries.append(entry._replace(box=box))
    return Legend(entries, _MARK + (2 if gutter else round(entries[-1].box.bottom())))


def draw_legend(painter: QPainter, legend: Legend) -> None:
    colours = theme.current()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    fonts = {bold: theme.font(_SMALL, bold=bold) for bold in (False, True)}
    for entry in legend.entries:
        box, middle = entry.box, entry.box.center().y()
        painter.setFont(fonts[entry.bold and entry.colour is None])
        if entry.colour is None:
            draw(painter, box, entry.name, colours.muted)
            continue
        if entry.line is None:
            painter.fillRect(QRectF(box.left(), middle - 4, _SWATCH - 4, 8), theme.faded(entry.colour, entry.opacity))
        elif entry.line == "points":
            painter.setPen(pen(entry.colour, width=2))
            painter.setBrush(Qt.BrushStyle.NoBrush if entry.bold else QColor(entry.colour))
            painter.drawEllipse(QPointF(box.left() + 7, middle), 3, 3)
        else:
            painter.setPen(pen(entry.colour, entry.line, 2.5 if entry.bold else 1.5))
            painter.drawLine(QLineF(box.left(), middle, box.left() + _SWATCH - 4, middle))
        draw(painter, box.adjusted(_SWATCH, 0, 0, 0), entry.name, colours.text, LEFT)
    painter.restore()
