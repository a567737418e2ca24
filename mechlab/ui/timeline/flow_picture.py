"""One phase of a turn as a picture: parts → pool → sinks and vents → out."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from mechlab.analysis.flow import TRACE, Flow, Stream
from mechlab.engine.wording import number
from mechlab.ui import theme
from mechlab.ui.widgets.text import CENTRE, LEFT, draw

INBOUND, OUTBOUND, DISSIPATION = range(3)


def _largest(streams: Sequence[Stream], labels: dict[str, str], room: int) -> list[tuple[str, Stream]]:
    """As many as fit, the rest as one."""
    ranked = sorted(streams, key=lambda stream: -(stream.moved + stream.residual + stream.shed))
    if len(ranked) <= room:
        return [(labels[stream.part], stream) for stream in ranked]
    rest = Stream("", *(sum(figures) for figures in zip(*(stream[1:] for stream in ranked[room - 1 :]), strict=True)))
    return [*((labels[stream.part], stream) for stream in ranked[: room - 1]), (f"{len(ranked) - room + 1} more", rest)]


class FlowPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Flow, dict[str, str], int] | None = None
        self.setMinimumSize(300, 80)

    def show_flow(self, flow: Flow, labels: dict[str, str], phase: int) -> None:
        self._shown = flow, labels, phase
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().panel))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._shown:
                self._draw(painter, *self._shown)

    def _draw(self, painter: QPainter, flow: Flow, labels: dict[str, str], phase: int) -> None:
        colours, line, unit = theme.current(), self.fontMetrics().height(), self.width() / 100
        top, height = line + 6, self.height() - line - 12
        parts, pool, sinks, out = (
            QRectF(left * unit, top, width * unit, height) for left, width in ((1, 26), (38, 11), (60, 24), (92, 7))
        )
        painter.setFont(theme.font(0.8, bold=True))
        for box, title in ((parts, "PARTS"), (pool, "POOL"), (sinks, "SINKS AND VENTS"), (out, "OUT")):
            draw(painter, QRectF(box.left() - 20, 2, box.width() + 40, line), title, colours.muted, CENTRE)
        painter.setFont(theme.font(0.85))
        room = max(int(height // (2 * line - 2)), 1)
        givers, takers = _largest(flow.inbound, labels, room), _largest(flow.outbound, labels, room)
        totals = [
            sum(one.moved for _, one in givers),
            sum(one.moved for _, one in takers),
            sum(one.shed for _, one in takers),
        ]
        scale = min(
            height * 0.55 / max(*totals, TRACE),
            (2 * line - 4) / max([TRACE, *(max(one.moved, one.shed) for _, one in givers + takers)]),
        )

        def nodes(column: QRectF, count: int) -> list[QRectF]:
            pitch = min(height / max(count, 1), 2.6 * line)
            first = column.center().y() - pitch * count / 2
            return [
                QRectF(column.left(), first + index * pitch + 1, column.width(), pitch - 2) for index in range(count)
            ]

        sources, holders = nodes(parts, len(givers)), nodes(sinks, len(takers))
        for step, boxes, amounts, hub, colour in (
            (INBOUND, sources, [one.moved for _, one in givers], pool, colours.ember),
            (OUTBOUND, holders, [one.moved for _, one in takers], pool, colours.warning),
            (DISSIPATION, holders, [one.shed for _, one in takers], out, colours.sky),
        ):
            y = hub.center().y() - sum(amounts) * scale / 2
            for box, amount in zip(boxes, amounts, strict=True):
                leftward = hub.left() < box.left()
                ends = (
                    QPointF(box.left() if leftward else box.right(), box.center().y()),
                    QPointF(hub.right() if leftward else hub.left(), y + amount * scale / 2),
                )
                if amount > TRACE:
                    _ribbon(painter, *ends, amount * scale, theme.faded(colour, 0.85 if step == phase else 0.18))
                y += amount * scale
        for box, (name, one) in zip(sources, givers, strict=True):
            stays = f", {number(one.residual)} residual" if one.residual > TRACE else ""
            _node(
                painter,
                box,
                name,
                f"gives {number(one.moved)}{stays}",
                colours.harm if stays else colours.ember,
                phase == INBOUND,
            )
        for box, (name, one) in zip(holders, takers, strict=True):
            takes = f"{'annihilates' if flow.overdrive else 'takes'} {number(one.moved)} of {number(one.most)}"
            text, colour = (
                (f"sheds {number(one.shed)}", colours.sky) if phase == DISSIPATION else (takes, colours.warning)
            )
            _node(painter, box, name, text, colour, phase != INBOUND)
        _tank(painter, pool, flow.pool_inbound if phase == INBOUND else flow.pool, flow.total_flux)
        painter.setFont(theme.font(1.0, bold=True))
        draw(painter, out, number(totals[DISSIPATION]), colours.sky if phase == DISSIPATION else colours.muted, CENTRE)


def _ribbon(painter: QPainter, start: QPointF, end: QPointF, width: float, colour: QColor) -> None:
    middle, half = (start.x() + end.x()) / 2, max(width, 1) / 2
    path = QPainterPath(start - QPointF(0, half))
    path.cubicTo(middle, start.y() - half, middle, end.y() - half, end.x(), end.y() - half)
    path.lineTo(end.x(), end.y() + half)
    path.cubicTo(middle, end.y() + half, middle, start.y() + half, start.x(), start.y() + half)
    painter.fillPath(path, colour)


def _node(painter: QPainter, box: QRectF, name: str, text: str, colour: str, lit: bool) -> None:
    colours, line = theme.current(), painter.fontMetrics().height() - 1
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.raised))
    painter.drawRoundedRect(box, 3, 3)
    first = QRectF(box.left() + 5, box.center().y() - line, box.width() - 8, line)
    draw(painter, first, name, colours.text if lit else colours.muted, LEFT)
    draw(painter, first.translated(0, line), text, colour if lit else colours.muted, LEFT)


def _tank(painter: QPainter, box: QRectF, level: float, flux: float) -> None:
    colours, line = theme.current(), painter.fontMetrics().height() + 2
    filled = box.height() * min(level / max(flux, TRACE), 1)
    painter.fillRect(box, QColor(colours.raised))
    painter.fillRect(QRectF(box.left(), box.bottom() - filled, box.width(), filled), theme.faded(colours.ember, 0.35))
    painter.setPen(QPen(QColor(colours.line), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    middle = QRectF(box.left(), box.center().y() - line, box.width(), line)
    draw(painter, middle.translated(0, line), f"of {number(flux)}", colours.text, CENTRE)
    painter.setFont(theme.font(1.0, bold=True))
    draw(painter, middle, number(level), colours.text, CENTRE)
