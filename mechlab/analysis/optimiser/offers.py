"""An offer: a finished design, with what the single-run engine made of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from mechlab.analysis.figures import figures
from mechlab.analysis.optimiser.frame import Frame
from mechlab.analysis.optimiser.goal import cooling_parts, cooling_tons
from mechlab.analysis.optimiser.trials import Failure, Trials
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
    notes: tuple[str, ...]  # what a player would be sorry to find out only after applying it
    on_borrowed_time: bool  # whether it gets through by burning a fluid or letting a core overheat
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
    if design is frame.original:
        return Offer(design, cooling_tons(design), turns, not text, text, (), False, timeline)
    borrowed = tuple(_borrowed_time(design, [one for one, failed in runs if not failed]))
    notes = (*borrowed, *_setbacks(frame, runs), *_side_effects(design, frame))
    return Offer(design, cooling_tons(design), turns, not text, text, notes, bool(borrowed), timeline)


def _borrowed_time(design: Design, timelines: list[Timeline]) -> Iterator[str]:
    hottest = max((float(one.kelvin.max(initial=0)) for one in timelines), default=0)
    if hottest >= design.rules.overheat_kelvin:
        yield f"A core overheats, to {hottest:,.0f} K, which irradiates crew without HAZMAT."
    types = design.types()
    fluids = sorted({fluid for part in cooling_parts(design) if (fluid := types[part.id].fluid) in design.cargo})
    if burnt := [name for name in fluids if any(one.cargo[name][-1] < design.cargo[name] / 2 for one in timelines)]:
        yield f"It burns {' and '.join(burnt)}, and a longer fight would run it dry."


def _setbacks(frame: Frame, runs: list[tuple[Timeline, Failure | None]]) -> Iterator[str]:
    """Where a scenario goes worse than with the mech's own cooling."""
    for timeline, failure in runs:
        name = timeline.scenario.name
        before = frame.as_it_is[name]
        if failure:
            if not before.first_harm and timeline.first_harm:
                yield f"{name} would fail on turn {failure.turn}, and the mech's own cooling gets through it."
            continue
        if (dealt := timeline.damage_dealt.sum()) < before.damage_dealt.sum() - 1e-6:
            yield f"{name} deals {number(dealt)} damage, down from {number(before.damage_dealt.sum())}."
        if (done := timeline.power_orders.sum()) < before.power_orders.sum():
            yield f"{name} completes {number(done)} Power Orders, down from {number(before.power_orders.sum())}."


def _side_effects(design: Design, frame: Frame) -> Iterator[str]:
    if dicey := [one.name for one in frame.scenarios if any(order.is_random for order in one.orders)]:
        yield f"Only one roll of the dice was tried in {', '.join(dicey)}; Risk gives the odds."
    if frame.rerouted:
        yield f"Automatic routing replaces the routing written in {', '.join(frame.rerouted)}."
    if lost := sum(len(one.orders) for one in frame.automatic.scenarios) - sum(
        len(one.orders) for one in design.scenarios
    ):
        yield f"{lost} order{'s go' if lost > 1 else ' goes'} with the parts that are taken out."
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
        idle = one.switchable and part.id not in listed and not part.starts_on(one)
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
