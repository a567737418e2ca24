"""Edits to a design, as pure functions. Each returns a valid design or raises `DesignError`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeVar

from mechlab.model.design import Crew, Design, Scenario
from mechlab.model.errors import DesignError, quoted
from mechlab.model.orders import Order
from mechlab.model.parts import AMMO, COOLING_KINDS, Part, PartType
from mechlab.model.record import Record
from mechlab.model.references import family, known_names, resolve_references

R = TypeVar("R", bound=Record)

AMMO_TURNS = 30  # A new weapon brings ammunition for this many turns of fire, and a new consumable fluid for
FLUID_TURNS = 10  # this many.

# For each family of names: the design's field that lists them, and the key that holds the name.
_NAMED = {
    "part": ("parts", "id"),
    "part type": ("catalog", "name"),
    "sector": ("sectors", "name"),
    "crew member": ("crew", "id"),
    "scenario": ("scenarios", "name"),
}


def unused_name(wanted: str, taken: Collection[str], separator: str = " ") -> str:
    if wanted not in taken:
        return wanted
    stem = re.sub(rf"{re.escape(separator)}\d+$", "", wanted)
    return next(name for number in range(2, len(taken) + 3) if (name := f"{stem}{separator}{number}") not in taken)


def _settled(design: Design, **changes: Any) -> Design:
    """The design with those changes, less every reference to what they took away."""
    draft = design.model_copy(update=changes)
    known = known_names(draft)
    kept = resolve_references(draft, lambda sort, name, _: name if name in known[sort] else None)
    return design.replace(**{**changes, **kept})


def _each(records: Iterable[R], key: str, names: Collection[str], change: Callable[[R], R]) -> tuple[R, ...]:
    return tuple(change(record) if getattr(record, key) in names else record for record in records)


def change(design: Design, sort: str, names: Collection[str], /, **changes: Any) -> Design:
    """Sets fields of the named parts, part types, sectors, crew members or scenarios."""
    field, key = _NAMED[sort]
    changed = {field: _each(getattr(design, field), key, names, lambda record: record.replace(**changes))}
    return (
        _settled(design, **changed)
        if sort in ("part type", "crew member") or "type" in changes
        else design.replace(**changed)
    )


def with_amounts(design: Design, amounts: Mapping[str, float]) -> Design:
    return design.replace(parts=_each(design.parts, "id", amounts, lambda part: part.replace(amount=amounts[part.id])))


def rename(design: Design, sort: str, old: str, new: str) -> Design:
    """Renames a part, part type, sector, crew member, scenario or loadout, and everything that names it."""
    if new == old:
        return design
    if not new.strip():
        raise DesignError(f"a {sort} needs a name")
    if new in known_names(design)[sort]:
        raise DesignError(f"there is already a {sort} {quoted(new)}")
    fields = resolve_references(design, lambda other, name, _: new if name == old and family(other) == sort else name)
    if sort == "loadout":
        fields["loadouts"] = {new if name == old else name: ids for name, ids in fields["loadouts"].items()}
    else:
        field, key = _NAMED[sort]
        records = fields.get(field, getattr(design, field))
        fields[field] = _each(records, key, [old], lambda record: record.replace(**{key: new}))
    return design.replace(**fields)


def remove(design: Design, sort: str, names: Collection[str]) -> Design:
    """Removes things and all that depends on them. A sector or a part type takes its parts with it."""
    if sort == "loadout":
        return _settled(design, loadouts={name: ids for name, ids in design.loadouts.items() if name not in names})
    field, key = _NAMED[sort]
    changes = {field: tuple(record for record in getattr(design, field) if getattr(record, key) not in names)}
    if held_by := {"sector": "sector", "part type": "type"}.get(sort):
        changes["parts"] = tuple(part for part in design.parts if getattr(part, held_by) not in names)
    return _settled(design, **changes)


def with_type(design: Design, part_type: PartType) -> Design:
    """Adds a type to the design's catalog, in place of any of that name."""
    if any(known.name == part_type.name for known in design.catalog):
        return _settled(design, catalog=_each(design.catalog, "name", [part_type.name], lambda _: part_type))
    return design.replace(catalog=(*design.catalog, part_type))


def add_part(
    design: Design, part_type: PartType, sector: str, loadouts: Collection[str] = (), **fields: Any
) -> tuple[Design, str]:
    """Fits a part with its ammunition or fluid, and lists it in those loadouts. Returns the design and the new id.

    A type of that name already in the design wins. Overdrive joins no loadout, where it would burn out at once.
    """
    own = next((known for known in design.catalog if known.name == part_type.name), None)
    part_type = own or part_type
    stem = fields.pop("id", None) or re.sub(r"\W+", "-", part_type.name.lower()).strip("-") or "part"
    part_id = unused_name(stem, {part.id for part in design.parts}, "-")
    part = Part.of(id=part_id, type=part_type.name, sector=sector, **fields)
    joins = (part_type.switchable or part_type.starts_off) and part_type.kind != "overdrive"
    types = design.types()
    listed = {
        name: _in_power_order(ids, types, part_id, part_type) if joins and name in loadouts else ids
        for name, ids in design.loadouts.items()
    }
    catalog = design.catalog if own else (*design.catalog, part_type)
    cargo = _supplied(design.cargo, part_type, part.amount)
    return design.replace(catalog=catalog, parts=(*design.parts, part), loadouts=listed, cargo=cargo), part_id


def _in_power_order(ids: tuple[str, ...], types: dict[str, PartType], new: str, new_type: PartType) -> tuple[str, ...]:
    """Reactors first, then the cooling, so that it is the last to lose power."""

    def rank(part_type: PartType) -> int:
        return 0 if part_type.output else 1 if part_type.kind in COOLING_KINDS else 2

    at = next((index for index, other in enumerate(ids) if rank(types[other]) > rank(new_type)), len(ids))
    return (*ids[:at], new, *ids[at:])


def _supplied(cargo: dict[str, float], part_type: PartType, amount: float) -> dict[str, float]:
    needs = (
        (AMMO, part_type.ammo_kg * part_type.shots * AMMO_TURNS),
        (part_type.fluid, part_type.fluid_kg * FLUID_TURNS),
    )
    result = dict(cargo)
    for name, kg in needs:
        if name and kg:
            result[name] = round(result.get(name, 0) + kg * amount, 6)
    return result


def resupply(design: Design, part_id: str) -> Design:
    return design.replace(cargo=_supplied(design.cargo, design.types()[part_id], design.part(part_id).amount))


def enlist(design: Design, loadout: str, *part_ids: str) -> Design:
    types, ids = design.types(), design.loadouts[loadout]
    for part_id in part_ids:
        ids = ids if part_id in ids else _in_power_order(ids, types, part_id, types[part_id])
    return with_loadout(design, loadout, ids)


def delist(design: Design, loadout: str, *part_ids: str) -> Design:
    return with_loadout(design, loadout, (other for other in design.loadouts[loadout] if other not in part_ids))


def swap_type(design: Design, part_id: str, part_type: PartType) -> Design:
    """Keeps the part's place in loadouts and orders. One that needed no power joins every loadout if it now does."""
    was = design.types()[part_id]
    design = change(with_type(design, part_type), "part", [part_id], type=part_type.name)
    for loadout in design.loadouts if part_type.switchable and not was.switchable else ():
        design = enlist(design, loadout, part_id)
    needs = (AMMO if part_type.ammo_kg else None, part_type.fluid)
    return resupply(design, part_id) if any(name and not design.cargo.get(name) for name in needs) else design


def copy_parts(design: Design, sectors: Mapping[str, str]) -> Design:
    """Fits a copy of each part in the sector given. It follows its original in loadouts and in sustained fire."""
    types, taken, cargo = design.types(), {part.id for part in design.parts}, design.cargo
    copies: dict[str, Part] = {}
    for part in (part for part in design.parts if part.id in sectors):
        copies[part.id] = part.model_copy(update={"id": unused_name(part.id, taken, "-"), "sector": sectors[part.id]})
        taken.add(copies[part.id].id)
        cargo = _supplied(cargo, types[part.id], part.amount)

    def followed(ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(one for old in ids for one in ((old, copies[old].id) if old in copies else (old,)))

    def joined(scenario: Scenario) -> Scenario:
        fire = [] if scenario.committed else filter(_is_sustained_fire, scenario.orders)
        added = [order.replace(part=copies[order.part].id) for order in fire if order.part in copies]
        return scenario.replace(orders=(*scenario.orders, *added)) if added else scenario

    return design.replace(
        parts=(*design.parts, *copies.values()),
        cargo=cargo,
        loadouts={name: followed(ids) for name, ids in design.loadouts.items()},
        scenarios=tuple(map(joined, design.scenarios)),
    )


def add_crew(design: Design, wanted_id: str, **fields: Any) -> Design:
    member = Crew.of(id=unused_name(wanted_id, {member.id for member in design.crew}, "-"), **fields)
    return design.replace(crew=(*design.crew, member))


def with_loadout(design: Design, name: str, part_ids: Iterable[str]) -> Design:
    return design.replace(loadouts={**design.loadouts, name: tuple(part_ids)})


def with_scenario(design: Design, scenario: Scenario) -> Design:
    """Adds a scenario, in place of any of that name."""
    if any(known.name == scenario.name for known in design.scenarios):
        return design.replace(scenarios=_each(design.scenarios, "name", [scenario.name], lambda _: scenario))
    return design.replace(scenarios=(*design.scenarios, scenario))


def branch(design: Design, scenario: Scenario, name: str, turn: int = 1) -> Scenario:
    """A copy of a scenario under an unused name, marked as forked from it at that turn. Add it with `with_scenario`."""
    names = [known.name for known in design.scenarios]
    parent = scenario.name if scenario.name in names else None
    committed = min(scenario.committed, turn - 1)
    name = unused_name(name, names)
    return scenario.replace(name=name, notes="", parent=parent, forked_at=turn, committed=committed, at_table=False)


def _is_sustained_fire(order: Order) -> bool:
    return (order.do, order.until, order.every) == ("fire", "end", 1)


def join_sustained_fire(design: Design, scenario: Scenario, weapon: str) -> Design:
    """In a scenario where every other weapon fires on every turn to the end, a new one does so too."""
    types = design.types()
    firing = {order.part for order in scenario.orders if _is_sustained_fire(order)}
    others = {part for part, part_type in types.items() if part_type.fires and part != weapon}
    if not types[weapon].fires or scenario.committed or not others <= firing:
        return design
    order = Order.of(turn=1, until="end", do="fire", part=weapon, shots=types[weapon].shots)
    return with_scenario(design, scenario.replace(orders=(*scenario.orders, order)))
