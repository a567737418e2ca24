"""The key to the orders grid."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mechlab.analysis.part_states import PartState
from mechlab.ui import theme
from mechlab.ui.orders.cells import Fate
from mechlab.ui.timeline.grid_picture import draw_order, draw_state
from mechlab.ui.widgets.text import draw

_FATES = {Fate.DONE: "given", Fate.HELD: "held", Fate.REFUSED: "refused"}


class GridKey(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(theme.font(0.8))
        self.setFixedHeight(self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        entries = [*_FATES.items(), *((state, state.text) for state in PartState if state is not PartState.OFF)]
        with QPainter(self) as painter:
            swatch = QRectF(8, 2, 16, self.height() - 4)
            for code, text in entries:
                if isinstance(code, Fate):
                    draw_order(painter, swatch, code, colours.ember)
                else:
                    draw_state(painter, swatch, code)
                width = self.fontMetrics().horizontalAdvance(text) + 2
                draw(painter, QRectF(swatch.right() + 4, 0, width, self.height()), text, colours.muted)
                swatch.translate(swatch.width() + width + 14, 0)
