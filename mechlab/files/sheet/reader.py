"""A wiki sheet as a design, with a report of what had to be assumed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import PurePath

from mechlab.files.catalog import builtin_catalog
from mechlab.files.disk import PathLike, naming, read_limited
from mechlab.files.sheet import cells
from mechlab.files.sheet.chapters import SYSTEM_TABLES, Chapters, sort_sections
from mechlab.files.sheet.columns import PLACING, TABLES, key, type_columns
from mechlab.files.sheet.description import CREW_COLUMNS, read_crew, read_description, read_rules, read_seal
from mechlab.files.sheet.layout import SECTOR_COLUMNS, place, read_chassis
from mechlab.files.sheet.loadouts import read_loadouts, switches, without_implied
from mechlab.files.sheet.page import parse_page
from mechlab.files.sheet.rows import Row, rows_of
from mechlab.files.sheet.systems import ASSUMED_TECH, System, read_system
from mechlab.model.design import MAX_PARTS, Design, Scenario, Start
from mechlab.model.edits import unused_name
from mechlab.model.errors import DesignError, quoted, some
from mechlab.model.orders import Order
from mechlab.model.parts import AMMO, Part, PartType

MAX_SHEET_BYTES = 2_000_000
_MOST_TABLE_ROWS = 3 * MAX_PARTS


def read_sheet(path: PathLike) -> tuple[Design, list[str]]:
    """The design and the report. Raises `DesignError`, which names the file, if the page holds no mech."""
    with naming(path):
        try:
            text = read_limited(path, MAX_SHEET_BYTES).decode("utf-8-sig")
        except UnicodeError:
            raise DesignError("not UTF-8 text; save the sheet as UTF-8") from None
        stem = PurePath(path).stem.encode(errors="replace").decode()
        return design_from_sheet(text, stem)


def design_from_sheet(text: str, untitled: str = "Imported mech") -> tuple[Design, list[str]]:
    report: list[str] = []
    title, sections = parse_page(text)
    if len(sections) + sum(len(table) for section in sections for table in section.tables) > _MOST_TABLE_ROWS:
        raise DesignError(f"the sheet has more than the limit of {_MOST_TABLE_ROWS:,} headings and rows")
    chapters = sort_sections(sections, report)
    rows = list(_system_rows(chapters, report))
    sectors = _named_rows(chapters, "Sectors", SECTOR_COLUMNS, report)
    seals = [row for row in rows if row.table == "Seal"]
    cargo = {row.text("Cargo"): float(row.figure("Mass") * 1000) for row in rows if row.text("Cargo")}
    systems = [one for row in rows if _is_system(row) and (one := read_system(row))]
    if not systems and not any("Links" in row.cells for row in sectors):
        found = f" ({report[-1].removesuffix('.')})" if rows and report else ""
        tables = ", ".join(TABLES)
        raise DesignError(f"there is no mech on this page: no table under {tables} has a system in it{found}")
    catalog = _catalog(systems)
    fitted = _by_id([one for one in systems if one.amount])
    tons = sum(cells.exact(one.part_type.weight) * cells.exact(one.amount) for one in systems)
    design = read_chassis(sectors, list(fitted.values()), float(tons) + sum(cargo.values()) / 1000, report)
    unfitted = {row.name for row in rows} - {one.row.name for one in fitted.values()}
    loadouts = read_loadouts(chapters.loadouts, fitted, unfitted, report)
    on, disabled = switches(fitted, loadouts, report)
    reactors = dict.fromkeys(part for part, one in fitted.items() if one.part_type.core)
    parts = [
        Part.of(
            id=part,
            type=one.part_type.name,
            sector=sector,
            amount=one.amount,
            on=on[part],
            reactor=one.row.choice("Reactor", reactors, None),
        )
        for (part, one), sector in zip(fitted.items(), place(design, list(fitted.values()), report), strict=True)
    ]
    entries, notes = read_description(chapters.description)
    laid_out = any("Links" in row.cells for row in sectors)
    crew = _named_rows(chapters, "Crew", CREW_COLUMNS, report)
    design = design.replace(
        name=entries.get("name") or (chapters.heading or untitled if title is None else title),
        notes=notes,
        size=int(entries["size"][:9]) if laid_out and "size" in entries else design.size,
        seal=read_seal(seals),
        catalog=catalog,
        parts=parts,
        crew=read_crew(crew, fitted, reactors) if crew or laid_out else design.crew,
        cargo=cargo,
        loadouts=without_implied(loadouts, fitted),
        rules=read_rules(_named_rows(chapters, "House Rules", ("Value",), report)),
        scenarios=[_scenario(fitted, next(iter(loadouts), None), sectors, disabled)],
    )
    return design, list(dict.fromkeys([*report, *_remarks(design, systems, entries)]))


def _system_rows(chapters: Chapters, report: list[str]) -> Iterator[Row]:
    for name, table in chapters.named(*SYSTEM_TABLES):
        own = TABLES.get(name, (*TABLES["Support"], "Level"))
        known = list(dict.fromkeys((*own, *type_columns(name), *PLACING)))
        rows = list(rows_of(name, table, known, own, report))
        missing = [column for column in ("Energy", "Mass", "Amount") if rows and column not in rows[0].cells]
        for column in missing if name != "Seal" else ():
            report.append(f"{name}, every row, column {column}: missing; taken as {int(column == 'Amount')}.")
        for row in rows:
            if not row.name and any(map(row.text, row.cells.keys() - {"Enabled"})):
                row.name = f"{name} system"
                row.note("", "has no name, and was given this one")
            if key(row.name) in ("total", "totals", "sum") and not row.text("Part Id"):
                row.note("", "taken for a sum, and left out")
            elif row.name and (row.name not in cells.NONE or any(map(row.text, row.cells))):
                yield row


def _is_system(row: Row) -> bool:
    """A seal weighs nothing here, so one that weighs or draws on the sheet is fitted as a part too."""
    if row.table == "Seal":
        return any(cells.figure(row.text(column)).value for column in ("Mass", "Energy", "Heat"))
    return not row.text("Cargo")


def _named_rows(chapters: Chapters, name: str, columns: Sequence[str], report: list[str]) -> list[Row]:
    result: dict[str, Row] = {}
    for _, table in chapters.named(name):
        for row in rows_of(name, table, columns, columns, report):
            if row.name and result.setdefault(row.name, row) is not row:
                row.note("", "is repeated; only the first counts")
    return list(result.values())


def _catalog(systems: Sequence[System]) -> list[PartType]:
    """Each type once. Rows that share a name and differ get types with names of their own."""
    types: dict[str, PartType] = {}
    for one in systems:
        if types.setdefault(one.part_type.name, one.part_type) != one.part_type:
            one.part_type = one.part_type.replace(name=unused_name(one.part_type.name, types))
            one.row.note("", f"differs from another of that name, and became {quoted(one.part_type.name)}")
            types[one.part_type.name] = one.part_type
    return list(types.values())


def _by_id(systems: Sequence[System]) -> dict[str, System]:
    if len(systems) > MAX_PARTS:
        raise DesignError(f"the sheet has more than the limit of {MAX_PARTS:,} parts")
    result: dict[str, System] = {}
    for one in sorted(systems, key=lambda one: one.row.figure("Part No") or Decimal("Infinity")):
        wanted = one.row.text("Part Id") or re.sub(r"\W+", "-", one.row.name.lower()).strip("-") or "part"
        result[unused_name(wanted, result, "-")] = one
    return result


def _scenario(fitted: Mapping[str, System], loadout: str | None, sectors: list[Row], disabled: list[str]) -> Scenario:
    """Every weapon fires on every turn, from the state that the sheet records."""
    for row in sectors:
        if row.text("Malfunctions").strip("[] ").lower() not in ("", "0", "none"):
            row.note("Malfunctions", f"{quoted(row.text('Malfunctions'))} was not imported")
    start = Start.of(
        heat={part: heat for part, one in fitted.items() if (heat := one.row.bounded("Current"))},
        damage={row.name: damage for row in sectors if (damage := row.bounded("Damage"))},
        conditions=dict.fromkeys(disabled, "disabled"),
    )
    weapons = {part: one.part_type.shots for part, one in fitted.items() if one.part_type.kind == "weapon"}
    orders = [Order.of(turn=1, until="end", do="fire", part=part, shots=shots) for part, shots in weapons.items()]
    return Scenario.of(name="Sustained fire", loadout=loadout, start=start, orders=orders)


def _remarks(design: Design, systems: Sequence[System], entries: Mapping[str, str]) -> Iterator[str]:
    builtin = builtin_catalog()
    types = [one.part_type for one in systems if not one.placed]
    custom = [one for one in types if one.name not in builtin]
    consumed = {name for one in types for name in (one.ammo_kg and AMMO, one.fluid) if name}
    for names, remark in (
        ([one.name for one in types if builtin.get(one.name) == one], "Linked to the catalog"),
        (
            [one.name for one in types if builtin.get(one.name, one) != one],
            "Named as in the catalog, but with the sheet's figures where it has any",
        ),
        ([one.name for one in custom], f"Custom types, of {ASSUMED_TECH} tech unless a Tech column says otherwise"),
        ([one.name for one in custom if one.output and not one.core], "Given no core temperature"),
        ([one.name for one in custom if one.kind == "weapon" and not one.damage], "With no damage on the sheet"),
        ([one.name for one in custom if one.kind == "armor" and not one.armor], "With no armor value on the sheet"),
        (sorted(consumed - design.cargo.keys()), "Needed, but not put aboard, as it would add to the sheet's tons"),
    ):
        if names:
            yield f"{remark}: {some(names)}."
    stated = cells.figure(entries.get("said tonnage", ""), tons=True).value
    if stated and stated != cells.exact(design.tons()):
        yield f"The description says {cells.written(stated)} t, and the systems weigh {cells.written(design.tons())} t."
    yield 'A sheet has no scenario, so "Sustained fire" was added, in which every weapon fires on every turn.'
