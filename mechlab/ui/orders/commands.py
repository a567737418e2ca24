"""Adding, changing and removing single orders of the current scenario. Turns played at the table stay as played."""

from PySide6.QtWidgets import QWidget

from mechlab.engine.wording import order_text
from mechlab.model import schedule
from mechlab.model.orders import Order
from mechlab.ui.orders.dialog import OrderDialog
from mechlab.ui.session import Session


class OrderCommands:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self.parent, self.session = parent, session

    def first_open_turn(self, wanted: int) -> int:
        return max(wanted, self.session.document.scenario.open_turn)

    def say_played(self) -> None:
        last = self.session.document.scenario.committed
        self.session.warn(f"Turn {last} and those before it were played at the table. Take them back there, or fork.")

    def give(self, order: Order) -> None:
        text = order_text(order, self.session.document.design.labels())
        self.session.document.edit_scenario(text, lambda scenario: schedule.add(scenario, [order]))

    def add(self, draft: Order) -> None:
        if order := self._asked(draft, new=True):
            self.give(order)

    def edit(self, index: int) -> None:
        played, open_part = self._pieces(index)
        if open_part and (order := self._asked(open_part, new=False)) and order != open_part:
            self._replace("Edit order", index, played, order)

    def remove(self, index: int) -> None:
        played, open_part = self._pieces(index)
        if open_part:
            self._replace("Remove order", index, played)

    def move(self, index: int, step: int) -> bool:
        """Within a step of the turn, orders resolve as listed."""
        orders = list(self.session.document.scenario.orders)
        if not 0 <= index + step < len(orders):
            return False
        if self._pieces(index, quietly=True)[0] and self._pieces(index + step, quietly=True)[0]:
            self.say_played()
            return False
        orders.insert(index + step, orders.pop(index))
        return self.session.document.edit_scenario("Move order", lambda scenario: scenario.replace(orders=orders))

    def _pieces(self, index: int, *, quietly: bool = False) -> tuple[Order | None, Order | None]:
        scenario = self.session.document.scenario
        _, played, open_part = schedule.split(scenario.orders[index], 1, scenario.committed)
        if not (open_part or quietly):
            self.say_played()
        return played, open_part

    def _asked(self, draft: Order, *, new: bool) -> Order | None:
        document = self.session.document
        dialog = OrderDialog(self.parent, document.design, document.scenario, draft, new=new)
        return dialog.order if dialog.run() else None

    def _replace(self, text: str, index: int, *pieces: Order | None) -> None:
        orders = self.session.document.scenario.orders
        changed = (*orders[:index], *filter(None, pieces), *orders[index + 1 :])
        self.session.document.edit_scenario(text, lambda scenario: scenario.replace(orders=changed))
