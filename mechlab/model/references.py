"""Every place where one record names another, walked once for checking, renaming and removing."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeVar

from mechlab.model.errors import DesignError, Place, nearest, quoted
from mechlab.model.orders import MEASURES, Order
from mechlab.model.parts import PartType
from mechlab.model.record import Record

if TYPE_CHECKING:
    from mechlab.model.design import Design, Scenario

# Given the sort of thing meant, its name and the place that names it: the name to use, or None if it is gone.
Resolver = Callable[[str, str, Place], str | None]
R = TypeVar("R", bound=Record)

PART_SORTS: dict[str, Callable[[PartType], object]] = {
    "part": lambda _: True,
    "reactor": lambda part_type: part_type.core,
    "weapon": lambda part_type: part_type.fires,
    "valve": lambda part_type: part_type.valve_cool,
    "part that can Refuel": lambda part_type: part_type.refuel,
    "reactor that can run away": lambda part_type: part_type.runaway,
    "part that stores charge": lambda part_type: part_type.charge_turns,
}
_PART_OF_ORDER = {
    "fire": "weapon",
    "valve": "valve",
    "refuel": "part that can Refuel",
    "runaway": "reactor that can run away",
    "core_dump": "reactor that can run away",
    "charge": "part that stores charge",
}
_START_SORTS = {
    **dict.fromkeys(("kelvin", "scram_spent"), "reactor"),
    **dict.fromkeys(("heat", "conditions", "once_disabled", "malfunctions", "drained", "refuel_spent"), "part"),
    **dict.fromkeys(("damage", "contamination"), "sector"),
    "radiation": "crew member",
}
_ROUTING_SORTS = {"pull_order": "part", "push_order": "part"}


def family(sort: str) -> str:
    """The set of names that a sort is drawn from: a valve is a part, and an operator is a crew member."""
    return "part" if sort in PART_SORTS else "crew member" if sort == "operator" else sort


def order_sorts(do: str) -> dict[str, str]:
    """What each naming field of an order must name."""
    crew = "operator" if do == "exhaust" else "crew member"
    part = _PART_OF_ORDER.get(do, "part")
    return {"part": part, "sector": "sector", "name": "loadout", "crew": crew, "reactor": "reactor"}


_NAMES_IN_ORDER = itemgetter("do", *order_sorts(""), *_ROUTING_SORTS)


def known_names(design: Design) -> dict[str, Collection[str]]:
    """The names in a design, by sort, in design order."""
    by_name = {part_type.name: part_type for part_type in design.catalog}
    types = {part.id: by_name[part.type] for part in design.parts if part.type in by_name}
    return {
        **{sort: {name: None for name, found in types.items() if fits(found)} for sort, fits in PART_SORTS.items()},
        "part type": by_name,
        "sector": {sector.name: None for sector in design.sectors},
        "loadout": design.loadouts,
        "crew member": {member.id: None for member in design.crew},
        "operator": {member.id: None for member in design.crew if member.operator},
        "scenario": {scenario.name: None for scenario in design.scenarios},
    }


def check_references(design: Design) -> None:
    for field, key in (
        ("sectors", "name"),
        ("catalog", "name"),
        ("parts", "id"),
        ("crew", "id"),
        ("scenarios", "name"),
    ):
        _refuse_repeats((getattr(record, key) for record in getattr(design, field)), (field,))
    for name, listed in design.loadouts.items():
        _refuse_repeats(listed, ("loadouts", name))
    for index, sector in enumerate(design.sectors):
        if sector.name in sector.links:
            raise DesignError("a sector cannot link to itself", ("sectors", index, "links"))
    known = known_names(design)

    def require(sort: str, name: str, place: Place) -> str:
        if name in known[sort]:
            return name
        if name in known[family(sort)]:
            raise DesignError(f"{quoted(name)} is not {'an' if sort == 'operator' else 'a'} {sort}", place)
        raise DesignError(f"there is no {sort} {quoted(name)}{nearest(name, known[sort])}", place)

    resolve_references(design, require)


def _refuse_repeats(names: Iterable[str], place: Place) -> None:
    seen = set()
    for index, name in enumerate(names):
        if name in seen:
            raise DesignError(f"{quoted(name)} is repeated", (*place, index))
        seen.add(name)


def resolve_references(design: Design, resolve: Resolver) -> dict[str, Any]:
    """The design's fields with each name passed through `resolve`. What depends on a name that is gone is dropped."""

    def each(field: str, sorts: dict[str, str]) -> tuple[Record, ...]:
        records = getattr(design, field)
        return tuple(_resolved(record, sorts, resolve, (field, index)) for index, record in enumerate(records))

    return {
        "sectors": each("sectors", {"links": "sector"}),
        "parts": each("parts", {"type": "part type", "sector": "sector", "reactor": "reactor"}),
        "crew": each("crew", {"station": "part", "reactor": "reactor"}),
        "loadouts": {name: _value(ids, "part", resolve, ("loadouts", name)) for name, ids in design.loadouts.items()},
        "scenarios": tuple(_scenario(one, resolve, ("scenarios", index)) for index, one in enumerate(design.scenarios)),
    }


def _scenario(scenario: Scenario, resolve: Resolver, place: Place) -> Scenario:
    changes = {
        "orders": tuple(_orders(scenario.orders, resolve, (*place, "orders"))),
        "start": _resolved(scenario.start, _START_SORTS, resolve, (*place, "start")),
    }
    sorts = {"loadout": "loadout", "parent": "scenario", **_ROUTING_SORTS}
    return _resolved(scenario, sorts, resolve, place).model_copy(update=changes)


def _orders(orders: tuple[Order, ...], resolve: Resolver, place: Place) -> Iterator[Order]:
    """A long scenario names the same few things over and over, so each set of names that stays is resolved once."""
    staying = set()
    for index, order in enumerate(orders):
        names = _NAMES_IN_ORDER(order.__dict__), order.when and (order.when.measure, order.when.subject)
        if names in staying:
            yield order
        elif (result := _order(order, resolve, (*place, index))) is not None:
            if result is order:
                staying.add(names)
            yield result


def _order(order: Order, resolve: Resolver, place: Place) -> Order | None:
    sorts = order_sorts(order.do)
    result = _resolved(order, _ROUTING_SORTS if order.do == "route" else sorts, resolve, place)
    if result is not order and any(getattr(order, field) and not getattr(result, field) for field in sorts):
        return None
    if order.when and order.when.subject:
        when = _resolved(order.when, {"subject": MEASURES[order.when.measure][2] or ""}, resolve, (*place, "when"))
        if when is not order.when:
            return result.model_copy(update={"when": when}) if when.subject else None
    return result


def _resolved(record: R, sorts: dict[str, str], resolve: Resolver, place: Place) -> R:
    changes = {}
    fields = record.__dict__
    for field, sort in sorts.items():
        if (old := fields[field]) and (new := _value(old, sort, resolve, (*place, field))) != old:
            changes[field] = new
    return record.model_copy(update=changes) if changes else record


def _value(names: str | tuple[str, ...] | dict[str, Any], sort: str, resolve: Resolver, place: Place) -> Any:
    if isinstance(names, str):
        return resolve(sort, names, place)
    if isinstance(names, dict):
        return {new: value for name, value in names.items() if (new := resolve(sort, name, place))}
    return tuple(new for index, name in enumerate(names) if (new := resolve(sort, name, (*place, index))))
