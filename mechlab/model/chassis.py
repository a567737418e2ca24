"""Sizes, sectors and their links, and where each sector sits in the diagram."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count

from mechlab.model import edits
from mechlab.model.design import FORMAT, Crew, Design, Scenario, Sector
from mechlab.model.parts import PartType

Cell = tuple[int, int]  # column, row

SIZE_TONS = (0.1, 0.5, 1, 2, 4, 10, 18, 40, 70, 150, 300, 500, 700, 900, 1200, 1500)  # Larger sizes have no limit.

# In the order in which a growing chassis gains them: name, facing, links to earlier sectors, cell.
_STANDARD: tuple[tuple[str, bool, tuple[str, ...], Cell], ...] = (
    ("Core", False, (), (1, 1)),
    ("Front", True, ("Core",), (1, 0)),
    ("Rear", True, ("Core",), (1, 2)),
    ("Legs", False, ("Core", "Rear"), (0, 2)),
    ("Left Arm", False, ("Core", "Front"), (0, 1)),
    ("Right Arm", False, ("Core", "Front"), (2, 1)),
    ("Head", False, ("Core",), (2, 0)),
    ("Left Shoulder", True, ("Left Arm",), (0, 0)),
    ("Backpack", False, ("Core", "Rear"), (2, 2)),
    ("Right Shoulder", True, ("Right Arm",), (3, 1)),
)


def tons_allowed(size: int) -> float:
    return SIZE_TONS[size] if size < len(SIZE_TONS) else float("inf")


def stability(design: Design) -> int:
    """B2."""
    facing = sum(sector.facing for sector in design.sectors)
    return 5 * facing - 3 * (len(design.sectors) - facing) + len(design.links())


def neighbours(design: Design) -> dict[str, list[str]]:
    result: dict[str, list[str]] = {sector.name: [] for sector in design.sectors}
    for one, other in design.links():
        result[one].append(other)
        result[other].append(one)
    return result


def joined_to(design: Design, first: str) -> list[str]:
    """The sectors that links lead to from that one, nearest first."""
    linked = neighbours(design)
    reached = [first]
    for name in reached:
        reached.extend(other for other in linked[name] if other not in reached)
    return reached


def new_design(name: str, size: int) -> Design:
    """An empty mech with a legal sector layout, a seal, a pilot, a loadout and a scenario."""
    sectors = [
        Sector(name=sector, facing=facing or size <= 1, links=links, position=cell)
        for sector, facing, links, cell in _STANDARD[: max(size, 1)]
    ]
    inner = "Right Arm"
    for number in range(len(sectors) + 1, size + 1):  # One in two faces out, and hangs on the last that does not.
        facing = number % 2 == 0
        sectors.append(Sector(name=f"Sector {number}", facing=facing, links=(inner,)))
        inner = inner if facing else sectors[-1].name
    return Design.of(
        format=FORMAT,
        name=name,
        size=size,
        seal="base",
        sectors=sectors,
        crew=[Crew(id="pilot")],
        loadouts={"Combat": ()},
        scenarios=[Scenario(name="Sustained fire", loadout="Combat")],
    )


def cells(design: Design) -> dict[str, Cell]:
    """Each sector's cell in the diagram: the one saved, else the free one nearest to the sectors it links to."""
    placed: dict[str, Cell] = {}
    taken: set[Cell] = set()

    def place(name: str, wanted: Cell) -> None:
        placed[name] = next(cell for cell in _around(wanted) if cell not in taken)
        taken.add(placed[name])

    standard = {name: cell for name, _, _, cell in _STANDARD}
    for sector in design.sectors:
        if sector.position:
            place(sector.name, (round(sector.position[0]), round(sector.position[1])))
    for sector in design.sectors:
        if sector.name not in placed and sector.name in standard:
            place(sector.name, standard[sector.name])
    linked = neighbours(design)
    for name in sorted(linked, key=lambda name: -len(linked[name])):
        if name not in placed:
            place(name, next((placed[other] for other in linked[name] if other in placed), (1, 1)))
    return {sector.name: placed[sector.name] for sector in design.sectors}


def _around(centre: Cell) -> Iterator[Cell]:
    for reach in count():
        span = range(-reach, reach + 1)
        ring = [(x, y) for x in span for y in span if reach in (abs(x), abs(y))]
        for x, y in sorted(ring, key=lambda step: (abs(step[0]) + abs(step[1]), abs(step[1]), -step[0])):
            if reach == 0 or (centre[0] + x >= min(centre[0], 0) and centre[1] + y >= min(centre[1], 0)):
                yield centre[0] + x, centre[1] + y


def move_sector(design: Design, name: str, cell: Cell) -> Design:
    """Swaps places with a sector that is already there."""
    now = cells(design)
    now = {other: cell if other == name else now[name] if at == cell else at for other, at in now.items()}
    return design.replace(sectors=[sector.replace(position=now[sector.name]) for sector in design.sectors])


def add_sector(design: Design, link_to: str | None = None) -> tuple[Design, str]:
    """Adds a linked sector and grows the size with it. It faces out if the mech would otherwise tip over."""
    name = edits.unused_name(f"Sector {len(design.sectors) + 1}", [sector.name for sector in design.sectors])
    inner = [sector.name for sector in design.sectors if not sector.facing]
    facing = not design.sectors or (stability(design) < 2 and bool(inner))
    if link_to is None or (facing and link_to not in inner):
        link_to = next(iter(inner or [sector.name for sector in design.sectors]), None)
    sector = Sector(name=name, facing=facing, links=(link_to,) if link_to else ())
    return design.replace(sectors=(*design.sectors, sector), size=len(design.sectors) + 1), name


def resize(design: Design, size: int) -> Design:
    """Adds sectors, or takes some away, to suit the size. One that is in use, or that joins others, stays."""
    while len(design.sectors) < max(size, 1):
        design, _ = add_sector(design)
    named = {order.sector for scenario in design.scenarios for order in scenario.orders}
    in_use = named | {part.sector for part in design.parts}
    for name in [sector.name for sector in reversed(design.sectors) if sector.name not in in_use]:
        smaller = remove_sectors(design, [name])
        left = len(smaller.sectors)
        if left >= max(size, 1) and len(joined_to(smaller, smaller.sectors[0].name)) == left:
            design = smaller
    if len(design.sectors) == 1:  # It cannot stand otherwise.
        design = edits.change(design, "sector", [design.sectors[0].name], facing=True)
    return design.replace(size=size)


def remove_sectors(design: Design, names: Iterable[str]) -> Design:
    """Removes sectors with their parts, and shrinks the size with them."""
    result = edits.remove(design, "sector", set(names))
    return result.replace(size=len(result.sectors))


def set_link(design: Design, one: str, other: str, *, linked: bool) -> Design:
    def relinked(sector: Sector) -> Sector:
        kept = tuple(name for name in sector.links if {name, sector.name} != {one, other})
        return sector.replace(links=(*kept, other) if linked and sector.name == one else kept)

    return design.replace(sectors=[relinked(sector) for sector in design.sectors])


def free_hardpoints(design: Design) -> list[str]:
    types = design.types()
    taken = {part.sector for part in design.parts if types[part.id].hardpoint}
    return [sector.name for sector in design.sectors if sector.name not in taken]


_HOMES = {
    "weapon": ("arm", "shoulder", "front"),
    "movement": ("leg", "rear"),
    "vent": ("rear", "back", "head"),
    "sink": ("rear", "back", "leg"),
    "armor": ("front",),
    "shield": ("front",),
    "support": ("head",),
}


def suggested_sector(design: Design, part_type: PartType, preferred: str | None = None) -> str:
    """Where a part goes: the preferred sector unless its hardpoint is taken, else one that suits the part's kind."""
    names = (free_hardpoints(design) if part_type.hardpoint else []) or [sector.name for sector in design.sectors]
    if preferred in names:
        return str(preferred)
    if part_type.serves_core and (reactors := design.reactors()) and reactors[-1].sector in names:
        return reactors[-1].sector
    return _home(part_type, names)


def _home(part_type: PartType, names: list[str]) -> str:
    homes = (name for word in _HOMES.get(part_type.kind, ("core",)) for name in names if word in name.lower())
    return next(homes, names[-1] if part_type.hardpoint else names[0])


def duplicate_parts(design: Design, part_ids: Collection[str]) -> Design:
    """Each copy goes beside its original, or on a free hardpoint if it needs one."""
    types, free = design.types(), free_hardpoints(design)
    sectors = {part.id: part.sector for part in design.parts if part.id in part_ids}
    for part in sectors:
        if types[part].hardpoint and free:
            sectors[part] = _home(types[part], free)
            free.remove(sectors[part])
    return edits.copy_parts(design, sectors)
