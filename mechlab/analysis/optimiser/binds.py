"""When nothing meets the goal: which limit is in the way, found by lifting each in turn."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from mechlab.analysis.checks import Check, Remedy, tenths_for
from mechlab.analysis.optimiser.frame import Frame
from mechlab.analysis.optimiser.goal import cooling_parts, cooling_tons
from mechlab.analysis.optimiser.offers import confirmed
from mechlab.analysis.optimiser.search import Search
from mechlab.analysis.optimiser.space import Limit
from mechlab.analysis.optimiser.trials import Trials
from mechlab.engine.arrays import Array
from mechlab.engine.timeline import Progress
from mechlab.engine.wording import number
from mechlab.model import chassis, edits
from mechlab.model.design import Design
from mechlab.model.parts import TECHS, PartType

_ROUNDS = 7
_POWER_TO_SPARE = 1.25  # A larger reactor makes more heat, and cooling that draws more.
_OF_THE_MECH: tuple[Limit, ...] = ("tonnage", "energy", "hardpoints")
_OF_THE_GOAL = {"tech": TECHS[-1], "locked": (), "consumables": True, "only": ()}  # each with its value when lifted
_BARS = {"tech": "tech limit", "consumables": "ban on consumables", "only": "choice of types"}
_BY_RULE = {"B1": "tonnage", "B4": "energy"}


class Bind(NamedTuple):
    limit: str  # tonnage, energy, hardpoints, tech, locked, consumables, only, build or scenario
    text: str
    remedy: Remedy | None = None
    scenario: str | None = None  # the one that no cooling gets through


class Diagnosis(NamedTuple):
    binds: list[Bind]
    leads: list[Array]  # mixes that got through with a limit of the mech lifted, and that may not have needed it


def build_faults(faults: list[Check]) -> list[Bind]:
    return [
        Bind(_BY_RULE.get(check.rule, "build"), f"{check.text} ({check.rule}). No cooling mends that.", check.remedy)
        for check in faults
    ]


def diagnose(frame: Frame, progress: Progress) -> Diagnosis:
    """The limits that are each enough to lift; else ones that must go together; else the harm that no cooling stops."""
    limits = [*_OF_THE_MECH, *(name for name, lifted in _OF_THE_GOAL.items() if getattr(frame.goal, name) != lifted)]
    searches, leads = 0, []

    def without(lifted: Collection[str]) -> Search:
        nonlocal searches
        done, searches = searches, searches + 1
        goal = replace(frame.goal, **{name: value for name, value in _OF_THE_GOAL.items() if name in lifted})  # type: ignore[arg-type]
        trials = Trials(frame if goal == frame.goal else Frame(frame.original, goal))
        search = Search(trials, [limit for limit in _OF_THE_MECH if limit in lifted])
        search.run(_ROUNDS, lambda share: progress((done + share) / (2 * len(limits) + 1)), whole_front=False)
        if goal == frame.goal and _succeeded(search):
            leads.append(search.nearest())
        return search

    free = without(limits)
    if not _succeeded(free):
        return Diagnosis([_beyond_cooling(frame, free)], leads)
    alone = {limit: search for limit in limits if _succeeded(search := without([limit]))}
    if alone:
        return Diagnosis([_explained(limit, frame, search, alone=True) for limit, search in alone.items()], leads)
    for limit in reversed(list(limits)):
        if len(limits) > 2 and _succeeded(search := without([other for other in limits if other != limit])):
            free = search
            limits.remove(limit)
    return Diagnosis([_explained(limit, frame, free, alone=False) for limit in limits], leads)


def _succeeded(search: Search) -> bool:
    return search.reached == search.trials.top


def _beyond_cooling(frame: Frame, free: Search) -> Bind:
    own = frame.bare.types()
    for timeline in frame.ideal:
        for event in timeline.events:
            if event.severity == "harm" and event.part in own and event.turn <= free.reached + 1:
                name = timeline.scenario.name
                text = f"The scenario binds. Even with perfect cooling: {event.summary} on turn {event.turn} of {name}."
                return Bind("scenario", text, scenario=name)
    nearest = confirmed(free.bench.design(free.nearest()), free.trials)
    text = f"The scenario binds. Even with the best cooling found with every limit lifted: {nearest.failure}."
    return Bind("scenario", text, scenario=nearest.timeline.scenario.name if nearest.turns < frame.turns else None)


def _explained(limit: str, frame: Frame, search: Search, *, alone: bool) -> Bind:
    mix = search.nearest()
    design = search.bench.design(mix)
    would = "would meet the goal" if alone else "is needed, with the other changes here"
    tons = f"{number(cooling_tons(design), 2)} t of cooling"
    if limit == "tonnage":
        room = number(frame.free_tons + cooling_tons(frame.bare), 2)
        remedy = Remedy("Grow the chassis", _one_size_up)
        return Bind(limit, f"Tonnage binds: the mech has room for {room} t, and about {tons} {would}.", remedy)
    if limit == "energy":
        loadout = min(frame.spare_energy, key=frame.spare_energy.__getitem__)
        lacking = max(search.space.lacking_energy(mix[None]).item(), 1)
        text = f"{number(frame.spare_energy[loadout])} is spare for cooling, and about {number(lacking)} more {would}"
        return Bind(limit, f"Energy binds: {text}.", _larger_reactor(frame.bare, loadout, lacking))
    if limit == "hardpoints":
        free = f"{len(chassis.free_hardpoints(frame.bare))} of {len(design.sectors)} are free"
        return Bind(limit, f"Hardpoints bind: {free}, and room for another vent {would}.")
    if limit == "locked":
        return Bind(limit, f"The locks bind: unlocking those parts {would}.")
    barred = ", ".join(dict.fromkeys(one.name for one in _barred(design, frame))) or "other types"
    return Bind(limit, f"The {_BARS[limit]} binds: allowing {barred} {would}.")


def _barred(design: Design, frame: Frame) -> list[PartType]:
    types = design.types()
    return [types[part.id] for part in cooling_parts(design) if not frame.goal.allows(types[part.id])]


def _larger_reactor(design: Design, loadout: str | None, lacking: float) -> Remedy | None:
    types = design.types()
    running = [part for part in (design.loadouts[loadout] if loadout else types) if types[part].output]
    if (reactor := max(running, key=lambda part: types[part].output, default=None)) is None:
        return None
    amount = round(design.part(reactor).amount + tenths_for(_POWER_TO_SPARE * lacking, types[reactor].output), 6)
    label = f"Grow {types[reactor].name} to ×{number(amount, 4)}"
    return Remedy(label, lambda one: edits.change(one, "part", [reactor], amount=amount))


def _one_size_up(design: Design) -> Design:
    return chassis.add_sector(design)[0]
