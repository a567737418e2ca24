"""Sectors, and which of them each system sits in. Most sheets say neither."""

from collections.abc import Sequence

from mechlab.files.sheet import cells
from mechlab.files.sheet.columns import key
from mechlab.files.sheet.rows import Row
from mechlab.files.sheet.systems import System
from mechlab.model import chassis, edits
from mechlab.model.design import MAX_SECTORS, Design, Sector
from mechlab.model.errors import DesignError, quoted
from mechlab.model.parts import Part

SECTOR_COLUMNS = ("Damage", "Malfunctions", "Facing", "Links", "Position")


def read_chassis(rows: Sequence[Row], systems: Sequence[System], tons: float, report: list[str]) -> Design:
    """An empty mech with the sheet's own layout, or else a legal one that is large enough."""
    names = [row.name for row in rows] or list(dict.fromkeys(filter(None, (one.row.text("Sector") for one in systems))))
    if len(names) > MAX_SECTORS:
        raise DesignError(f"the sheet has more than the limit of {MAX_SECTORS} sectors")
    if any("Links" in row.cells for row in rows):
        return chassis.new_design("", 1).replace(size=len(rows), sectors=[_sector(row, names) for row in rows])
    by_weight = next(size for size in range(1, MAX_SECTORS) if tons <= chassis.tons_allowed(size))
    hardpoints = sum(one.part_type.hardpoint for one in systems)
    design = chassis.new_design("", min(max(by_weight, hardpoints, len(names)), MAX_SECTORS))
    standard = {key(sector.name): sector.name for sector in design.sectors}
    renamed = {standard.pop(key(name)): name for name in names if key(name) in standard}
    renamed |= zip(standard.values(), [name for name in names if name not in renamed.values()], strict=False)
    for old, new in renamed.items():
        design = edits.rename(design, "sector", old, new)
    report.append(f"The sheet has no layout of sectors, so the mech got a legal one of size {design.size}.")
    return design


def _sector(row: Row, names: list[str]) -> Sector:
    links = row.names("Links")
    for name in links:
        if name not in names or name == row.name:
            row.note("Links", f"there is no other sector {quoted(name)}, so that link was left out")
    place = [cells.figure(one) for one in row.text("Position").split("/")]
    position = [float(one.value) for one in place if one.sure and abs(one.value) <= 10**9]
    if len(position) != 2 and row.text("Position"):
        row.doubt("Position", "anywhere")
    return Sector.of(
        name=row.name,
        facing=row.flag("Facing"),
        links=[name for name in links if name in names and name != row.name],
        position=position if len(position) == 2 else None,
    )


def place(design: Design, systems: Sequence[System], report: list[str]) -> list[str]:
    """A sector for each system. Weapons choose first, so that they get the arms."""
    names = dict.fromkeys(sector.name for sector in design.sectors)
    result: list[str | None] = [one.row.choice("Sector", names, None) for one in systems]
    if unplaced := result.count(None):
        report.append(f"The sheet does not say where {unplaced} of its systems sit, so they were placed by kind.")
    types = tuple({one.part_type.name: one.part_type for one in systems}.values())
    # Only reactors and hardpoint parts bear on where others go.
    bearing: dict[tuple[str, bool], Part] = {}

    def turn(index: int) -> tuple[bool, bool, bool]:
        part_type = systems[index].part_type
        return result[index] is None, not part_type.core, part_type.kind != "weapon"

    for index in sorted(range(len(systems)), key=turn):
        part_type = systems[index].part_type
        so_far = design.model_copy(update={"catalog": types, "parts": tuple(bearing.values())})
        sector = result[index] = result[index] or chassis.suggested_sector(so_far, part_type)
        if part_type.hardpoint or part_type.core:
            bearing[sector, part_type.hardpoint] = Part(id=str(index), type=part_type.name, sector=sector)
    return list(map(str, result))
