"""Orders to start from: a plain one of each kind, and some that players often give."""

from typing import Any, NamedTuple

from mechlab.model.design import Design
from mechlab.model.errors import DesignError
from mechlab.model.orders import ORDER_KINDS, Order
from mechlab.model.parts import AMMO
from mechlab.model.references import known_names, order_sorts

PUMP_TRIP = "Feedwater Pump Trip"

_USUAL: dict[str, Any] = {
    **{"damage": 5, "amount": 5, "atk": 2, "counters": 3, "kelvin": 100},
    **{"condition": "damaged", "cargo": AMMO},
}
_ALSO: dict[str, dict[str, Any]] = {"route": {"pull_order": ()}, "malfunction": {"malfunction": "heat"}}


class Preset(NamedTuple):
    name: str
    order: Order


def usual_order(design: Design, do: str, turn: int = 1, **given: Any) -> Order:
    """An order of that kind on the first thing that it can name. Raises `DesignError` if the mech has no such thing."""
    kind, known = ORDER_KINDS[do], known_names(design)
    fields = {field: _USUAL[field] for field in kind.required if field in _USUAL} | _ALSO.get(do, {})
    named = [*kind.required, *(["sector"] if "sector" in kind.optional else [])]
    for field, sort in order_sorts(do).items():
        if field in named and field not in given:
            if not known[sort]:
                raise DesignError(f"this mech has no {sort}")
            facing = (sector.name for sector in design.sectors if sector.facing and field == "sector")
            fields[field] = next(facing, next(iter(known[sort])))
    if do == "repair":
        fields["amount"] = _USUAL["amount"]
    if do == "fire":
        fields["shots"] = design.types()[(fields | given)["part"]].shots
    return Order.of(turn=turn, do=do, **(fields | given))


def pump_trip(turn: int = 1) -> Order:
    """C4: it goes on until it is cleared."""
    return Order.of(turn=turn, until="end", do="incident", kelvin=100, note=PUMP_TRIP)


def presets(design: Design, turn: int) -> list[Preset]:
    """Those that this mech has the parts for."""
    types = design.types()

    def standing(name: str, do: str, parts: list[str], **when: Any) -> list[Preset]:
        return [Preset(name, usual_order(design, do, turn, part=part, until="end", when=when)) for part in parts[:1]]

    weapons = sorted((part for part, one in types.items() if one.fires), key=lambda part: -types[part].burst)
    valves = [part for part, one in types.items() if one.valve_cool]
    pumps = [part for part, one in types.items() if one.core_cool]
    dumps = [part for part, one in types.items() if one.fluid and one.starts_off]
    return [
        *([Preset(PUMP_TRIP, pump_trip(turn))] if design.reactors() else []),
        *standing("Fire while stored heat is under 60%", "fire", weapons, measure="stored_percent", below=60),
        *standing("Cycle the valve from 2,000 K", "valve", valves, measure="kelvin", at_least=2000),
        *standing("Stop the pumps under 1,200 K", "off", pumps, measure="kelvin", below=1200),
        *standing("Start the pumps from 1,600 K", "on", pumps, measure="kelvin", at_least=1600),
        *standing("Dump coolant when the pool backs up", "on", dumps, measure="pool_percent", at_least=10),
    ]
