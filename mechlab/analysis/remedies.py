"""The cooling that the checks offer to fit, worked out from what a figure lacks."""

from collections.abc import Collection

from mechlab.analysis.checks import tenths_for
from mechlab.analysis.figures import Figures, figures
from mechlab.files.catalog import builtin_type
from mechlab.model import chassis, edits
from mechlab.model.design import Design
from mechlab.model.parts import PartType

_MOST_PUMPS = 50


def _known(design: Design, name: str) -> PartType:
    return next((one for one in design.catalog if one.name == name), builtin_type(name))


def _listed(loadout: str | None) -> list[str]:
    return [loadout] if loadout else []


def _topped_up(
    design: Design, part_type: PartType, lacking: float, each: float, loadouts: Collection[str] = ()
) -> Design:
    """More of a part that is already fitted, or a new one, where amount 1 gives `each` of what is lacking."""
    if lacking <= 1e-9 or each <= 0:
        return design
    amount = tenths_for(lacking, each)
    part = next((part for part in design.parts if part.type == part_type.name and part.on is not False), None)
    if part is None:
        sector, on = chassis.suggested_sector(design, part_type), part_type.starts_off or None
        return edits.add_part(design, part_type, sector, loadouts, amount=amount, on=on)[0]
    for loadout in loadouts:
        design = edits.enlist(design, loadout, part.id)
    return edits.change(design, "part", [part.id], amount=round(part.amount + amount, 6))


def add_flux(design: Design, lacking: float) -> Design:
    pipes = _known(design, "Heatpipes")
    return _topped_up(design, pipes, lacking, pipes.flux)


def add_vents(design: Design, loadout: str | None, heat_in: float) -> Design:
    """Vents and flux for `heat_in` a turn. Radiator Wings stand in for vents when no hardpoint is free."""
    vent = _known(design, "Radiator Vent")
    if not chassis.free_hardpoints(design) and all(part.type != vent.name for part in design.parts):
        vent = _known(design, "Radiator Wings")
    lacking = heat_in - _once_dry(design, loadout).shedding.total
    design = _topped_up(design, vent, lacking, vent.active + vent.active_share * vent.capacity, _listed(loadout))
    return add_flux(design, heat_in - _flux_once_powered(design, loadout))


def _once_dry(design: Design, loadout: str | None) -> Figures:
    """What burns a fluid does not count towards a steady state."""
    return figures(design.model_copy(update={"cargo": {}}), loadout)


def _flux_once_powered(design: Design, loadout: str | None) -> float:
    found, types = _once_dry(design, loadout), design.types()
    waiting = sum(types[part.id].flux * part.amount for part in design.parts if part.id in found.unpowered)
    return found.total_flux.total + waiting


def add_core_cooling(design: Design, reactor: str, loadout: str | None) -> Design:
    """Pumps, and an operator in a hall, until standing COOL meets Base Load or comes as near as it can from below."""
    pumps, hall = _known(design, "Coolant Pumps"), _known(design, "Reactor Hall")
    types, served, sector = design.types(), design.served(), design.part(reactor).sector
    own = [part for part, one in types.items() if served[part] == reactor and (one.core_cool or one.cool_per_operator)]
    design = edits.enlist(design, loadout, *own) if loadout else design
    staff = [member.station for member in design.crew if member.operator]
    lacking = design.rules.base_load
    lacking -= sum(types[part].core_cool + types[part].cool_per_operator * staff.count(part) for part in own)
    for _ in range(min(lacking // pumps.core_cool, _MOST_PUMPS) if pumps.core_cool else 0):
        design, _ = edits.add_part(design, pumps, sector, _listed(loadout), reactor=reactor)
        lacking -= pumps.core_cool
    if lacking >= hall.cool_per_operator > 0:
        station = next((part for part in own if types[part].cool_per_operator), None)
        if station is None:
            design, station = edits.add_part(design, hall, sector, _listed(loadout), reactor=reactor)
        design = edits.add_crew(design, "operator", operator=True, station=station)
    return design


def add_unpowered_cooling(design: Design) -> Design:
    """Room for all the heat that parts make as they run on, and the flux to carry it there with no power."""

    def summed(figure: str, *, unpowered: bool = False) -> float:
        types = design.types()
        parts = [part for part in design.parts if not (unpowered and types[part.id].switchable)]
        return float(sum(getattr(types[part.id], figure) * part.amount for part in parts))

    types, tank = design.types(), _known(design, "Water Reservoir")
    running_on = [(types[part.id].heat * part.amount, types[part.id].shutoff) for part in design.parts]
    lacking = sum(heat * turns for heat, turns in running_on) - summed("capacity")
    design = _topped_up(design, tank, lacking, tank.capacity)
    return add_flux(design, sum(heat for heat, turns in running_on if turns) - summed("flux", unpowered=True))
