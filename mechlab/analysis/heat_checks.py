"""The checks that play the mech to see what will happen to it, B5 and B7."""

from collections.abc import Collection, Iterator
from functools import partial

from mechlab.analysis.checks import Check, Remedy, tenths_for
from mechlab.analysis.figures import Figures, figures
from mechlab.analysis.outlook import HORIZON, Outlook, outlook
from mechlab.engine.core import COLD, band
from mechlab.engine.state import State
from mechlab.engine.timeline import Progress, simulate
from mechlab.engine.wording import number
from mechlab.files.catalog import builtin_type
from mechlab.model import chassis, edits
from mechlab.model.design import Design, Scenario
from mechlab.model.orders import Order
from mechlab.model.parts import AMMO

Outlooks = dict[str | None, Outlook]


def idle_outlooks(design: Design, progress: Progress | None = None) -> Outlooks:
    """By loadout; under None for a design that has none."""
    return {name: outlook(design, name, progress=progress) for name in design.loadouts or [None]}


def heat_checks(design: Design, outlooks: Outlooks, progress: Progress | None = None) -> list[Check]:
    by_rule: list[Check] = []
    warnings = list(_supplies(design))
    for name, idle in outlooks.items():
        found = figures(design, name)
        by_rule += [_flux(name, found), _steady(name, idle), _speed(design, name, found)]
        warnings += [*_no_reactor(design, name, found), *_cores(design, name, found, progress)]
        warnings += _shutdown(design, name, idle, progress)
    calm = Check("B7", True, "Cores are balanced, supplies are aboard, and the reactors can stop safely")
    return [*sorted(by_rule, key=lambda check: check.rule), *(warnings or [calm])]


def _in(loadout: str | None) -> str:
    return f"{loadout}: " if loadout else ""


def _loadouts(loadout: str | None) -> list[str]:
    return [loadout] if loadout else []


def _flux(loadout: str | None, found: Figures) -> Check:
    flux, peak = found.total_flux.total, found.peak_heat.total
    if flux + 1e-9 >= peak:
        return Check(
            "B5", True, f"{_in(loadout)}Total Flux {number(flux)} covers peak heat {number(peak)}", loadout=loadout
        )
    text = f"{_in(loadout)}Total Flux {number(flux)} is {number(peak - flux)} short of peak heat {number(peak)}"
    remedy = Remedy("Add Heatpipes", partial(_topped_up, type_name="Heatpipes", figure="flux", lacking=peak - flux))
    return Check("B5", False, text, loadout=loadout, remedy=remedy)


def _topped_up(design: Design, type_name: str, figure: str, lacking: float, loadouts: Collection[str] = ()) -> Design:
    """More of a part that is already fitted, or a new one, to make up what a figure lacks."""
    if lacking <= 0:
        return design
    part_type = next((one for one in design.catalog if one.name == type_name), builtin_type(type_name))
    amount = tenths_for(lacking, getattr(part_type, figure) or 1)
    for part in design.parts:
        if part.type == type_name:
            for loadout in loadouts:
                design = edits.enlist(design, loadout, part.id)
            return edits.change(design, "part", [part.id], amount=round(part.amount + amount, 6))
    return edits.add_part(design, part_type, chassis.suggested_sector(design, part_type), loadouts, amount=amount)[0]


def _steady(loadout: str | None, idle: Outlook) -> Check:
    text = f"{_in(loadout)}{'' if idle.steady else 'no steady state when idle. '}{idle.text}"
    remedy = None
    if not idle.steady and idle.heat_in > idle.heat_out + 0.01 and not (idle.harm and idle.harm.topic == "core"):
        lacking = idle.heat_in - idle.heat_out
        vents = partial(
            _topped_up, type_name="Radiator Vent", figure="active", lacking=lacking, loadouts=_loadouts(loadout)
        )
        remedy = Remedy("Add Radiator Vents", vents)
    return Check("B5", idle.steady, text, idle.harm and idle.harm.part, loadout=loadout, remedy=remedy)


def _speed(design: Design, loadout: str | None, found: Figures) -> Check:
    mover = next((part for part, one in design.types().items() if one.thrust), None)
    if found.speed:
        return Check(
            "B6", True, f"{_in(loadout)}top speed {number(found.speed)} km/h at {number(found.tons.total, 4)} t", mover
        )
    why = f"no working part has the thrust for {number(found.tons.total, 4)} t" if mover else "it has no movement part"
    return Check("B6", mover is None, f"{_in(loadout)}the mech cannot move, for {why}", mover, loadout=loadout)


def _supplies(design: Design) -> Iterator[Check]:
    labels, types = design.labels(), design.types()
    for part in design.parts:
        one = types[part.id]
        for name, kg in ((AMMO, one.ammo_kg), (one.fluid, one.fluid_kg)):
            if name and design.cargo.get(name, 0) + 1e-9 < kg * part.amount:
                text = f"{labels[part.id]} fails from turn 1: it needs {number(kg * part.amount, 2)} kg of {name}"
                text += f", and {number(design.cargo.get(name, 0), 2)} kg is aboard. Load some"
                yield Check(
                    "B7", False, text, part.id, remedy=Remedy(f"Load {name}", partial(edits.resupply, part_id=part.id))
                )


def _no_reactor(design: Design, loadout: str | None, found: Figures) -> Iterator[Check]:
    if not found.supply.total:
        reactor = next((part for part, one in design.types().items() if one.output), None)
        remedy = None
        if loadout and reactor:
            remedy = Remedy(f"Add {design.part(reactor).type}", partial(edits.enlist, loadout=loadout, part_id=reactor))
        text = f"{_in(loadout)}no reactor runs, so nothing has power from turn 1. {'List' if reactor else 'Fit'} one"
        yield Check("B7", False, text, reactor, loadout=loadout, remedy=remedy)


def _cores(design: Design, loadout: str | None, found: Figures, progress: Progress | None) -> Iterator[Check]:
    drifting = {core: rates for core, rates in found.standing_cool.items() if rates[0] and rates[0] != rates[1]}
    if not drifting:
        return
    turns: dict[str, int] = {}

    def all_arrived(state: State) -> bool:
        for core, (load, cool) in drifting.items():
            row = state.rig.core_row[core]
            if not state.scram_ready[row, 0] if cool < load else band(state.rig, state.kelvin[row])[0] == COLD:
                turns.setdefault(core, state.turn)
        return len(turns) == len(drifting)

    simulate(design, Scenario(name="drift", turns=HORIZON // 4, loadout=loadout), progress, all_arrived)
    labels = design.labels()
    for core, (load, cool) in drifting.items():
        when = f"on turn {turns[core]}" if core in turns else "in the end"
        fate = (
            f"SCRAMs {when}. Add core cooling"
            if cool < load
            else f"goes cold {when}. Switch off or remove core cooling"
        )
        text = f"{_in(loadout)}{labels[core]} has {cool:.0f} K of standing COOL"
        text += f" for a Base Load of {load:.0f} K, and {fate}"
        remedy = (
            Remedy("Add core cooling", partial(add_core_cooling, reactor=core, loadout=loadout))
            if cool < load
            else None
        )
        yield Check("B7", False, text, core, loadout=loadout, remedy=remedy)


def add_core_cooling(design: Design, reactor: str, loadout: str | None) -> Design:
    """Pumps, and operators in a hall, until standing COOL meets Base Load or comes as near as it can from below."""
    pumps, hall = builtin_type("Coolant Pumps"), builtin_type("Reactor Hall")
    types, served, sector = design.types(), design.served(), design.part(reactor).sector
    own = [part for part, one in types.items() if served[part] == reactor and (one.core_cool or one.cool_per_operator)]
    for part in own:
        design = edits.enlist(design, loadout, part) if loadout else design
    staff = [member.station for member in design.crew if member.operator]
    lacking = design.rules.base_load - sum(
        types[p].core_cool + types[p].cool_per_operator * staff.count(p) for p in own
    )
    for _ in range(min(max(lacking, 0) // pumps.core_cool, 50)):
        design, _ = edits.add_part(design, pumps, sector, _loadouts(loadout), reactor=reactor)
        lacking -= pumps.core_cool
    if lacking >= hall.cool_per_operator:
        station = next((part for part in own if types[part].cool_per_operator), None)
        if station is None:
            design, station = edits.add_part(design, hall, sector, _loadouts(loadout), reactor=reactor)
        design = edits.add_crew(design, "operator", operator=True, station=station)
    return design


def _shutdown(design: Design, loadout: str | None, idle: Outlook, progress: Progress | None) -> list[Check]:
    reactors = {part: one for part, one in design.types().items() if one.output}
    longest = max((one.shutoff for one in reactors.values()), default=0)
    if not longest:
        return []
    orders = tuple(Order(turn=2, do="off", part=part) for part in reactors)
    scenario = Scenario(name="stop", turns=min(longest + 3, HORIZON), loadout=loadout, orders=orders)
    timeline = simulate(design, scenario, progress, lambda state: bool(state.harmed[0]))
    if not timeline.first_harm or (idle.harm and idle.turn <= timeline.first_harm):
        return []
    harm = next(event for event in timeline.events if event.severity == "harm")
    text = f"{_in(loadout)}if the reactors stop on turn 2, their cooling loses power while they run on: "
    text += f"{harm.summary} on turn {harm.turn}. Fit flux and a sink that need no power"
    return [
        Check("B7", False, text, harm.part, loadout=loadout, remedy=Remedy("Add unpowered cooling", _unpowered_cooling))
    ]


def _unpowered_cooling(design: Design) -> Design:
    def summed(figure: str, *, unpowered: bool = False) -> float:
        types = design.types()
        parts = [part for part in design.parts if not (unpowered and types[part.id].switchable)]
        return float(sum(getattr(types[part.id], figure) * part.amount for part in parts))

    types = design.types()
    running_on = [
        (types[part.id].heat * part.amount, types[part.id].shutoff) for part in design.parts if types[part.id].shutoff
    ]
    design = _topped_up(
        design, "Water Reservoir", "capacity", sum(heat * turns for heat, turns in running_on) - summed("capacity")
    )
    return _topped_up(design, "Heatpipes", "flux", sum(heat for heat, _ in running_on) - summed("flux", unpowered=True))
