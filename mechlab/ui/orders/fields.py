"""A field for each thing that an order names or measures."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from mechlab.engine.wording import MALFUNCTIONS
from mechlab.model.design import Design
from mechlab.model.orders import Order
from mechlab.model.parts import AMMO, CONDITIONS
from mechlab.model.record import LARGEST_FIGURE
from mechlab.model.references import family, known_names, order_sorts
from mechlab.ui.widgets.fields import Choice, NumberField, plain

_LABELS = {"name": "Loadout", "atk": "ATK", "roll": "Armor roll", "reactor": "Core", "target": "Lands on"}
_WHOLE = ("shots", "counters", "atk", "kelvin")
_TARGETS = [("This mech", "own"), ("The rival", "rival"), ("Both", "both")]


class Field(NamedTuple):
    label: str
    widget: Choice | NumberField
    read: Callable[[], dict[str, Any]]


def named(design: Design, sort: str) -> list[tuple[str, Any]]:
    """Options for a `Choice` among the design's things of one sort."""
    labels = design.labels() if family(sort) == "part" else {}
    return [(labels.get(name, name), name) for name in known_names(design)[sort]]


def figure_field(name: str, value: float) -> NumberField:
    kelvin = name == "kelvin"
    return NumberField(value, low=-LARGEST_FIGURE if kelvin else 0, step=10 if kelvin else 1, whole=name in _WHOLE)


class OrderFields(QObject):
    """`fields` holds those that belong to the order's kind, less its routing lists and what leaves no choice."""

    edited = Signal(dict)  # the fields of the order that the player has just changed

    def __init__(self, design: Design, order: Order, *, duel: bool, parent: QObject) -> None:
        super().__init__(parent)
        self._design, self._order = design, order
        self.fields: dict[str, Field] = {}
        idle = {"any_facing", "pull_order", "push_order"}
        idle |= set() if duel or order.target != "own" else {"target"}
        idle |= set() if order.reactor or len(design.reactors()) > 1 else {"reactor"}
        idle |= {"part"} if order.do == "repair" else set()
        names = [name for name in order.kind.required + order.kind.optional if name not in idle]
        for name in sorted(names, key=lambda name: name not in order_sorts(order.do)):
            field = self.fields[name] = self._make(name)
            field.widget.setAccessibleName(field.label)
            field.widget.edited.connect(lambda _, name=name: self._changed(name))
        self._enable()

    def values(self) -> dict[str, Any]:
        """All of them. A figure that the player left alone keeps every digit."""
        result = {key: value for field in self.fields.values() for key, value in field.read().items()}
        return result | ({"amount": None} if self._repairs_a_part() else {})

    def _changed(self, name: str) -> None:
        self._enable()
        self.edited.emit(self.values() if self._order.do == "repair" else self.fields[name].read())

    def _repairs_a_part(self) -> bool:
        return self._order.do == "repair" and self.fields["sector"].read()["part"] is not None

    def _enable(self) -> None:
        if self._order.do == "repair":
            self.fields["amount"].widget.setEnabled(not self._repairs_a_part())

    def _make(self, name: str) -> Field:
        label = "Station" if (self._order.do, name) == ("set_station", "part") else _LABELS.get(name, name.capitalize())
        value = getattr(self._order, name)
        if name == "sector":
            return self._place()
        if options := self._options(name):
            choice = Choice(options, value)
            return Field(label, choice, lambda: {name: choice.value()})
        number = figure_field(name, 5 if value is None else value)
        shown = number.value()
        return Field(label, number, lambda: {name: value if value and number.value() == shown else number.value()})

    def _options(self, name: str) -> list[tuple[str, Any]]:
        order, design = self._order, self._design
        if sort := order_sorts(order.do).get(name):
            nothing = "The first" if name == "reactor" else "None"
            return ([(nothing, None)] if name in order.kind.optional else []) + named(design, sort)
        fluids = (one.fluid for one in design.catalog if one.fluid)
        choices: dict[str, list[tuple[str, Any]]] = {
            "cargo": plain(dict.fromkeys((*design.cargo, AMMO, *fluids, order.cargo or AMMO))),
            "condition": plain(CONDITIONS),
            "malfunction": [(text, kind) for kind, text in MALFUNCTIONS.items()],
            "target": _TARGETS,
        }
        return choices.get(name, [])

    def _place(self) -> Field:
        """A sector, or the other thing that such an order may name in its stead."""
        order, sectors = self._order, named(self._design, "sector")
        options: list[tuple[str, Any]]
        if order.do == "repair":
            label, other = "Sector or part", "part"
            options = [(text, (name, None)) for text, name in sectors]
            options += [(text, (None, part)) for text, part in named(self._design, "part")]
        else:
            label, other = "Sector", "any_facing"
            options = [*((text, (name, False)) for text, name in sectors), ("Any facing sector", (None, True))]
        choice = Choice(options, (order.sector, getattr(order, other)))
        return Field(label, choice, lambda: dict(zip(("sector", other), choice.value(), strict=True)))
