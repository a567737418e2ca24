"""The rows of the orders grid. Every order belongs to exactly one."""

from typing import NamedTuple

from mechlab.model.design import Design, Scenario
from mechlab.model.order_presets import PUMP_TRIP
from mechlab.model.orders import ORDER_KINDS, ROUTING_ORDERS, Order

Key = tuple[str, str]  # a kind of order, or one of the four below, and the part or crew member that it is for

SWITCH, TRIP, ROUTING, OVERRIDE = "switch", "trip", "routing", "override"
_OWN_LANE = ("fire", "valve", "refuel", "exhaust")
_ON_A_PART = ("on", "off", "runaway", "core_dump", "charge", "malfunction", "set_condition", "repair")


class Lane(NamedTuple):
    key: Key
    section: str
    label: str
    part: str | None = None  # whose state its cells show

    @property
    def sort(self) -> str:
        return self.key[0]

    def owns(self, order: Order) -> bool:
        return key_of(order) == self.key


def key_of(order: Order) -> Key:
    if order.do in _OWN_LANE:
        return order.do, order.part or order.crew or ""
    if order.do in _ON_A_PART and order.part:
        return SWITCH, order.part
    if order.do in ROUTING_ORDERS:
        return ROUTING, ""
    if order.kind.side == "game master":
        return OVERRIDE, ""
    return TRIP if order.do == "incident" and order.note == PUMP_TRIP else order.do, ""


def lanes(design: Design, scenario: Scenario) -> list[Lane]:
    """Those that this mech can use, and any other that has an order."""
    types, labels, used = design.types(), design.labels(), {key_of(order) for order in scenario.orders}
    core = bool(design.cores()) or scenario.duel is not None

    def kinds(section: str, wanted: bool, *sorts: str) -> list[Lane]:
        names = {TRIP: PUMP_TRIP, ROUTING: "Routing", OVERRIDE: "Cargo and stations", "loadout": "Loadout"}
        kept = (sort for sort in sorts if wanted or (sort, "") in used)
        return [Lane((sort, ""), section, names.get(sort) or ORDER_KINDS[sort].label) for sort in kept]

    switches = sorted(types, key=lambda part: (not types[part].starts_off, not types[part].switchable))
    return [
        *(Lane(("fire", part), "Fire", labels[part], part) for part, one in types.items() if one.fires),
        *kinds("Enemy", bool(design.sectors), "hit"),
        *kinds("Enemy", core, "strike", TRIP, "incident", "hack", "raid"),
        *(Lane(("valve", part), "Core", labels[part], part) for part, one in types.items() if one.valve_cool),
        *(Lane(("exhaust", one.id), "Core", f"Exhaust {one.id}") for one in design.crew if one.operator),
        *(Lane(("refuel", part), "Core", f"Refuel: {labels[part]}", part) for part, one in types.items() if one.refuel),
        *kinds("Core", core, "power_order", "scram"),
        *kinds("Switch", bool(design.loadouts), "loadout"),
        *(Lane((SWITCH, part), "Switch", labels[part], part) for part in switches),
        *kinds("Other", bool(design.sectors), "surge", "contaminate", "repair"),
        *kinds("Other", bool(types), "heat"),
        *kinds("Other", True, ROUTING, OVERRIDE),
    ]
