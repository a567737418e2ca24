"""Events read from a timeline's arrays: power, the pool and radiation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from mechlab.engine.arrays import ROUNDING, Array
from mechlab.engine.events.event import FLICKER, LAST, Event, Severity, Told
from mechlab.engine.state import DESTROYED, DISABLED
from mechlab.engine.wording import counted, number

if TYPE_CHECKING:
    from mechlab.engine.timeline import Timeline

_NAMED = 3


def tell(timeline: Timeline, labels: dict[str, str]) -> Iterator[Told]:
    for event in (*_power(timeline, labels), *_stored_energy(timeline, labels), *_pool(timeline)):
        likeness = (event.summary, event.part)
        yield Told((event.turn, event.step, -1 if event.step == 2 else LAST), event, likeness, FLICKER)
    for event in _radiation(timeline):
        yield Told((event.turn, event.step, LAST), event, event.summary, FLICKER)


def _cells(flags: Array) -> Iterator[tuple[int, ...]]:
    return zip(*(axis.tolist() for axis in flags.nonzero()), strict=True)


def _begins(timeline: Timeline, flags: Array) -> Array:
    result: Array = flags & ~timeline.earlier(flags, False)
    return result


def _power(timeline: Timeline, labels: dict[str, str]) -> Iterator[Event]:
    ids, types = timeline.part_ids, timeline.rig.types

    def together(flags: Array) -> Iterator[tuple[int, str, list[str]]]:
        by_turn: dict[int, list[str]] = {}
        for index, row in _cells(flags):
            by_turn.setdefault(index, []).append(ids[row])
        for index, parts in by_turn.items():
            names = [labels[part] for part in parts]
            if len(names) > _NAMED + 1:
                names[_NAMED:] = [f"{len(names) - _NAMED} more"]
            yield index, " and ".join(filter(None, (", ".join(names[:-1]), names[-1]))), parts

    def each(flags: Array, severity: Severity, what: str) -> Iterator[Event]:
        for index, row in _cells(_begins(timeline, flags)):
            boot, shutoff = (counted(turns, "turn") for turns in (types[row].boot, types[row].shutoff))
            text = what.format(boot=boot, shutoff=shutoff, fluid=types[row].fluid)
            yield Event(index + 1, 2, "T2", severity, "power", f"{labels[ids[row]]} {text}", part=ids[row])

    working, intact = timeline.working, timeline.opening_condition < DISABLED
    runs_on = timeline.running_on & (timeline.opening_condition < DESTROYED)
    yield from each(runs_on, "note", "stops, and runs on for {shutoff}")
    stops = timeline.earlier(working, False) & intact & ~(timeline.wants_power | runs_on)
    for index, who, parts in together(stops):
        yield Event(index + 1, 2, "T2", "note", "power", f"{who} stop{'' if parts[1:] else 's'} working", part=parts[0])
    for index, who, parts in together(working & ~timeline.earlier(working, True)):
        yield Event(index + 1, 2, "T2", "note", "power", f"{who} {'are' if parts[1:] else 'is'} working", part=parts[0])
    for index, who, parts in together(_begins(timeline, timeline.wants_power & ~timeline.powered)):
        detail = f"supply {number(timeline.supply[index])} for a draw of {number(timeline.demand[index])}"
        yield Event(index + 1, 2, "T2", "warning", "power", f"No power for {who}", detail, parts[0])
    yield from each(timeline.powered & ~working, "note", "starts to boot, which takes {boot}")
    if timeline.rig.fluid_rows:
        dry = (working | runs_on) & intact & ~timeline.cools
        yield from each(dry, "warning", "has too little {fluid} and does not cool")


def _stored_energy(timeline: Timeline, labels: dict[str, str]) -> Iterator[Event]:
    if not timeline.rig.stores_energy:
        return
    start = np.array([timeline.scenario.start.drained.get(part, 0) for part in timeline.part_ids])
    for index, row in _cells(change := timeline.drained - timeline.earlier(timeline.drained, start)):
        one, part, drained = timeline.rig.types[row], timeline.part_ids[row], timeline.drained[index, row]
        spent = drained == one.charge_turns or drained * one.output_loss >= one.output
        if not drained or (change[index, row] > 0 and spent):
            summary = f"{labels[part]} {'gives the last of its energy' if drained else 'is fully charged'}"
            yield Event(index + 1, 2, "F3", "warning" if drained else "note", "power", summary, part=part)


def _pool(timeline: Timeline) -> Iterator[Event]:
    fell = timeline.pool_before + ROUNDING < timeline.earlier(timeline.pool, timeline.scenario.start.pool)
    for (index,) in _cells(fell):
        summary = f"Total Flux falls to {number(timeline.total_flux[index])}"
        yield Event(index + 1, 4, "T4", "warning", "pool", summary, "the pool's excess returns to the parts")
    residual = timeline.sector_residual.sum(1)
    stays = residual > ROUNDING
    for (index,) in _cells(stays != timeline.earlier(stays, False)):
        if stays[index]:
            detail = f"{number(residual[index])} heat stays in the parts"
            yield Event(index + 1, 5, "T5", "warning", "pool", "Residual heat builds", detail)
        else:
            yield Event(index + 1, 5, "T5", "note", "pool", "Residual heat is gone")
    for (index,) in _cells(timeline.full_turns == 1):
        detail = f"{number(timeline.pool[index])} of {number(timeline.total_flux[index])} stays in it"
        yield Event(index + 1, 6, "I1", "warning", "pool", "The pool is full", detail)
    if timeline.rig.fluid_rows:
        for (index,) in _cells(_begins(timeline, timeline.steam_screen)):
            yield Event(index + 1, 7, "T7", "note", "pool", "Steam screen raised")


def _radiation(timeline: Timeline) -> Iterator[Event]:
    start = np.array([timeline.scenario.start.radiation.get(member, 0) for member in timeline.crew_ids])
    for index, row in _cells(timeline.radiation > timeline.earlier(timeline.radiation, start)):
        summary, dose = f"{timeline.crew_ids[row]} takes radiation", timeline.radiation[index, row]
        yield Event(index + 1, 8, "C8", "warning", "core", summary, f"{dose:.0f} so far")
