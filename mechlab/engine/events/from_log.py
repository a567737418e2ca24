"""Events read from a timeline's log: orders, the conditions of parts, and the cores."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from mechlab.engine.arrays import Array
from mechlab.engine.core import BANDS, MELTDOWN, OVERHEAT, band
from mechlab.engine.events.event import FLICKER, LAST, Event, Severity, Told, Topic
from mechlab.engine.script import Cue
from mechlab.engine.state import AFTER_SHIFT, Effect, Mark, Result
from mechlab.engine.wording import number, order_text
from mechlab.model.parts import CONDITIONS, THRESHOLDS

if TYPE_CHECKING:
    from mechlab.engine.timeline import Timeline

EXPLODES = " explodes"

_UNREMARKABLE = frozenset(("fire", "pull", "push", "on", "off"))  # Their effects are told where they change something.
_SCRAM_CAUSES = {
    "scram meltdown": "at meltdown",
    "scram order": "by order",
    "scram instability": "because the mech is unstable",
}
_REMARKABLE_EFFECTS = frozenset((*_SCRAM_CAUSES, "residual"))
_HARM_CAUSES = {"O3": "burnt out by Overdrive", "P3": "by the game master", "F2": "its core dumped"}


def tell(timeline: Timeline, labels: dict[str, str]) -> list[Told]:
    reader = _Reader(timeline, labels)
    for reader.place, entry in enumerate(timeline.log):
        if isinstance(entry, Effect):
            reader.last_of_step[entry.turn, entry.step] = reader.place, entry.after
            if entry.cause in _REMARKABLE_EFFECTS:
                reader.effect(entry)
        elif isinstance(entry, Result):
            if entry.refusal or entry.cue.order.do not in _UNREMARKABLE:
                reader.result(entry)
        else:
            reader.mark(entry)
    return [*reader.told, *reader.band_changes(), *_rivals_core(timeline), *_winner(timeline)]


def _rivals_core(timeline: Timeline) -> Iterator[Told]:
    for event in timeline.rival.events if timeline.rival is not None else ():
        if (event.topic, event.severity) == ("core", "harm"):
            news = Event(event.turn, 9, event.rule, "note", "core", f"The rival's {event.summary}", event.detail)
            yield Told((event.turn, AFTER_SHIFT, LAST - 1), news)


def _winner(timeline: Timeline) -> Iterator[Told]:
    if timeline.rival is not None and timeline.winner:
        names = [timeline.design.name, timeline.rival.design.name]
        winner, loser = names if timeline.winner == "own" else reversed(names)
        event = Event(len(timeline), 9, "F1", "note", "core", f"{winner} wins the duel", f"{loser} lost its core")
        yield Told((len(timeline), AFTER_SHIFT, LAST), event)


def _flagged(flags: Array) -> list[int]:
    rows: list[int] = flags.nonzero()[0].tolist()
    return rows


class _Reader:
    def __init__(self, timeline: Timeline, labels: dict[str, str]) -> None:
        self.timeline, self.labels = timeline, labels
        self.place = 0
        self.told: list[Told] = []
        self._orders: dict[tuple[Cue, float, str], tuple[str, Severity, Topic, str, str, str | None, str | None]] = {}
        self.last_of_step: dict[tuple[int, int], tuple[int, Array]] = {}  # a place in the log, and the cores there
        self._scrams: set[tuple[int, int, int]] = set()

    def _add(self, entry: Effect | Result | Mark, event: Event, likeness: Hashable = None, gap: int = 1) -> None:
        self.told.append(Told((entry.turn, entry.step, self.place), event, likeness, gap))

    def _of_core(self, turn: int, step: int, row: int, rule: str, severity: Severity, what: str, detail: str) -> Event:
        """`what` has an @ where the reactor's name goes."""
        reactor = self.timeline.core_ids[row]
        summary = what.replace("@", self.labels[reactor])
        return Event(turn, min(step or 9, 9), rule, severity, "core", summary, detail, reactor)

    def result(self, result: Result) -> None:
        turn, cue, done, refusal, step = result
        if (cue, done, refusal) not in self._orders:
            self._orders[cue, done, refusal] = self._order(cue, done, refusal)
        event = Event(turn, step, *self._orders[cue, done, refusal])
        order = cue.order
        if not refusal:
            self._add(result, event, None if order.is_random else (cue.index, done), 2 * order.every)
        elif order.when or order.is_random:  # However seldom it comes up, one refusal says it all.
            self._add(result, event, (cue.index, refusal), LAST)
        else:
            self._add(result, event, (event.summary, refusal), max(2 * order.every, FLICKER))

    def _order(
        self, cue: Cue, done: float, refusal: str
    ) -> tuple[str, Severity, Topic, str, str, str | None, str | None]:
        order = cue.order
        sector = next((self.timeline.sector_names[row] for row, there in cue.sectors if there[0]), None)
        text = order_text(order, self.labels, cue.figure.item(), sector)
        if refusal:
            return "P6", "warning", "order", f"{text} {'partly ' if done else ''}refused", refusal, order.part, sector
        detail = ""
        if order.do == "hit":
            detail = f"{number(done)} gets through" if done else "nothing gets through"
        elif order.do == "power_order":
            text += " completed"
        topic: Topic = "core" if order.kind.rule.startswith("C") else "stress" if sector else "order"
        part = order.part or order.reactor
        return order.kind.rule, "note", topic, text, detail, part, sector

    def effect(self, effect: Effect) -> None:
        turn, step = effect.turn, effect.step
        if effect.cause in _SCRAM_CAUSES:
            assert not isinstance(effect.source, Cue | None)
            for row in _flagged(effect.source):
                rule = "L2" if effect.cause == "scram instability" else "C7"
                detail = f"REACTOR SHUTDOWN {_SCRAM_CAUSES[effect.cause]}, from {effect.before[row, 0]:,.0f} K"
                self._add(effect, self._of_core(turn, step, row, rule, "harm", "@ SCRAMs", detail))
                self._scrams.add((turn, step, row))
        else:
            for row in _flagged(heat := effect.after - effect.before):
                what, detail = "Residual heat warms the core of @", f"HEAT {heat[row, 0]:,.0f} K"
                event = self._of_core(turn, step, row, "L1", "warning", what, detail)
                self._add(effect, event, ("L1", row), FLICKER)

    def band_changes(self) -> Iterator[Told]:
        """As each step leaves the core, so that Base Load which the pumps take back at once raises no alarm."""
        moments = [(*step, place) for step, (place, _) in self.last_of_step.items()]
        cores = (self.timeline.start_kelvin[:, None], *(after for _, after in self.last_of_step.values()))
        kelvin = np.concatenate(cores, 1).T
        bands = band(self.timeline.rig, kelvin)
        for index, row in np.argwhere((bands[1:] != bands[:-1]) & (bands[1:] != MELTDOWN)).tolist():
            turn, step, _ = moments[index]
            if (turn, step, row) not in self._scrams:
                hot = (now := bands[index + 1, row]) == OVERHEAT
                what = "REACTOR OVERHEAT in @" if hot else f"@ core is {BANDS[now]}"
                detail = f"{kelvin[index + 1, row]:,.0f} K"
                event = self._of_core(turn, step, row, "C1", "warning" if hot else "note", what, detail)
                yield Told(moments[index], event, event.summary, FLICKER)

    def mark(self, mark: Mark) -> None:
        turn, step, what, about = mark
        timeline = self.timeline
        match what:
            case "conditions":
                self._conditions(mark, *about)
            case "explosion":
                for row in _flagged(about):
                    detail = f"{timeline.kelvin[turn - 1, row]:,.0f} K with its SCRAM spent"
                    self._add(mark, self._of_core(turn, step, row, "C7", "harm", f"@{EXPLODES}", detail))
            case "shutdown":
                for row in _flagged(about):
                    detail = "REACTOR SHUTDOWN with its SCRAM already spent"
                    self._add(mark, self._of_core(turn, step, row, "L2", "harm", "@ is SHUT DOWN", detail))
            case "unstable":
                pool = f"pool {number(timeline.pool[turn - 1])} of {number(timeline.total_flux[turn - 1])}"
                detail = f"{pool}: speed is halved, and computers and reactors switch off"
                self._add(mark, Event(turn, step, "I2", "harm", "pool", "Mech unstable", detail), what)
            case "overdrive starts":
                detail, part = "shots and speed are doubled", timeline.part_ids[about]
                self._add(mark, Event(turn, step, "O1", "warning", "pool", "Overdrive starts", detail, part))
            case "overdrive ends":
                why = "all stored heat is gone" if about[0] else "the pool stayed full"
                self._add(mark, Event(turn, step, "O3", "harm", "pool", "Overdrive ends and the mech shuts down", why))
            case "rival's order":
                order = about.order.model_copy(update={"target": "own", "reactor": None})
                text = f"{order_text(order, {}, about.figure.item())} from the rival"
                event = Event(turn, 9, order.kind.rule, "note", "core", text, part=timeline.core_ids[0])
                self._add(mark, event, (what, about.index, text), 2 * order.every)

    def _conditions(self, mark: Mark, rule: str, before: Array, after: Array, stress: Array) -> None:
        rig = self.timeline.rig
        for row in _flagged(after > before):
            part, level = rig.design.parts[row], int(after[row, 0])
            threshold = THRESHOLDS[rig.types[row].tech][level - 1]
            detail = (
                _HARM_CAUSES.get(rule) or f"{part.sector} stress {number(stress[rig.sector_of[row], 0])} of {threshold}"
            )
            summary = f"{self.labels[part.id]} {CONDITIONS[level]}"
            self._add(mark, Event(mark.turn, mark.step, rule, "harm", "stress", summary, detail, part.id, part.sector))
