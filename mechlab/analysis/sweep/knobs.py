"""The figures that a sweep can vary, and the values that each can hold."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, isfinite, log10
from typing import Literal

import numpy as np

from mechlab.engine.arrays import Array
from mechlab.engine.wording import full_order_text, number
from mechlab.model import edits
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError, nearest, quoted
from mechlab.model.orders import Order
from mechlab.model.parts import SINGLE_KINDS
from mechlab.model.record import LARGEST_FIGURE
from mechlab.model.references import family, resolve_references
from mechlab.model.rules import HouseRules

DEFAULT_STEPS = 21
MAX_STEPS = 1_000

_FINE = 0.01
_ORDER_FIGURES = {  # grain, unit, and the least top of a suggested range
    "shots": (1, "", 2),
    "atk": (1, " ATK", 5),
    "counters": (1, "", 5),
    "kelvin": (10, " K", 400),
    "damage": (_FINE, "", 20),
    "amount": (_FINE, "", 20),
}
_IDLE_WITHOUT_ITS_PART = ("fire", "on", "off", "valve", "refuel", "pull", "push", "route")


@dataclass(frozen=True)
class Knob:
    sort: Literal["part", "order", "rule"]
    name: str  # a part's id, an order's place in the scenario counted from 1, or a house rule's name
    label: str
    now: float
    grain: float  # Its values are multiples of this.
    suggested: tuple[float, float]
    least: float = 0
    most: float = LARGEST_FIGURE
    unit: str = ""
    is_switch: bool = False

    @property
    def key(self) -> str:
        return f"{self.sort}:{self.name}"

    @property
    def title(self) -> str:
        """For an axis."""
        return self.label + (", amount" if self.sort == "part" else f" ({self.unit.strip()})" if self.unit else "")

    def text(self, value: float) -> str:
        if self.is_switch:
            return "on" if value else "off"
        if self.sort == "part":
            return f"×{number(value, 4)}" if value else "left out"
        return number(value, 4) + self.unit

    def axis(self, low: float | None = None, high: float | None = None, steps: int = DEFAULT_STEPS) -> Axis:
        """Evenly spread values, each moved to the nearest that the design can hold. Those that coincide count once."""
        low, high = self.suggested[0] if low is None else low, self.suggested[1] if high is None else high
        if not 2 <= steps <= MAX_STEPS:
            raise DesignError(f"{self.label}: the number of steps must be from 2 to the limit of {MAX_STEPS:,}")
        if not (isfinite(low) and isfinite(high) and self.least <= min(low, high) and max(low, high) <= self.most):
            raise DesignError(f"{self.label}: values must be from {number(self.least, 4)} to {number(self.most)}")
        if low > high:
            raise DesignError(f"{self.label}: the range starts at {number(low, 4)}, above its end at {number(high, 4)}")
        grains = np.floor(np.linspace(low, high, steps) / self.grain + 0.5)
        return Axis(self, np.unique((grains * self.grain).round(2)))

    def applied(self, design: Design, scenario: Scenario, value: float) -> Design:
        if self.sort == "part":
            parts = [self.name]
            return edits.change(design, "part", parts, amount=value) if value else edits.remove(design, "part", parts)
        if self.sort == "rule":
            return design.replace(rules=design.rules.replace(**{self.name: bool(value) if self.is_switch else value}))
        orders, index = list(scenario.orders), int(self.name) - 1
        order = orders[index]
        up_to = None if order.up_to is None else max(order.up_to, value)
        orders[index] = order.replace(**{str(order.kind.figure): value}, up_to=up_to)
        return edits.with_scenario(design, scenario.replace(orders=orders))


@dataclass(frozen=True)
class Axis:
    """Made by `Knob.axis`."""

    knob: Knob
    values: Array  # rising

    def nearest(self, value: float) -> int:
        return int(np.abs(self.values - value).argmin())


def knobs(design: Design, scenario: Scenario | str | None = None) -> list[Knob]:
    """Every part's amount, every order's amount, and every house rule."""
    if not isinstance(scenario, Scenario):
        scenario = design.scenario(scenario)
    labels = design.labels()
    orders = (
        _order_knob(place, order, labels) for place, order in enumerate(scenario.orders, 1) if order.figure is not None
    )
    return [*_part_knobs(design, scenario), *orders, *_rule_knobs(design.rules)]


def find_knob(design: Design, scenario: Scenario | str | None, key: str) -> Knob:
    """`key` is `part:ID`, `order:NUMBER` or `rule:NAME`."""
    by_key = {knob.key: knob for knob in knobs(design, scenario)}
    if key not in by_key:
        hint = nearest(key, by_key) or "; name it as part:ID, order:NUMBER or rule:NAME"
        raise DesignError(f"there is no figure {quoted(key)} to vary{hint}")
    return by_key[key]


def _round_top(value: float) -> float:
    """The next round figure from twice the value, so that a range up to it has round steps."""
    wanted = max(2 * value, 20 * _FINE)
    decade = 10.0 ** ceil(log10(wanted) - 1)
    return min(next(top for times in (2, 4, 6, 10, 20) if (top := times * decade) >= wanted - 1e-9), LARGEST_FIGURE)


def _part_knobs(design: Design, scenario: Scenario) -> Iterator[Knob]:
    types, labels, needed = design.types(), design.labels(), _needed_parts(design, scenario)
    for part in design.parts:
        single = types[part.id].kind in SINGLE_KINDS
        grain, top = (1, max(1, ceil(part.amount))) if single else (_FINE, _round_top(part.amount * 1.5))
        if part.id in needed:
            suggested = (1, max(top, 2)) if single else (top / 20, min(top * 1.05, LARGEST_FIGURE))
            yield Knob("part", part.id, labels[part.id], part.amount, grain, suggested, least=grain)
        else:
            yield Knob("part", part.id, labels[part.id], part.amount, grain, (0, top))


def _needed_parts(design: Design, scenario: Scenario) -> set[str]:
    """Parts that cannot go down to 0, because removing them would change more than leaving them out of a run does."""
    needed = {reactor.id for reactor in design.reactors()}

    def note(sort: str, name: str, _: object) -> str:
        if family(sort) == "part":
            needed.add(name)
        return name

    idle = {"part": None, "pull_order": None, "push_order": None}
    orders = tuple(one.model_copy(update=idle) if one.do in _IDLE_WITHOUT_ITS_PART else one for one in scenario.orders)
    bare = scenario.model_copy(update={**dict.fromkeys(("pull_order", "push_order")), "orders": orders})
    resolve_references(design.model_copy(update={"loadouts": {}, "scenarios": (bare,)}), note)
    return needed


def _order_knob(place: int, order: Order, labels: dict[str, str]) -> Knob:
    grain, unit, least_top = _ORDER_FIGURES[str(order.kind.figure)]
    now = order.figure or 0
    top = max(abs(now) if order.do == "fire" else _round_top(abs(now)), least_top)
    least = -LARGEST_FIGURE if order.do == "incident" else 0
    suggested = (-top, 0) if now < 0 else (0, top)
    return Knob("order", str(place), full_order_text(order, labels), now, grain, suggested, least, unit=unit)


def _rule_knobs(rules: HouseRules) -> Iterator[Knob]:
    for name, field in HouseRules.model_fields.items():
        now, label = float(getattr(rules, name)), str(field.title).removesuffix(" (K)")
        if field.annotation is bool:
            yield Knob("rule", name, label, now, 1, (0, 1), most=1, is_switch=True)
        elif any(getattr(limit, "multiple_of", None) for limit in field.metadata):
            around = (now - 500, min(now + 500, LARGEST_FIGURE)) if now > 500 else (0, max(_round_top(now), 40))
            yield Knob("rule", name, label, now, 10, around, unit=" K")
        else:
            grain = 1 if field.annotation is int else _FINE
            yield Knob("rule", name, label, now, grain, (0, max(1 if now < 1 else _round_top(now), 4 * grain)))
