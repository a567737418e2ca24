"""The choices that the planner has on each turn. A *move* gives every lever a position, counted from 0."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mechlab.analysis.planner.brief import Brief
from mechlab.engine.arrays import TINY
from mechlab.engine.rig import Rig
from mechlab.engine.timeline import Timeline
from mechlab.model.design import Design
from mechlab.model.orders import Order
from mechlab.model.parts import COOLING_KINDS, PartType

Role = Literal["weapon", "switch", "habit", "once", "timing"]

_MOST_LISTS = 4


@dataclass(frozen=True)
class Lever:
    """A weapon's position is its shots. Any other position gives the orders listed for it.

    A switch or a habit tends to stay where it was; a lever that is pulled once falls back to 0. A timing lever gives
    its orders after those of all other levers, or in position 1 before them.
    """

    role: Role
    positions: tuple[tuple[Order, ...], ...]

    @property
    def order(self) -> Order:
        return self.positions[1][0]


def subject(order: Order) -> tuple[str, str | None]:
    """Orders that agree in this belong to one lever."""
    return "on" if order.do == "off" else order.do, order.part or order.crew


def _order(do: str, **fields: object) -> Order:
    return Order.of(turn=1, do=do, **fields)


def _switch_freedom(one: PartType) -> str | None:
    if one.kind == "overdrive":
        return "overdrive"
    if one.core_cool or one.cool_per_operator:
        return "pumps"
    if one.kind not in COOLING_KINDS or one.kind == "plant":
        return None
    return "consumables" if one.fluid else "wings" if one.exposed else "vents" if one.energy or one.active else None


def freedoms(design: Design) -> dict[str, list[Lever]]:
    """The levers of each freedom that this design has any use for, in the order in which their orders are given."""
    found: dict[str, list[Lever]] = {}
    has_core = bool(design.cores())
    types = design.types()

    def offer(freedom: str, role: Role, *positions: tuple[Order, ...]) -> None:
        found.setdefault(freedom, []).append(Lever(role, positions))

    if design.loadouts:
        offer("loadouts", "once", (), *((_order("loadout", name=name),) for name in design.loadouts))
    for part, one in types.items():
        if (freedom := _switch_freedom(one)) and (has_core or freedom != "pumps"):
            offer(freedom, "switch", (_order("off", part=part),), (_order("on", part=part),))
    if has_core:
        # Refuel sets the temperature, so any COOL before it would be lost.
        for part in (part for part, one in types.items() if one.refuel):
            offer("refuel", "once", (), (_order("refuel", part=part),))
        for part in (part for part, one in types.items() if one.valve_cool):
            offer("valve", "habit", (), (_order("valve", part=part),))
        for member in (member for member in design.crew if member.operator):
            offer("operators", "habit", (), (_order("exhaust", crew=member.id),))
    return found


def may_overdrive(own: Timeline, brief: Brief) -> bool:
    drives = {own.part_ids[row] for row in own.rig.drive_rows}
    switched = {order.part for order in own.scenario.orders if order.do == "on"}.union(*own.design.loadouts.values())
    return bool(own.overdrive.any() or drives & switched or (drives and "overdrive" in brief.allow))


def levers(own: Timeline, brief: Brief) -> list[Lever]:
    """Weapons first. `own` is the player's plan."""
    design = own.design
    free = [lever for name, listed in freedoms(design).items() if name in brief.allow for lever in listed]
    shots = 2 if may_overdrive(own, brief) else 1
    weapons = [
        Lever("weapon", ((), *[(_order("fire", part=part),)] * one.shots * shots))
        for part, one in design.types().items()
        if one.damage and not brief.keep_shots
    ]
    if brief.goal == "power-orders" and own.core_ids:
        free.append(Lever("timing", (_power_orders(own),) * 2))
    return [*weapons, *(_quiet_routing(own.rig) if brief.goal == "signature" else ()), *free]


def _power_orders(own: Timeline) -> tuple[Order, ...]:
    """The rules set no limit, so each core gets as many a turn as the player ever gives it, and at least one."""
    most = Counter(range(len(own.core_ids)))
    for results in own.results.values():
        most |= Counter(result.cue.core for result in results if result.cue.order.do == "power_order")
    return tuple(_order("power_order", reactor=own.core_ids[core]) for core in most.elements())


def _quiet_routing(rig: Rig) -> Iterator[Lever]:
    """Automatic routing sheds all it can. These lists feed only the parts that shed least."""
    if holders := len(rig.holders):
        sheds = np.maximum(rig.passive + rig.active, 0) / (rig.capacity + TINY) + rig.passive_share + rig.active_share
        quietest = [rig.design.parts[row].id for row in rig.holders[sheds[:, 0].argsort(kind="stable")]]
        counts = np.unique(np.linspace(0, holders, _MOST_LISTS + 1).round().astype(int))
        yield Lever("habit", ((), *((_order("route", push_order=quietest[:count]),) for count in counts)))
