"""The orders grid with its key, and the fields of what the selected lane paints."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from mechlab.ui.orders.commands import OrderCommands
from mechlab.ui.orders.fields import OrderFields
from mechlab.ui.orders.lanes import SWITCH
from mechlab.ui.orders.menu import menu_button
from mechlab.ui.plots.stack import ChartStack
from mechlab.ui.session import Session
from mechlab.ui.timeline.grid import OrdersGrid
from mechlab.ui.timeline.grid_commands import BY_FORM, GridCommands
from mechlab.ui.timeline.grid_key import GridKey
from mechlab.ui.widgets.layouts import column, holding, row
from mechlab.ui.widgets.text import label

_PAINT = "Drag to paint or erase; Shift selects."
_SWITCH = "Click to switch from that turn on. Drag to switch for those turns only."
_FORM = "Double click a cell to add or edit an order."


class GridPage(QWidget):
    def __init__(self, session: Session, plots: ChartStack, orders: OrderCommands) -> None:
        super().__init__()
        self.session, self.commands = session, GridCommands(orders)
        self.grid = OrdersGrid(session, plots, self.commands)
        self.fields: OrderFields | None = None
        self._shown: object = None
        self._holder, self._slot = QWidget(), row()
        self._hint = label(_PAINT, "muted")
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.block_button = menu_button("Selection", self.grid.list_commands)
        bar = row(self._slot, (self._hint, 1), self.block_button)
        bar.setContentsMargins(8, 2, 0, 2)
        self.setLayout(column(bar, (self.grid, 1), GridKey(), spacing=0))
        self.grid.selection_changed.connect(self._show_brush)

    def _show_brush(self) -> None:
        document, block = self.session.document, self.grid.block
        lane, sample = block.lanes[0], self.commands.sample(block)
        self._hint.setText(_SWITCH if lane.sort == SWITCH else _FORM if lane.sort in BY_FORM else _PAINT)
        design, duel = document.design, document.scenario.duel is not None
        own = {name: getattr(sample, name) for name in sample.kind.required + sample.kind.optional}
        shown = (lane, sample.do, design.parts, design.sectors, list(design.loadouts), duel)
        if self.fields and shown == self._shown and self.fields.values().items() <= own.items():
            return
        self._shown = shown
        if self.fields:
            self.fields.blockSignals(True)  # What is half typed in them was meant for other cells.
        self._holder.hide()
        self._holder.deleteLater()
        line = row()
        self._holder = holding(line)
        self.fields = OrderFields(design, sample, duel=duel, parent=self._holder)
        self.fields.edited.connect(lambda changes: self.commands.amend(self.grid.block, changes))
        for name, field in self.fields.fields.items():
            fixed = lane.key[1] and name in ("part", "crew")
            if not fixed and lane.sort not in (SWITCH, *BY_FORM):
                line.addWidget(label(field.label))
                line.addWidget(field.widget)
        self._slot.addWidget(self._holder)
