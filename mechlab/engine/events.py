"""The notable things in a timeline, in plain words. Worked out from the record afterwards, so playing costs nothing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from mechlab.engine.arrays import ROUNDING, Array
from mechlab.engine.core import BANDS, MELTDOWN, OVERHEAT, band
from mechlab.engine.state import DESTROYED, DISABLED, Result
from mechlab.engine.wording import number, order_text
from mechlab.model.parts import CONDITIONS, THRESHOLDS

if TYPE_CHECKING:
    from mechlab.engine.timeline import Timeline

Severity = Literal["note", "warning", "harm"]
Topic = Literal["core", "stress", "pool", "power", "order"]

_SCRAM_CAUSES = {"meltdown": "at meltdown", "order": "by order", "instability": "because the mech is unstable"}
_UNREMARKABLE = ("fire", "pull", "push", "on", "off")  # Their effects are told where they change something.


class Event(NamedTuple):
    turn: int
    step: int  # 1 to 9, as in T1 to T9
    rule: str
    severity: Severity
    topic: Topic
    summary: str
    detail: str = ""
    part: str | None = None
    sector: str | None = None

    @property
    def text(self) -> str:
        return f"Turn {self.turn}: {self.summary}{', ' if self.detail else ''}{self.detail}"


def describe(timeline: Timeline) -> list[Event]:
    labels = timeline.design.labels()
    tellers = (_orders, _conditions, _power, _pool, _cores, _radiation)
    events = [event for teller in tellers for event in teller(timeline, labels)]
    if timeline.rival and timeline.winner:
        winner = timeline.design if timeline.winner == "own" else timeline.rival.design
        events.append(Event(len(timeline), 9, "F1", "note", "core", f"{winner.name} wins the duel"))
    return sorted(events, key=lambda event: (event.turn, event.step))


def _before(column: Array, start: Array | bool) -> Array:
    """Each turn's row as it was a turn earlier."""
    result = np.empty_like(column)
    result[0], result[1:] = start, column[:-1]
    return result


def _cells(flags: Array) -> list[list[int]]:
    cells: list[list[int]] = np.transpose(flags.nonzero()).tolist()
    return cells


def _begins(flags: Array) -> list[list[int]]:
    return _cells(flags & ~_before(flags, False))


_STEP_NUMBERS = {"switches": 1, "incidents": 3, "operations": 3, "heat": 4, "pull": 5, "push": 6, "strikes": 9}


def _orders(timeline: Timeline, labels: dict[str, str]) -> Iterator[Event]:
    for results in timeline.results.values():
        for result in results:
            if result.refusal or result.cue.order.do not in _UNREMARKABLE:
                yield _order(timeline, result, labels)


def _order(timeline: Timeline, result: Result, labels: dict[str, str]) -> Event:
    cue, order = result.cue, result.cue.order
    sector = next((timeline.sector_names[row] for row, there in cue.sectors if there[0]), None)
    text = order_text(order, labels, cue.figure.item(), sector)
    step = _STEP_NUMBERS[order.kind.step]
    if result.refusal:
        summary = f"{text} {'partly ' if result.done else ''}refused"
        return Event(result.turn, step, "P6", "warning", "order", summary, result.refusal, order.part, sector)
    detail = f"{number(result.done)} gets through" if order.do == "hit" else ""
    topic: Topic = "core" if order.kind.rule.startswith("C") else "stress" if sector else "order"
    return Event(result.turn, step, order.kind.rule, "note", topic, text, detail, order.part, sector)


def _conditions(timeline: Timeline, labels: dict[str, str]) -> Iterator[Event]:
    opening, closing = timeline.opening_condition, timeline.condition
    checks = ((1, _before(closing, timeline.start_condition), opening), (8, opening, closing))
    for step, before, after in checks:
        for index, row in _cells(after > before):
            part, part_type, level = timeline.design.parts[row], timeline.rig.types[row], int(after[index, row])
            stress = (timeline.opening_stress if step == 1 else timeline.stress)[index, timeline.rig.sector_of[row]]
            threshold = THRESHOLDS[part_type.tech][level - 1]
            if stress + ROUNDING >= threshold:
                rule, detail = "S2", f"{part.sector} stress {number(stress)} of {threshold}"
            elif part_type.kind == "overdrive" and level == DISABLED and step == 8:
                rule, detail = "O3", "burnt out by Overdrive"
            elif any(done.cue.order.do == "set_condition" for done in timeline.results.get(index + 1, ())):
                rule, detail = "P3", "by the game master"
            else:
                rule, detail = "F2", "its core dumped" if level == DESTROYED else ""
            summary = f"{labels[part.id]} {CONDITIONS[level]}"
            yield Event(index + 1, step, rule, "harm", "stress", summary, detail, part.id, part.sector)


def _power(timeline: Timeline, labels: dict[str, str]) -> Iterator[Event]:
    ids, rig = timeline.part_ids, timeline.rig
    cut: dict[int, list[str]] = {}
    for index, row in _begins(timeline.wants_power & ~timeline.powered):
        cut.setdefault(index, []).append(ids[row])
    for index, parts in cut.items():
        who = ", ".join(labels[part] for part in parts[:3]) + (f" and {len(parts) - 3} more" if len(parts) > 3 else "")
        detail = f"supply {number(timeline.supply[index])} for a draw of {number(timeline.demand[index])}"
        yield Event(index + 1, 2, "T2", "warning", "power", f"No power for {who}", detail, parts[0])

    def told(flags: Array, severity: Severity, what: str) -> Iterator[Event]:
        for index, row in _begins(flags):
            part_type = rig.types[row]
            text = what.format(boot=part_type.boot, shutoff=part_type.shutoff, fluid=part_type.fluid)
            yield Event(index + 1, 2, "T2", severity, "power", f"{labels[ids[row]]} {text}", part=ids[row])

    active = (timeline.working | timeline.running_on) & (timeline.opening_condition < DISABLED)
    yield from told(timeline.powered & ~timeline.working, "note", "starts its boot of {boot}")
    yield from told(timeline.working & ~_before(timeline.working, True), "note", "is working")
    yield from told(timeline.running_on, "note", "has stopped, and runs on for its Shutoff Delay of {shutoff}")
    yield from told(active & ~timeline.cools & rig.fitted.T, "warning", "has no {fluid} left and does not cool")


def _pool(timeline: Timeline, labels: dict[str, str]) -> Iterator[Event]:
    def holding(index: int) -> str:
        return f"pool {number(timeline.pool[index])} of {number(timeline.total_flux[index])}"

    for (index,) in _cells(timeline.pool_before + ROUNDING < _before(timeline.pool, False)):
        summary = f"Total Flux falls to {number(timeline.total_flux[index])}"
        yield Event(index + 1, 4, "T4", "warning", "pool", summary, "the pool's excess returns to the parts")
    residual = timeline.sector_residual.sum(1)
    for (index,) in _begins(residual > ROUNDING):
        detail = f"{number(residual[index])} heat stays in the parts"
        yield Event(index + 1, 5, "T5", "warning", "pool", "Residual heat builds", detail)
    for (index,) in _cells(timeline.full_turns == 1):
        yield Event(index + 1, 6, "I1", "warning", "pool", "The pool is full", holding(index))
    for (index,) in _begins(timeline.steam_screen):
        yield Event(index + 1, 7, "T7", "note", "pool", "Steam screen raised")
    for (index,) in _begins(timeline.unstable):
        detail = f"{holding(index)}: speed is halved, and computers and reactors switch off"
        yield Event(index + 1, 8, "I2", "harm", "pool", "Mech unstable", detail)
    if timeline.rig.drive_rows:
        for (index,) in _begins(timeline.overdrive):
            yield Event(index + 1, 2, "O1", "warning", "pool", "Overdrive starts", "shots and speed are doubled")
        goes_on = np.append(timeline.overdrive[1:], timeline.end_state.drive is not None)
        for (index,) in _cells(timeline.overdrive & ~goes_on):
            why = "the pool stayed full" if timeline.stored[index] > ROUNDING else "all stored heat is gone"
            yield Event(index + 1, 8, "O3", "harm", "pool", "Overdrive ends and the mech shuts down", why)


def _cores(timeline: Timeline, labels: dict[str, str]) -> Iterator[Event]:
    def event(index: int, row: int, step: int, rule: str, severity: Severity, what: str, detail: str) -> Event:
        reactor = timeline.core_ids[row]
        return Event(index + 1, step, rule, severity, "core", what.replace("@", labels[reactor]), detail, reactor)

    bands = timeline.band
    scrammed = ~timeline.scram_available & _before(timeline.scram_available, timeline.start_scram_available)
    for index, row in _cells(scrammed):
        effects = timeline.effects[index + 1]
        at = next(n for n, e in enumerate(effects) if e.cause.startswith("scram") and np.asarray(e.source)[row, 0])
        why, kelvin = effects[at].cause.removeprefix("scram "), effects[at].before[row, 0]
        step = 8 if why == "instability" else {"strike": 9, "residual": 8}.get(effects[at - 1].cause, 3)
        detail = f"REACTOR SHUTDOWN {_SCRAM_CAUSES[why]} from {kelvin:,.0f} K"
        yield event(index, row, step, "L2" if why == "instability" else "C7", "harm", "@ SCRAMs", detail)
    for index, row in _cells(timeline.shut_down & ~_before(timeline.shut_down, False) & ~scrammed):
        yield event(index, row, 8, "L2", "harm", "@ is SHUT DOWN", "REACTOR SHUTDOWN with its SCRAM already spent")
    for index, row in _begins(timeline.exploded):
        detail = f"{timeline.kelvin[index, row]:,.0f} K with its SCRAM spent"
        yield event(index, row, 9, "C7", "harm", "@ explodes", detail)
    changed = bands != _before(bands, band(timeline.rig, timeline.start_kelvin))
    for index, row in _cells(changed & ~scrammed & (bands != MELTDOWN)):
        kelvin = f"{timeline.kelvin[index, row]:,.0f} K"
        if bands[index, row] == OVERHEAT:
            yield event(index, row, 9, "C1", "warning", "REACTOR OVERHEAT in @", kelvin)
        else:
            yield event(index, row, 9, "C1", "note", f"@ core is {BANDS[bands[index, row]]}", kelvin)


def _radiation(timeline: Timeline, labels: dict[str, str]) -> Iterator[Event]:
    start = np.array([timeline.scenario.start.radiation.get(member, 0) for member in timeline.crew_ids])
    for index, row in _cells(timeline.radiation > _before(timeline.radiation, start)):
        summary, dose = f"{timeline.crew_ids[row]} takes radiation", timeline.radiation[index, row]
        yield Event(index + 1, 8, "C8", "warning", "core", summary, f"{dose:.0f} in all")


def verdict(timeline: Timeline) -> str:
    """The timeline in a sentence: its first harm, and its explosion if it has one."""
    harms = [event for event in timeline.events if event.severity == "harm"]
    duel = [f"{event.summary} on turn {event.turn}" for event in timeline.events[-1:] if event.rule == "F1"]
    if not harms:
        start = "Unharmed" if timeline.outcome == "unharmed" else "No new harm"
        return "; ".join([f"{start} for {len(timeline):,} turn{'s' if len(timeline) > 1 else ''}", *duel])
    told = [harms[0], harms[-1]] if timeline.outcome == "exploded" and len(harms) > 1 else harms[:1]
    return "; ".join([*(f"{event.summary} on turn {event.turn}" for event in told), *duel])
