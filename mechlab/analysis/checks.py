"""The build checks that decide whether a design is legal, B1 to B4. They report; they never block."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from mechlab.analysis.figures import figures
from mechlab.engine.wording import number
from mechlab.model import chassis, edits
from mechlab.model.design import Design
from mechlab.model.parts import SINGLE_KINDS, TECHS, Kind


class Remedy(NamedTuple):
    label: str
    apply: Callable[[Design], Design]


@dataclass(frozen=True)
class Check:
    rule: str
    ok: bool
    text: str
    part: str | None = None  # The culprit is a part, a sector or a loadout.
    sector: str | None = None
    loadout: str | None = None
    remedy: Remedy | None = None
    wants: Kind | None = None  # The kind of part to look for, where the choice is the player's.
    advice: bool = False  # It passes, but is worth reading.

    @property
    def severity(self) -> str:
        return "harm" if self.illegal else "warning" if not self.ok else "note" if self.advice else "good"

    @property
    def illegal(self) -> bool:
        return not self.ok and self.rule <= "B4"


def build_checks(design: Design) -> list[Check]:
    return [*_size(design), *_links(design), *_fittings(design), *_power(design)]


def is_legal(design: Design) -> bool:
    return all(check.ok for check in build_checks(design))


def tech_level(design: Design) -> str:
    return max((one.tech for one in design.types().values()), key=TECHS.index, default="base")


def _size(design: Design) -> Iterator[Check]:
    sectors, tons, allowed = len(design.sectors), design.tons(), chassis.tons_allowed(design.size)
    if sectors != max(design.size, 1):
        remedy = Remedy(f"Set size to {sectors}", lambda one: one.replace(size=len(one.sectors)))
        needed = f"{design.size} sectors" if design.size > 1 else "1 sector"
        text = f"Size {design.size} needs {needed}, and the mech has {sectors}"
        yield Check("B1", False, text, remedy=remedy if sectors else Remedy("Add a sector", _grown))
    if tons <= allowed:
        limit = f"of {number(allowed)} t" if design.size < len(chassis.SIZE_TONS) else "with no limit"
        yield Check("B1", True, f"Weighs {number(tons, 4)} t {limit} at size {design.size}")
    else:
        types = design.types()
        heaviest = max(design.parts, key=lambda part: types[part.id].weight * part.amount, default=None)
        text = f"Weighs {number(tons, 4)} t, which is {number(tons - allowed, 4)} t over"
        text += f" the {number(allowed)} t of size {design.size}"
        yield Check("B1", False, text, heaviest.id if heaviest else None, remedy=Remedy("Grow the chassis", _grown))


def _grown(design: Design) -> Design:
    design = design.replace(size=len(design.sectors))
    while not design.sectors or design.tons() > chassis.tons_allowed(design.size):
        design, _ = chassis.add_sector(design)
    return design


def _links(design: Design) -> Iterator[Check]:
    faults = list(_link_faults(design))
    yield from faults
    facing, stability = sum(sector.facing for sector in design.sectors), chassis.stability(design)
    sum_text = f"5 × {facing} facing − 3 × {len(design.sectors) - facing} other + {len(design.links())} links"
    if stability < 0:
        linked, outer = chassis.neighbours(design), {sector.name for sector in design.sectors if sector.facing}
        free = [name for name in linked if name not in outer and outer.isdisjoint(linked[name])]
        name = min(free, key=lambda name: len(linked[name]), default=None)
        remedy = (
            Remedy(f"Make {name} facing", lambda one: edits.change(one, "sector", [name], facing=True))
            if name
            else None
        )
        yield Check("B2", False, f"Stability is {stability} ({sum_text}) and must reach 0", sector=name, remedy=remedy)
    else:
        yield Check(
            "B2", True, f"{'Stability' if faults else 'All sectors are joined; stability'} {stability} ({sum_text})"
        )


def _link_faults(design: Design) -> Iterator[Check]:
    facing = {sector.name for sector in design.sectors if sector.facing}
    joined = chassis.joined_to(design, design.sectors[0].name) if design.sectors else []
    for name in (sector.name for sector in design.sectors if sector.name not in joined):
        to = next((other for other in joined if other not in facing or name not in facing), None)
        remedy = Remedy(f"Link to {to}", partial(chassis.set_link, one=name, other=to, linked=True)) if to else None
        yield Check("B2", False, f"No links lead from {joined[0]} to {name}", sector=name, remedy=remedy)
    for one, other in design.links():
        if one in facing and other in facing:
            remedy = Remedy("Unlink them", partial(chassis.set_link, one=one, other=other, linked=False))
            yield Check(
                "B2", False, f"{one} and {other} both face out, so they cannot be linked", sector=one, remedy=remedy
            )


def _changing(part: str, **changes: object) -> Callable[[Design], Design]:
    return lambda design: edits.change(design, "part", [part], **changes)


def _fittings(design: Design) -> Iterator[Check]:
    types, labels, free = design.types(), design.labels(), chassis.free_hardpoints(design)
    faults = []
    mounted: dict[str, str] = {}
    for part in design.parts:
        if types[part.id].hardpoint and (first := mounted.setdefault(part.sector, part.id)) != part.id:
            to = chassis.suggested_sector(design, types[part.id]) if free else None
            remedy = Remedy(f"Move to {to}", _changing(part.id, sector=to)) if to else None
            text = f"{part.sector} has one hardpoint, and both {labels[first]} and {labels[part.id]} need it"
            faults.append(Check("B3", False, text, part.id, remedy=remedy))
        if types[part.id].kind in SINGLE_KINDS and part.amount != 1:
            text = f"{labels[part.id]} has amount {number(part.amount, 4)}, and {types[part.id].kind} parts must have 1"
            faults.append(Check("B3", False, text, part.id, remedy=Remedy("Set to 1", _changing(part.id, amount=1))))
    if design.seal is None:
        remedy = Remedy("Add a seal", lambda one: one.replace(seal=tech_level(one)))
        faults.append(Check("B3", False, "The mech has no seal", remedy=remedy))
    used = f"{len(mounted)} of {len(design.sectors)} hardpoints used"
    yield from faults or [Check("B3", True, f"{used}; {design.seal} seal; tech level {tech_level(design)}")]


def _power(design: Design) -> Iterator[Check]:
    best: tuple[float, float, str | None] | None = None
    for name in design.loadouts or [None]:
        found = figures(design, name)
        supply, draw = found.supply.total, found.draw.total
        if supply + 1e-9 >= draw:
            text = f"{name or 'With no loadout, the mech'} draws {number(draw)} of a supply of {number(supply)}"
            yield Check("B4", True, text, loadout=name)
            return
        if best is None or supply - draw > best[0] - best[1]:
            best = (supply, draw, name)
    assert best is not None
    supply, draw, name = best
    text = f"No loadout has enough power: {name or 'the mech'} draws {number(draw)} of a supply of {number(supply)}"
    remedy = more_power(design, name, draw - supply)
    yield Check("B4", False, text, loadout=name, remedy=remedy, wants=None if remedy else "energy")


def more_power(design: Design, loadout: str | None, lacking: float) -> Remedy | None:
    types = design.types()
    reactors = [part for part in design.parts if types[part.id].output]
    if not reactors:
        return None
    listed = design.loadouts[loadout] if loadout else types
    reactor = max(reactors, key=lambda part: (part.id not in listed, types[part.id].output))
    if loadout and reactor.id not in listed:
        return Remedy(f"Add {reactor.type} to {loadout}", lambda one: edits.enlist(one, loadout, reactor.id))
    if not loadout and not reactor.starts_on(types[reactor.id]):
        return Remedy(f"Switch on {reactor.type}", _changing(reactor.id, on=True))
    amount = round(reactor.amount + tenths_for(lacking, types[reactor.id].output), 6)
    return Remedy(f"Raise {reactor.type} to {number(amount, 4)}×", _changing(reactor.id, amount=amount))


def tenths_for(needed: float, each: float) -> float:
    """The least amount, in tenths, of a part that gives `each`."""
    return max(ceil(needed / each * 10 - 1e-8), 1) / 10
