"""The checks that play the mech to see what will happen to it, B5 to B7."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mechlab.analysis import remedies
from mechlab.analysis.checks import Check, Remedy, more_power
from mechlab.analysis.figures import Figures, figures
from mechlab.analysis.outlook import HORIZON, Outlook, outlook
from mechlab.engine.core import COLD, band
from mechlab.engine.state import State
from mechlab.engine.timeline import Progress, simulate
from mechlab.engine.wording import number
from mechlab.model import edits
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError
from mechlab.model.orders import Order
from mechlab.model.parts import AMMO

Outlooks = dict[str | None, Outlook]  # By loadout; under None for a design that has none.


class Findings(NamedTuple):
    checks: list[Check]
    idle: Outlooks
    firing: Outlooks


def examine(design: Design, progress: Progress | None = None) -> Findings:
    """Within a rule, the checks come in the order in which their remedies are best taken."""
    armed = any(one.fires for one in design.types().values())
    idle: Outlooks = {}
    firing: Outlooks = {}
    stops: list[tuple[int, Check]] = []
    checks = list(_supplies(design))
    for name in design.loadouts or [None]:
        found = figures(design, name)
        idle[name] = outlook(design, name, progress=progress)
        firing[name] = outlook(design, name, firing=True, progress=progress) if armed else idle[name]
        checks += [_steady(design, name, idle[name]), *_sustained(design, name, idle[name], firing[name])]
        checks += [_flux(name, found), _speed(design, name, found), *_no_reactor(design, name, found)]
        checks += _unpowered(design, name, found)
        checks += _cores(design, name, found, progress)
        stops += _stop(design, name, idle[name], progress)
    if stops:  # One remedy serves every loadout, so only the earliest harm is told.
        checks.append(min(stops, key=lambda stop: stop[0])[1])
    if all(check.rule != "B7" for check in checks):
        checks.append(Check("B7", True, "Cores are balanced, supplies are aboard, and the reactors can stop safely"))
    return Findings(sorted(_told_once(checks, len(idle)), key=lambda check: check.rule), idle, firing)


def _told_once(checks: Iterable[Check], loadouts: int) -> Iterator[Check]:
    """What several loadouts share is one check. It names them unless it holds for all."""
    alike: dict[str, list[Check]] = {}
    for check in checks:
        alike.setdefault(check.text, []).append(check)
    for text, group in alike.items():
        names = [check.loadout for check in group if check.loadout]
        yield replace(group[0], text=f"{', '.join(names)}: {text}") if 0 < len(names) < loadouts else group[0]


def _flux(loadout: str | None, found: Figures) -> Check:
    flux, peak = found.total_flux.total, found.peak_heat.total
    if flux + 1e-9 >= peak:
        return Check("B5", True, f"Total Flux {number(flux)} covers peak heat {number(peak)}", loadout=loadout)
    text = f"Total Flux {number(flux)} is {number(peak - flux)} short of peak heat {number(peak)}"
    remedy = Remedy("Add Heatpipes", partial(remedies.add_flux, lacking=peak - flux))
    return Check("B5", False, text, loadout=loadout, remedy=remedy)


def _venting(label: str, design: Design, loadout: str | None, seen: Outlook) -> Remedy | None:
    if seen.steady or seen.heat_in <= seen.heat_out + 1e-6:
        return None
    vented = partial(remedies.add_vents, loadout=loadout, heat_in=seen.heat_in)
    try:
        return Remedy(label, vented) if vented(design) != design else None
    except DesignError:  # It would pass one of the file's limits.
        return None


def _steady(design: Design, loadout: str | None, idle: Outlook) -> Check:
    text = idle.text if idle.steady else f"No steady state when idle. {idle.text}"
    remedy = _venting("Add vents", design, loadout, idle)
    return Check("B5", idle.steady, text, idle.harm and idle.harm.part, loadout=loadout, remedy=remedy)


def _sustained(design: Design, loadout: str | None, idle: Outlook, firing: Outlook) -> Iterator[Check]:
    """Advice only: a mech need not be able to fire everything for ever."""
    if idle.steady and firing.harm:
        text = f"Firing everything makes {number(firing.heat_in)} heat a turn and sheds {number(firing.heat_out)}: "
        text += f"{firing.harm.summary} on turn {firing.turn}"
        remedy = _venting("Add vents for sustained fire", design, loadout, firing)
        yield Check("B5", True, text, firing.harm.part, loadout=loadout, remedy=remedy, advice=True)


def _speed(design: Design, loadout: str | None, found: Figures) -> Check:
    mover, tons = next((part for part, one in design.types().items() if one.thrust), None), number(found.tons.total, 4)
    if found.speed:
        return Check("B6", True, f"Top speed {number(found.speed)} km/h at {tons} t", mover, loadout=loadout)
    if mover is None:
        return Check("B6", True, "The mech has no movement part", advice=True, wants="movement")
    why = "it has no power" if mover in found.unpowered else f"no working part has the thrust for {tons} t"
    text = f"The mech cannot move: {why}"
    return Check("B6", False, text, mover, loadout=loadout)


def _supplies(design: Design) -> Iterator[Check]:
    labels, types = design.labels(), design.types()
    for part in design.parts:
        one = types[part.id]
        for name, kg in ((AMMO, one.ammo_kg), (one.fluid, one.fluid_kg)):
            if name and design.cargo.get(name, 0) + 1e-9 < kg * part.amount:
                text = f"{labels[part.id]} fails from turn 1 unless {number(kg * part.amount, 2)} kg of {name}"
                text += f" is loaded; {number(design.cargo.get(name, 0), 2)} kg is aboard"
                remedy = Remedy(f"Load {name}", partial(edits.resupply, part_id=part.id))
                yield Check("B7", False, text, part.id, remedy=remedy)


def _unpowered(design: Design, loadout: str | None, found: Figures) -> Iterator[Check]:
    """B4 asks only that some loadout has enough."""
    if found.unpowered and found.supply.total:
        first, *others = found.unpowered
        draw, supply = found.draw.total, found.supply.total
        text = f"No power from turn 1 for {design.labels()[first]}{f' and {len(others)} more' if others else ''}"
        text += f": the draw is {number(draw)} of a supply of {number(supply)}"
        yield Check("B7", False, text, first, loadout=loadout, remedy=more_power(design, loadout, draw - supply))


def _no_reactor(design: Design, loadout: str | None, found: Figures) -> Iterator[Check]:
    if found.supply.total:
        return
    reactor = next((part for part, one in design.types().items() if one.output), None)
    if reactor is None:
        yield Check("B7", False, "Nothing has power from turn 1 unless a reactor is fitted", wants="energy")
        return
    remedy = None
    if loadout:
        remedy = Remedy(f"Switch on {design.part(reactor).type}", lambda one: edits.enlist(one, loadout, reactor))
    text = "Nothing has power from turn 1 unless a reactor is switched on"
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

    # With no other heat, so that the turn is that of the drift and not of a meltdown that B5 already tells of.
    cold = [one.model_copy(update={"heat": 0.0}) for one in design.catalog]
    scenario = Scenario(name="drift", turns=HORIZON // 4, loadout=loadout)
    simulate(design.model_copy(update={"catalog": tuple(cold)}), scenario, progress, all_arrived)
    labels, types, served = design.labels(), design.types(), design.served()
    starved = {served[part] for part in found.unpowered if types[part].serves_core}
    for core, (load, cool) in drifting.items():
        when, remedy = f"on turn {turns[core]}" if core in turns else "in the end", None
        if cool > load:
            fate = f"goes cold {when} unless some core cooling is switched off"
        elif core in starved:
            fate = f"SCRAMs {when} unless its core cooling gets power"
        else:
            fate = f"SCRAMs {when} unless it gets pumps or an operator"
            remedy = Remedy("Add core cooling", partial(remedies.add_core_cooling, reactor=core, loadout=loadout))
        text = f"{labels[core]} has {cool:.0f} K of standing COOL for a Base Load of {load:.0f} K, and {fate}"
        yield Check("B7", False, text, core, loadout=loadout, remedy=remedy)


def _stop(design: Design, loadout: str | None, idle: Outlook, progress: Progress | None) -> Iterator[tuple[int, Check]]:
    """The turn of the harm that comes of stopping the reactors, with its check."""
    reactors = {part: one for part, one in design.types().items() if one.output}
    longest = max((one.shutoff for one in reactors.values()), default=0)
    if not longest:
        return
    orders = tuple(Order(turn=2, do="off", part=part) for part in reactors)
    scenario = Scenario(name="stop", turns=min(longest + 3, HORIZON), loadout=loadout, orders=orders)
    timeline = simulate(design, scenario, progress, lambda state: bool(state.harmed[0]))
    if timeline.first_harm and not (idle.harm and idle.turn <= timeline.first_harm):
        harm = next(event for event in timeline.events if event.severity == "harm")
        text = f"If the reactors stop on turn 2, their heat runs on: {harm.summary} on turn {harm.turn}."
        text += " The mech lacks flux and a sink that need no power"
        remedy = Remedy("Add unpowered cooling", remedies.add_unpowered_cooling)
        yield harm.turn, Check("B7", False, text, harm.part, remedy=remedy)
