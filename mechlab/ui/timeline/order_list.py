"""Every order of the scenario in words, as listed."""

from collections.abc import Callable

from mechlab.engine.wording import full_order_text
from mechlab.model.orders import Order
from mechlab.ui.document import Change
from mechlab.ui.orders.commands import OrderCommands
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import IconButton, column, row
from mechlab.ui.widgets.rows import Row, RowsView
from mechlab.ui.widgets.text import label


class OrderList(Panel):
    def __init__(self, session: Session, orders: OrderCommands) -> None:
        super().__init__(session)
        self.orders = orders
        self.rows = RowsView(("Order", "Given by", "Note"), text_columns=(0, 1, 2))
        self.rows.setAccessibleName("Orders")
        self.rows.opened.connect(orders.edit)
        self.rows.deleted.connect(orders.remove)
        self.rows.chosen.connect(self._chosen)
        self.buttons = {
            "edit": IconButton("edit", "Edit the order", lambda: self._with_current(orders.edit), "Edit"),
            "remove": IconButton("remove", "Remove the order", lambda: self._with_current(orders.remove), "Remove"),
            "up": IconButton("up", "Resolve it earlier", lambda: self._move(-1)),
            "down": IconButton("down", "Resolve it later", lambda: self._move(1)),
        }
        hint = label("Within a step of the turn, orders resolve from the top down.", "muted", wrap=True)
        self.setLayout(column(row(*self.buttons.values(), (hint, 1), margin=2), (self.rows, 1), spacing=0))

    def refresh(self, change: Change) -> None:
        orders, labels = self.document.scenario.orders, self.design.labels()

        def line(order: Order) -> Row:
            return Row((full_order_text(order, labels), order.kind.side, order.note[:40]))

        self.rows.show_lazily(len(orders), lambda index: line(orders[index]))
        self._enable()

    def _enable(self) -> None:
        for one in self.buttons.values():
            one.setEnabled(self.rows.current_row() is not None)

    def _chosen(self, index: int) -> None:
        self.document.move_cursor(self.document.scenario.orders[index].turn)
        self._enable()

    def _with_current(self, command: Callable[[int], object]) -> None:
        if (index := self.rows.current_row()) is not None:
            command(index)

    def _move(self, step: int) -> None:
        index = self.rows.current_row()
        if index is not None and self.orders.move(index, step):
            self.rows.show_current(index + step)
