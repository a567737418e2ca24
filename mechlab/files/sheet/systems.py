"""A row of a Systems table as a part type and an amount, with the totals that the wiki's tool gives it."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil, isclose
from typing import Any

from mechlab.files.catalog import builtin_names, builtin_type
from mechlab.files.sheet import cells
from mechlab.files.sheet.columns import SHARES, TABLES, TOTALLED, default, key, table_of, type_columns
from mechlab.files.sheet.rows import Row
from mechlab.model.errors import DesignError
from mechlab.model.parts import KINDS, SCALED_FIGURES, SINGLE_KINDS, TECHS, PartType

ASSUMED_TECH = "mid"
_COLUMNS = {table: type_columns(table) for table in (*TABLES, "Seal")}
_CATALOG = {key(name): name for name in builtin_names()}
_COOLING = ("capacity", "flux", "passive", "passive_share", "active", "active_share")


@dataclass
class System:
    row: Row
    part_type: PartType
    amount: float  # 0 if the row stands for nothing that is fitted

    @property
    def placed(self) -> bool:
        """Whether MechLab wrote the row, in which case it says all that there is to say."""
        return bool(self.row.text("Part Id"))


def read_system(row: Row) -> System | None:
    name = row.text("Part Type") or row.name
    listed = builtin_type(_CATALOG[key(name)]) if key(name) in _CATALOG else None
    placed = bool(row.text("Part Id"))
    if listed and (listed.name != name if placed else bool(listed.output) != (row.table == "Energy")):
        listed = None
    if listed and not any(row.cells.values()):
        row.note("", "has no figures; the catalog's were used")
        return System(row, listed, 1)
    fields = _fields(row)
    amount = row.figure("Amount") if row.text("Amount") else Decimal(1)
    if blank := [column for column in ("Energy", "Mass", "Amount") if row.cells.get(column) == ""]:
        row.note(" and ".join(blank), "empty; taken as " + " and ".join(str(int(one == "Amount")) for one in blank))
    # What the wiki counts as nothing must not gain weight, draw or flux from the catalog.
    base = listed.model_dump() | {"weight": 0, "energy": 0, "output": 0, "flux": 0} if listed else _guess(row, fields)
    fields, amount = _per_unit(row, fields, amount, single=base["kind"] in SINGLE_KINDS and not placed)
    try:
        part_type = PartType.of(**{"name": name, **base, **fields})
    except DesignError as error:
        row.note("", f"left out, because {error.place[0] if error.place else 'it'} cannot be used: {error.cause}")
        return None
    return System(row, listed if listed and _alike(listed, part_type) else part_type, float(amount))


def _alike(listed: PartType, other: PartType) -> bool:
    pairs = zip(listed.__dict__.values(), other.__dict__.values(), strict=True)
    return all(isclose(a, b, rel_tol=1e-12) if isinstance(a, float) else a == b for a, b in pairs)


def _fields(row: Row) -> dict[str, Any]:
    """The fields that the row has columns for, with figures as on the sheet."""
    fields: dict[str, Any] = {}
    for column, field in _COLUMNS[row.table].items():
        if column not in row.cells:
            continue
        if field in ("kind", "tech"):
            if chosen := row.choice(column, KINDS if field == "kind" else TECHS, None):
                fields[field] = chosen
        elif field == "fluid":
            fields[field] = row.text(column) or None
        elif default(field) is False:
            fields[field] = row.flag(column)
        elif field in SHARES:
            fields[field], fields[SHARES[field]] = _shedding(row, column)
        elif column == "Heat" and (modes := cells.heat_modes(row.text(column))):
            fields["heat"], fields["burst"] = (heat or cells.ZERO for heat in modes)
            row.doubt(column, f"{cells.written(fields['heat'])} a turn and {cells.written(fields['burst'])} when fired")
        elif field == "flux" and "/" in row.text(column):
            fields[field] = abs(cells.figure(row.text(column).rpartition("/")[2]).value)
            row.note(column, f"a part has one flux here, so the active {cells.written(fields[field])} was taken")
        elif PartType.model_fields[field].annotation is int:
            fields[field] = _whole(row, column)
        else:
            fields.setdefault(field, row.figure(column))
    return fields


def _shedding(row: Row, column: str) -> tuple[Decimal, Decimal]:
    (fixed, sure), share = cells.shedding(row.text(column))
    kept = (fixed if column == "Active" else abs(fixed)), abs(share)
    if not sure or kept != (fixed, share):
        row.doubt(column, f"{cells.written(kept[0])} + {cells.written(kept[1] * 100)}%")
    return kept


def _whole(row: Row, column: str) -> int:
    value = row.figure(column)
    if value != ceil(value):
        row.note(column, f"must be a whole number; taken as {ceil(value)}")
    return ceil(value)


def _per_unit(row: Row, fields: dict[str, Any], amount: Decimal, *, single: bool) -> tuple[dict[str, Any], Decimal]:
    """Figures that our amount multiplies, and that amount, such that every total is the wiki's."""
    kept = amount
    if not amount and any(fields.get(field) for field in _COOLING):
        kept = Decimal(1)
        row.note("Amount", "0, but the wiki still counts its cooling; fitted once, with no weight, draw or heat")
    elif not amount:
        row.note("Amount", "0, so it is in the design's catalog and not fitted")
    elif single and amount != 1:
        kept = Decimal(1)
        row.note("Amount", f"such a part is fitted once, so one stands for all {cells.written(amount)}")

    def converted(field: str, value: Any) -> Any:
        if kept and field in SCALED_FIGURES:
            value = value / kept if field in TOTALLED else value if kept == amount else value * amount
        return float(value) if isinstance(value, Decimal) else value

    return {field: converted(field, value) for field, value in fields.items()}, kept


def _guess(row: Row, fields: dict[str, Any]) -> dict[str, Any]:
    """What a custom type is, where no column says."""
    name = row.name.lower()
    kind = {"Movement": "movement", "Energy": "energy", "Offensive": "weapon"}.get(row.table, "support")
    if row.table == "Defensive":
        kind = "shield" if "shield" in name or (fields.get("energy") and "armo" not in name) else "armor"
    elif row.table == "Heat":
        sheds = fields.get("active") or fields.get("active_share")
        by_figures = "vent" if sheds else "sink" if fields.get("capacity", 0) > fields.get("flux", 0) else "coolant"
        kind = next((word for word in ("overdrive", "vent", "sink", "coolant") if word in name), by_figures)
    return {"kind": kind, "tech": ASSUMED_TECH, "hardpoint": kind == "weapon" and not row.text("Part Id")}


def miscounted(part_type: PartType) -> list[str]:
    """The figures of a type that the wiki's tool has no column for in the type's table."""
    table = table_of(part_type)
    homes = {"Heat": _COOLING, "Movement": ("thrust",), "Offensive": ("damage",)}
    return [field for home, fields in homes.items() if home != table for field in fields if getattr(part_type, field)]
