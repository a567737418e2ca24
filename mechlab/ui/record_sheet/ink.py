"""Text, boxes and lines on paper. Lengths are in points, and text is always plain text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal
from unicodedata import bidirectional

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF, QTextLayout, QTextOption

Align = Literal["left", "centre", "right"]

BLACK, GREY, RULE, SHADE, WHITE = "#000000", "#555555", "#9a9a9a", "#e9e9e9", "#ffffff"
EMBER, SKY = "#b8400c", "#0a68a8"
EMBER_TINT, SKY_TINT = "#fbdcc8", "#e0f0fb"
TICK_BOX = 7.5

_FINE = 10  # Qt rounds font sizes to whole pixels, so text is set this much larger and scaled down.
_SHIFT: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}
_CONTROLS = dict.fromkeys((*range(32), *range(127, 160), 0x2028, 0x2029), " ")


@dataclass(frozen=True)
class Face:
    size: float
    bold: bool = False
    colour: str = BLACK

    @property
    def leading(self) -> float:
        return self.size * 1.3

    def width(self, text: str) -> float:
        return QFontMetricsF(_font(self)).horizontalAdvance(_plain(text)) / _FINE

    def cut(self, text: str, width: float) -> str:
        """The text, ending in an ellipsis if it is wider than that."""
        metrics = QFontMetricsF(_font(self))
        return metrics.elidedText(_plain(text[: int(width) + 9]), Qt.TextElideMode.ElideRight, width * _FINE + 1)

    def cut_start(self, text: str, width: float) -> str:
        metrics = QFontMetricsF(_font(self))
        return metrics.elidedText(_plain(text[-int(width) - 9 :]), Qt.TextElideMode.ElideLeft, width * _FINE)

    def wrap(self, text: str, width: float, most: int) -> list[str]:
        """At most that many lines; `Ink.text` cuts the last if it is still too long."""
        text = _plain(text[: int(width) * most])
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout = QTextLayout(text, _font(self))
        layout.setTextOption(option)
        layout.beginLayout()
        starts: list[int] = []
        while len(starts) < most and (line := layout.createLine()).isValid():
            line.setLineWidth(width * _FINE)
            starts.append(2 * line.textStart())
        layout.endLayout()
        units = text.encode("utf-16-le")  # Qt counts in these.
        spans = zip(starts, [*starts[1:], len(units)], strict=True)
        return [units[start:end].decode("utf-16-le", "replace").strip() for start, end in spans]


BODY, STRONG = Face(7.5), Face(7.5, bold=True)
SMALL, TINY = Face(6.5, colour=GREY), Face(5.5, colour=GREY)


def kept_in_place(name: str) -> str:
    """Between left-to-right marks if need be, so that an Arabic or Hebrew name does not swap with its figure."""
    return f"\u200e{name}\u200e" if any(bidirectional(letter) in ("R", "AL") for letter in name) else name


def _plain(text: str) -> str:
    return text.translate(_CONTROLS).encode(errors="replace").decode()


@cache
def _font(face: Face) -> QFont:
    font = QFont(["Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "Nimbus Sans", "DejaVu Sans"])
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(round(face.size * _FINE))
    font.setBold(face.bold)
    font.setFeature(QFont.Tag("liga"), 0)  # So that a search of the PDF finds "flux".
    return font


class Ink:
    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def text(self, area: QRectF, text: str, face: Face = BODY, align: Align = "left") -> None:
        """One line, in the middle of the area's height and never wider than it."""
        shown = face.cut(text, area.width())
        if not shown:
            return
        left = area.left() + (area.width() - face.width(shown)) * _SHIFT[align]
        self.painter.save()
        self.painter.translate(left, area.center().y() + face.size * 0.36)
        self.painter.scale(1 / _FINE, 1 / _FINE)
        self.painter.setFont(_font(face))
        self.painter.setPen(QColor(face.colour))
        self.painter.drawText(QPointF(), shown)
        self.painter.restore()

    def lines(self, area: QRectF, lines: list[str], face: Face = BODY, align: Align = "left") -> None:
        top = area.center().y() - len(lines) * face.leading / 2
        for index, line in enumerate(lines):
            self.text(QRectF(area.left(), top + index * face.leading, area.width(), face.leading), line, face, align)

    def box(self, area: QRectF, edge: str | None = BLACK, fill: str | None = None, weight: float = 0.6) -> None:
        self.painter.setPen(_pen(edge, weight) if edge else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawRect(area)

    def shape(self, corners: list[QPointF], edge: str, fill: str) -> None:
        self.painter.setPen(_pen(edge, 0.6))
        self.painter.setBrush(QColor(fill))
        self.painter.drawPolygon(QPolygonF(corners))

    def tick_box(self, left: float, middle: float) -> None:
        self.box(QRectF(left, middle - TICK_BOX / 2, TICK_BOX, TICK_BOX), fill=WHITE)

    def line(
        self, points: Iterable[QPointF], colour: str = BLACK, weight: float = 0.6, dashes: tuple[float, ...] = ()
    ) -> None:
        pen = _pen(colour, weight)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dashes:
            pen.setDashPattern([length / weight for length in dashes])
        self.painter.setPen(pen)
        self.painter.drawPolyline(QPolygonF(list(points)))

    def underline(self, area: QRectF, colour: str = RULE, weight: float = 0.4) -> None:
        self.line([area.bottomLeft(), area.bottomRight()], colour, weight)


def _pen(colour: str, weight: float) -> QPen:
    return QPen(QColor(colour), weight, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.MiterJoin)
