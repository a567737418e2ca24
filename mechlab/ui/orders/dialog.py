"""The form in which any order is made or changed."""

from typing import Any

from PySide6.QtWidgets import QWidget

from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError
from mechlab.model.order_presets import usual_order
from mechlab.model.orders import COMMON_FIELDS, Order
from mechlab.ui.dialogs import FormDialog
from mechlab.ui.orders.condition import ConditionFields
from mechlab.ui.orders.fields import OrderFields, figure_field
from mechlab.ui.orders.menu import possible_kinds
from mechlab.ui.orders.routing_lists import RoutingLists
from mechlab.ui.widgets.fields import Choice, NumberField, TextField, Tick
from mechlab.ui.widgets.layouts import column, form, holding, row
from mechlab.ui.widgets.text import heading, label

_SPANS = [("only", "once"), ("until turn", "until"), ("to the end", "end")]


class OrderDialog(FormDialog):
    """`order` is what the form starts from, and afterwards what the player made of it."""

    def __init__(self, parent: QWidget, design: Design, scenario: Scenario, order: Order, *, new: bool) -> None:
        super().__init__(parent, "Add Order" if new else "Edit Order", "Add" if new else "OK")
        self.design, self.scenario, self.order = design, scenario, order
        self.kind = Choice(((kind.label, do) for do, kind in possible_kinds(design, order.do).items()), order.do)
        self.kind.edited.connect(self._kind_chosen)
        first = min(scenario.open_turn, order.turn)
        self.turn, self.every = (
            NumberField(order.turn, low=first, whole=True),
            NumberField(order.every, low=1, whole=True),
        )
        self.span = Choice(_SPANS, "end" if order.until == "end" else "until" if order.until else "once")
        self.until = NumberField(
            order.until if isinstance(order.until, int) else max(scenario.turns, order.turn), low=1, whole=True
        )
        self.span.edited.connect(self._enable)
        self.span.setAccessibleName("For how long")
        self.until.setAccessibleName("Last turn")
        self.condition, self.note = ConditionFields(design, order.when), TextField(order.note)
        self.chance = NumberField(order.chance * 100, high=100, step=5)
        self.chance.setSuffix("%")
        self._own = column()
        self._page = QWidget()
        self._show_kind()
        turns = holding(row(self.turn, self.span, self.until))
        turns.setFocusProxy(self.turn)
        when = form(
            ("On &turn", turns),
            ("Every", row(self.every, label("turns"), None)),
            ("&Given", self.condition),
            ("Chance", row(self.chance, None)),
            ("&Note", self.note),
        )
        self.lay_out(form(("&Order", self.kind)), self._own, heading("When"), when)
        self.setMinimumWidth(470)
        self._enable()

    def _show_kind(self) -> None:
        order, rows = self.order, list[tuple[str, Any]]()
        self._page.hide()
        self._page.deleteLater()
        self._page = QWidget()
        self.own = OrderFields(self.design, order, duel=self.scenario.duel is not None, parent=self._page)
        self.varies = Tick("at random, up to", checked=order.up_to is not None)
        self.up_to = figure_field(
            order.kind.figure or "", 2 * (order.figure or 0) if order.up_to is None else order.up_to
        )
        self.up_to.setAccessibleName("Up to")
        self.varies.toggled.connect(self._enable)
        for name, field in self.own.fields.items():
            varied = name == order.kind.figure
            rows.append((field.label, row((field.widget, 1), self.varies, (self.up_to, 1)) if varied else field.widget))
        self.lists = RoutingLists(self.design, order) if order.do == "route" else None
        self._page.setLayout(column(self.lists) if self.lists else form(*rows))
        self._own.addWidget(self._page)
        last: QWidget = self.kind
        for widget in (field.widget for field in self.own.fields.values()) if self.isVisible() else ():
            self.setTabOrder(last, last := widget)

    def _kind_chosen(self, do: str) -> None:
        if do != self.order.do:
            common = {name: getattr(self.order, name) for name in COMMON_FIELDS if name not in ("do", "up_to")}
            self.order = usual_order(self.design, do, **common, **(self.order.model_extra or {}))
            self._show_kind()
            self._enable()

    def _enable(self) -> None:
        self.until.setEnabled(self.span.value() == "until")
        self.every.setEnabled(self.span.value() != "once")
        self.up_to.setEnabled(self.varies.value())

    def confirm(self) -> None:
        span, chance = self.span.value(), self.chance.value()
        if span == "until" and self.until.value() < self.turn.value():
            raise DesignError("The last turn is before the first.")
        values = self.own.values() | (self.lists.values() if self.lists else {})
        if self.lists and not any(tick.value() for tick in self.lists.in_use.values()):
            raise DesignError("Tick at least one of the two lists.")
        if self.condition.measure.value() and not any(tick.value() for tick in self.condition.uses.values()):
            raise DesignError("Give the condition a limit: at least, under, or both.")
        figure = self.own.values().get(self.order.kind.figure or "")
        if figure is not None and self.varies.value() and self.up_to.value() < figure:
            raise DesignError("The top of the range is below its bottom.")
        self.order = self.order.replace(
            **values,
            turn=self.turn.value(),
            until={"once": None, "until": self.until.value(), "end": "end"}[span],
            every=self.order.every if span == "once" else self.every.value(),
            when=self.condition.value(),
            chance=self.order.chance if abs(chance - self.order.chance * 100) < 1e-8 else chance / 100,
            up_to=self.up_to.value() if figure is not None and self.varies.value() else None,
            note=self.note.text(),
        )
