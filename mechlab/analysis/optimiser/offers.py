"""An offer: a finished design, with what the single-run engine made of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from mechlab.analysis.figures import figures
from mechlab.analysis.optimiser.goal import cooling_parts, cooling_tons
from mechlab.analysis.optimiser.trials import Trials
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number
from mechlab.model.design import Design


@dataclass(frozen=True)
class Offer:
    design: Design
    tons: float  # of cooling, with its fluids and what is locked
    turns: int  # endured in the scenario that goes worst
    meets_goal: bool
    failure: str  # what ends it, if it does not meet the goal
    notes: tuple[str, ...]
    timeline: Timeline = field(compare=False)  # of the scenario that fails first, up to then; else of the hottest


class Change(NamedTuple):
    """One line of a comparison: a type in a sector, a fluid, or the operators."""

    name: str
    where: str
    before: float
    after: float
    unit: str = ""


def confirmed(design: Design, trials: Trials) -> Offer:
    frame = trials.frame
    runs = [trials.alone(design, index) for index in range(len(frame.scenarios))]
    timeline, failure = min(runs, key=lambda run: (run[1].turn if run[1] else inf, -run[0].generated.mean()))
    turns, text = frame.turns, ""
    if failure:
        turns, text = failure.turn - 1, failure.text + (f" of {timeline.scenario.name}" if len(runs) > 1 else "")
    elif trials.drills and (failure := trials.drill_alone(design)):
        text = failure.text
    notes = () if design is frame.original else _notes(design, trials, [one for one, failed in runs if not failed])
    return Offer(design, cooling_tons(design), turns, not text, text, tuple(notes), timeline)


def _notes(design: Design, trials: Trials, timelines: list[Timeline]) -> Iterator[str]:
    """What a player would be sorry to find out only after applying it."""
    frame = trials.frame
    hottest = max((float(one.kelvin.max(initial=0)) for one in timelines), default=0)
    if hottest >= design.rules.overheat_kelvin:
        yield f"A core overheats, to {hottest:,.0f} K, which irradiates crew without HAZMAT."
    types = design.types()
    fluids = sorted({fluid for part in cooling_parts(design) if (fluid := types[part.id].fluid) in design.cargo})
    if burnt := [name for name in fluids if any(one.cargo[name][-1] < design.cargo[name] / 2 for one in timelines)]:
        yield f"It burns {' and '.join(burnt)}, and a longer fight would run it dry."
    for timeline in timelines:
        dealt, now = timeline.damage_dealt.sum(), frame.damage_now[timeline.scenario.name]
        if dealt < now - 1e-6:
            yield f"{timeline.scenario.name} deals {number(dealt)} damage, down from {number(now)}."
        asked = sum(len(order.turns(len(timeline))) for order in timeline.scenario.orders if order.do == "power_order")
        if (done := int(timeline.power_orders.sum())) < asked:
            yield f"{timeline.scenario.name} completes {done} of its {asked} Power Orders."
    if frame.rerouted:
        yield f"Automatic routing replaces the routing written in {', '.join(frame.rerouted)}."
    for before, after in zip(frame.automatic.scenarios, design.scenarios, strict=True):
        if lost := len(before.orders) - len(after.orders):
            yield f"{before.name} loses {lost} order{'s' if lost > 1 else ''} for parts that are taken out."
    for name in design.loadouts:
        if name not in frame.spare_energy and figures(design, name).unpowered and not frame.figures[name].unpowered:
            yield f"The {name} loadout cannot power all of this cooling."


def changes(before: Design, after: Design) -> list[Change]:
    """All the cooling of both designs, what `after` has first."""
    old, new = _inventory(before), _inventory(after)
    keys = sorted({**new, **old}, key=lambda key: key not in new)
    return [Change(name, where, old[name, where, unit], new[name, where, unit], unit) for name, where, unit in keys]


def _inventory(design: Design) -> dict[tuple[str, str, str], float]:
    found: dict[tuple[str, str, str], float] = defaultdict(float)
    types, parts = design.types(), cooling_parts(design)
    listed = {part for ids in design.loadouts.values() for part in ids}
    for part in parts:
        one = types[part.id]
        idle = one.switchable and part.id not in listed and (one.starts_off if part.on is None else not part.on)
        key = (part.type + (" (off)" if idle else ""), part.sector, "")
        found[key] = round(found[key] + part.amount, 9)
    for fluid in dict.fromkeys(types[part.id].fluid for part in parts):
        if fluid and design.cargo.get(fluid):
            found[fluid, "cargo", "kg"] = design.cargo[fluid]
    if stationed := sum(member.operator and member.station is not None for member in design.crew):
        found["Operators", "stationed", ""] = stationed
    return found


def amount_text(amount: float, unit: str = "") -> str:
    return "–" if not amount else f"{number(amount)} {unit}" if unit else f"×{number(amount, 2)}"
