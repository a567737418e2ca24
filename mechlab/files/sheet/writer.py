"""A design as a wiki sheet: the wiki's own tables, with more columns and sections for what they lack."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from mechlab.files.catalog import builtin_catalog
from mechlab.files.sheet.cells import exact, written
from mechlab.files.sheet.columns import PLACING, SHARES, TABLES, TOTALLED, default, heading, table_of, type_columns
from mechlab.files.sheet.description import CREW_COLUMNS
from mechlab.files.sheet.layout import SECTOR_COLUMNS
from mechlab.files.sheet.page import escaped, escaped_name, front_matter, table_text
from mechlab.files.sheet.reader import MAX_SHEET_BYTES
from mechlab.files.sheet.systems import miscounted
from mechlab.model.brackets import brackets
from mechlab.model.design import Design
from mechlab.model.edits import unused_name
from mechlab.model.errors import some
from mechlab.model.parts import PartType

Cells = dict[str, str]  # by heading; the row's name is under ""

_COLUMNS = {table: type_columns(table) for table in TABLES}
_UNWRITABLE = re.compile(r"&#(?:[0-8]|11|1[4-9]|2\d|3[01]|12[7-9]|1[3-5]\d);")


def sheet_text(design: Design) -> tuple[str, list[str]]:
    """The Markdown, and a list of what it does not hold."""
    names = _row_names(design)
    implied = _implied(design)
    blocks = [front_matter(design.name), "# Description", "## Name", escaped(design.name), "## Size", str(design.size)]
    if design.notes:
        blocks += ["## Notes", *map(escaped, re.split(r"(?<=\S)\n\n(?=\S)", design.notes))]
    blocks.append("# Systems")
    for table, rows in _systems(design, names, implied).items():
        blocks += [f"## {table}", _table(rows, TABLES[table], (*PLACING, *_COLUMNS[table]))]
    seal = [{"": f"{design.seal.title()} Seal", "Level": "0"}] if design.seal else []
    blocks += ["## Seal", _table(seal, ["Level"]), "# Sectors", _table(list(_sectors(design)), SECTOR_COLUMNS)]
    blocks.append("# Loadouts")
    for name in design.loadouts:
        blocks += [f"## {escaped(name)}", _loadout(design, name, names, implied[name])]
    if design.crew:
        blocks += ["# Crew", _table(list(_crew(design)), CREW_COLUMNS)]
    if rules := [{"": heading(name), "Value": _cell(value)} for name, value in _house_rules(design).items()]:
        blocks += ["# House Rules", _table(rules, ["Value"])]
    text = "\n\n".join(filter(None, blocks)) + "\n"
    return text, list(_losses(design, text))


def _table(rows: Sequence[Cells], always: Sequence[str], if_used: Sequence[str] = ()) -> str:
    headings = list(dict.fromkeys(["", *always, *(name for name in if_used if any(name in row for row in rows))]))
    return table_text(headings, ([row.get(name) or "-" for name in headings] for row in rows))


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "[x]" if value else "[ ]"
    if isinstance(value, int | float | Decimal):
        return written(value)
    return "-" if value is None else escaped_name(str(value))


def _row_names(design: Design) -> dict[str, str]:
    """By part id. The wiki tells systems apart by name, so a type that is fitted twice is numbered."""
    taken: dict[str, str] = {}
    for part in design.parts:
        taken[unused_name(part.type, taken)] = part.id
    return {part: escaped_name(name) for name, part in taken.items()}


def _implied(design: Design) -> dict[str, dict[str, None]]:
    """By loadout, the parts that are on without being listed (P4), which the wiki would not count."""
    types = design.types()
    passive = [part.id for part in design.parts if part.starts_on(types[part.id]) and not types[part.id].switchable]
    own = {name: set(parts) for name, parts in design.loadouts.items()}
    return {name: {part: None for part in passive if part not in parts} for name, parts in own.items()}


def _systems(design: Design, names: dict[str, str], implied: dict[str, dict[str, None]]) -> dict[str, list[Cells]]:
    result: dict[str, list[Cells]] = {table: [] for table in TABLES}
    types, builtin = design.types(), builtin_catalog()
    for number, part in enumerate(design.parts, 1):
        part_type, table = types[part.id], table_of(types[part.id])
        row = {"": names[part.id], "Amount": written(part.amount), "Enabled": _cell(part.starts_on(part_type))}
        row |= {"Sector": _cell(part.sector), "Part Id": _cell(part.id), "Part No": str(number)}
        optional = {
            "Part Type": _cell(part.type) if _cell(part.type) != names[part.id] else "",
            "Reactor": part.reactor and _cell(part.reactor),
            "Implied In": ", ".join(_cell(name) for name, parts in implied.items() if part.id in parts),
            "Current": "0" if table == "Heat" else "",
        }
        row |= {column: cell for column, cell in optional.items() if cell}
        result[table].append(row | _figures(part_type, builtin.get(part.type), table, exact(part.amount)))
    for name, kg in design.cargo.items():  # As systems, so that the wiki's tons include them.
        figures = {"Energy": "0", "Mass": written(exact(kg) / 1000), "Amount": "1", "Heat": "0", "Boot": "0"}
        label = unused_name(f"Cargo: {_cell(name)}", names.values())
        result["Support"].append({"": label, **figures, "Enabled": "[x]", "Cargo": _cell(name)})
    return result


def _figures(part_type: PartType, listed: PartType | None, table: str, amount: Decimal) -> Cells:
    """The wiki's columns, and each other one without which the type would read back differently."""
    row = {}
    for column, field in _COLUMNS[table].items():
        value, share = getattr(part_type, field), getattr(part_type, SHARES[field]) if field in SHARES else 0
        fields = (field, SHARES.get(field, field))
        telling = any(
            getattr(one, name) != default(name) for one in (part_type, listed or part_type) for name in fields
        )
        if column in TABLES[table] or telling:
            cell = _cell(exact(value) * amount if field in TOTALLED else value)
            row[column] = (f"{cell}+" if value else "") + f"{written(exact(share) * 100)}%" if share else cell
    return row


def _sectors(design: Design) -> Iterator[Cells]:
    for sector in design.sectors:
        yield {
            "": _cell(sector.name),
            "Damage": "0",
            "Facing": _cell(sector.facing),
            "Links": ", ".join(map(_cell, sector.links)),
            "Position": " / ".join(map(written, sector.position or ())),
        }


def _crew(design: Design) -> Iterator[Cells]:
    for member in design.crew:
        yield {"": _cell(member.id)} | {column: _cell(getattr(member, column.lower())) for column in CREW_COLUMNS}


def _house_rules(design: Design) -> dict[str, object]:
    fields = type(design.rules).model_fields
    return {name: value for name, field in fields.items() if (value := getattr(design.rules, name)) != field.default}


def _loadout(design: Design, name: str, names: dict[str, str], implied: dict[str, None]) -> str:
    """Implied parts come first, where no shortage of power can cut them off."""
    after = brackets(design, name)
    entries = ["[0]", *(names[part] for part in implied)]
    for part in design.loadouts[name]:
        entries += [names[part], f"[{written(after[part])}]"] if part in after else [names[part]]
    return ", ".join(entries)


def _losses(design: Design, text: str) -> Iterator[str]:
    if design.scenarios:
        yield f"A sheet holds no scenarios. Left out: {some([one.name for one in design.scenarios])}."
    used, builtin = {part.type for part in design.parts}, builtin_catalog()
    if spare := [one.name for one in design.catalog if one.name not in used and one != builtin.get(one.name)]:
        yield f"A sheet holds no types that are not fitted. Left out: {some(spare)}."
    records = (design, design.rules, *design.sectors, *design.catalog, *design.parts, *design.crew)
    if extra := [name for record in records for name in record.model_extra or ()]:
        yield f"A sheet holds no x- keys. Left out: {some(extra)}."
    for one in design.catalog:
        if one.name in used and (fields := miscounted(one)):
            yield f"The wiki's tool will not count the {', '.join(fields)} of {some([one.name])}."
    if design.seal:
        yield "MechLab knows a seal only by its tech level, so the wiki's Level is 0 until you fill it in."
    if _UNWRITABLE.search(text):
        yield "Markdown cannot hold control characters; those in names and notes will read back as �."
    if not design.sectors:
        yield "The mech has no sectors and no parts, so the sheet cannot be imported again."
    if len(text.encode()) > MAX_SHEET_BYTES:
        yield f"The sheet is over {MAX_SHEET_BYTES // 10**6} MB, so it cannot be imported again."
