"""The two priority lists: which parts give their heat first, and which take it first."""

from PySide6.QtWidgets import QWidget

from mechlab.model.design import Design, Scenario
from mechlab.model.orders import Order
from mechlab.ui.widgets.fields import Tick
from mechlab.ui.widgets.layouts import column, row
from mechlab.ui.widgets.text import label
from mechlab.ui.widgets.tick_list import TickList

_TITLES = {"pull_order": "Pull in this order", "push_order": "Push in this order"}


class RoutingLists(QWidget):
    def __init__(self, design: Design, holder: Scenario | Order) -> None:
        super().__init__()
        labels, types = design.labels(), design.types()
        usual = {
            "pull_order": [part for part, one in types.items() if one.heat or one.burst or one.heat_per_energy],
            "push_order": [part for part, one in types.items() if one.capacity],
        }
        self.in_use: dict[str, Tick] = {}
        self.lists: dict[str, TickList] = {}
        for name, title in _TITLES.items():
            listed = getattr(holder, name)
            ticked = dict.fromkeys(usual[name] if listed is None else listed)
            shown = dict.fromkeys((*ticked, *(types if name == "pull_order" else usual[name])))
            parts = self.lists[name] = TickList(reorder=True)
            parts.show_items([(part, labels[part], part in ticked) for part in shown])
            parts.setAccessibleName(title)
            parts.setEnabled(listed is not None)
            self.in_use[name] = Tick(title, checked=listed is not None)
            self.in_use[name].toggled.connect(parts.setEnabled)
        hint = "Drag, or press Ctrl+Up and Ctrl+Down, to reorder. A phase without a list is routed for you."
        sides = (column(self.in_use[name], self.lists[name]) for name in _TITLES)
        self.setLayout(column((row(*sides), 1), label(hint, "muted", wrap=True)))

    def values(self) -> dict[str, list[str] | None]:
        return {name: self.lists[name].ticked_keys() if self.in_use[name].value() else None for name in _TITLES}
