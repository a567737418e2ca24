"""Figures and orders as a player would say them."""

from collections.abc import Mapping

from mechlab.engine.arrays import ROUNDING
from mechlab.model.orders import MEASURES, Order, When

_ORDERS = {
    "fire": "Fire {part}{times}",
    "on": "Switch on {part}",
    "off": "Switch off {part}",
    "loadout": "Loadout {name}",
    "repair": "Repair {repaired}",
    "exhaust": "Exhaust {crew}",
    "valve": "Cycle {part}",
    "refuel": "Refuel at {part}",
    "scram": "SCRAM order{core}",
    "power_order": "Power Order{core}",
    "runaway": "Runaway of {part}",
    "core_dump": "Core dump of {part}",
    "charge": "Charge {part}",
    "route": "Routing lists",
    "pull": "Pull {figure} from {part}",
    "push": "Push {figure} to {part}",
    "hit": "Hit on {sector} for {figure}",
    "surge": "Surge of {figure} in {sector}",
    "contaminate": "Contamination of {figure} in {sector}",
    "heat": "{figure} heat into {part}",
    "strike": "Strike of {figure} ATK{core}",
    "hack": "{figure} HACK counters{core}",
    "incident": "{incident} of {figure} K{core}",
    "raid": "Raid",
    "malfunction": "{part}: {malfunction}",
    "set_condition": "Set {part} to {condition}",
    "set_cargo": "Set {cargo} to {figure} kg",
    "set_station": "Station {crew} at {part}",
}
MALFUNCTIONS = {"draw": "+10% energy draw", "heat": "+2 heat a turn", None: "no malfunction"}
_TARGETS = {"own": "", "rival": " on the rival's core", "both": " on both cores"}


def number(value: float, decimals: int = 1) -> str:
    """Rounded, without trailing zeros; a small figure keeps a digit rather than read as 0."""
    value = float(value)
    if 1e-6 < abs(value) < 10**-decimals:
        return f"{value:.6f}".rstrip("0") if abs(value) < 1e-4 else f"{value:.1g}"
    text = f"{round(value, decimals) + 0:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def counted(count: float, thing: str) -> str:
    return f"{number(count)} {thing}{'' if count == 1 else 's'}"


def stress_text(stress: float) -> str:
    """Never rounded up to a whole number, which would read as a threshold reached."""
    whole = round(stress)
    return number(whole - 0.1 if whole - 0.05 <= stress < whole - ROUNDING else stress)


def order_text(order: Order, labels: Mapping[str, str], figure: float | None = None, sector: str | None = None) -> str:
    """What an order does. `figure` and `sector` are what the dice made of it, if they have been rolled."""
    shown = number(order.figure or 0 if figure is None else figure, 2)
    if figure is None and order.up_to is not None:
        shown += f" to {number(order.up_to, 2)}"
    part = labels[order.part] if order.part else "no station"
    sector = sector or order.sector or "a facing sector"
    return _ORDERS[order.do].format(
        part=part,
        sector=sector,
        figure=shown,
        times="" if shown == "1" else f" ×{shown}",
        repaired=part if order.part else f"{shown} damage in {sector}",
        core=_TARGETS[order.target] or (f" on {labels[order.reactor]}" if order.reactor else ""),
        incident=order.note or "Incident",
        malfunction=MALFUNCTIONS[order.malfunction],
        name=order.name,
        crew=order.crew,
        cargo=order.cargo,
        condition=order.condition,
    )


def when_text(when: When, labels: Mapping[str, str]) -> str:
    name, unit, sort = MEASURES[when.measure]
    if when.subject:
        name += f" in {when.subject if sort == 'sector' else labels[when.subject]}"
    bounds = (("at least", when.at_least), ("under", when.below))
    return f"while {name} is " + " and ".join(f"{word} {number(n, 2)}{unit}" for word, n in bounds if n is not None)


def turns_text(order: Order) -> str:
    if order.until in (None, order.turn):
        return f"turn {order.turn}"
    span = f"from turn {order.turn}" if order.until == "end" else f"turns {order.turn}–{order.until}"
    return span if order.every == 1 else f"{span}, every {order.every}"


def full_order_text(order: Order, labels: Mapping[str, str]) -> str:
    """An order with its turns, its condition and its chance."""
    when = [when_text(order.when, labels)] if order.when else []
    chance = [f"{number(order.chance * 100)}% chance"] if order.chance < 1 else []
    return ", ".join([order_text(order, labels), turns_text(order), *when, *chance])
