"""One open design: its undo history, its timeline, and where the player is in it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from enum import Flag, auto
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from mechlab.analysis.causes.cause import Focus
from mechlab.analysis.fight import rewritten_fight
from mechlab.analysis.figures import Figures, figures
from mechlab.engine.timeline import Progress, Timeline, simulate
from mechlab.model import edits
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError
from mechlab.ui.jobs import Job, give_way

_AT_ONCE = 4_000  # About this many part-turns are played before the repaint; the rest follow off the interface thread.
_WHOLE_AT_ONCE = 4  # A timeline up to this many times that long is played whole instead.
_AMPLE = 5_000_000  # part-turns, beyond which a column is worked out only if it is shown
_MOST_PLAYED = 300  # Up to this many committed turns come on top, so that the Table's read-outs do not flicker.


class Change(Flag):
    DESIGN = auto()  # the design, or which scenario or loadout is current
    TIMELINE = auto()
    CURSOR = auto()
    SELECTION = auto()
    FILE = auto()  # the path, the undo history, or which designs are open
    FOCUS = auto()  # what "Why?" explains
    OVERLAYS = auto()
    CATALOG = auto()
    THEME = auto()


EVERYTHING = ~Change(0)


class Selection(NamedTuple):
    parts: tuple[str, ...] = ()
    sector: str | None = None


class _Version(NamedTuple):
    design: Design
    scenario: str | None
    loadout: str | None


class _Edit(QUndoCommand):
    """Keeps the design before and after, so there is no inverse to get wrong."""

    def __init__(self, document: Document, text: str, before: _Version, after: _Version, gesture: Hashable) -> None:
        super().__init__(text.replace("\n", " "))
        self.document, self.before, self.after, self.gesture = document, before, after, gesture

    def id(self) -> int:
        return -1 if self.gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other.gesture != self.gesture:
            return False
        self.after = other.after
        self.setObsolete(self.after.design == self.before.design)
        return True

    def redo(self) -> None:
        self.document._become(self.after)

    def undo(self) -> None:
        self.document._become(self.before)


def played_in_full(design: Design, scenario: Scenario, progress: Progress | None = None) -> Timeline:
    """A timeline with its slower parts worked out, for a worker thread to hand over."""
    timeline = simulate(design, scenario, progress)
    _ = timeline.events, timeline.heat, timeline.effects, timeline.results
    if timeline.heat.size < _AMPLE:
        _ = timeline.pulled, timeline.pushed, timeline.shed, timeline.running_on, timeline.powered, timeline.cools
    return timeline


def turns_at_once(design: Design) -> int:
    return max(_AT_ONCE // (len(design.parts) + 24), 30 if len(design.parts) <= 500 else 3)


def _before_the_repaint(design: Design, scenario: Scenario) -> int:
    usual = turns_at_once(design)
    turns = scenario.turns if scenario.turns <= usual * _WHOLE_AT_ONCE else usual
    return turns + min(scenario.committed, _MOST_PLAYED)


class Document(QObject):
    """`timeline` always belongs to `design` and `scenario`. A long one holds only its first turns until `job` ends."""

    changed = Signal(Change)
    refused = Signal(str)
    held_back = Signal(str, object)  # the fight that an edit would have rewritten, and the design after that edit

    timeline: Timeline

    def __init__(self, design: Design, path: Path | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.path = path
        self.on_disk: bytes | None = None  # what the file held when it was last read or written
        self.history = QUndoStack(self)
        self.history.indexChanged.connect(self._history_moved)
        self.job = Job(self)
        self.design = design
        self.scenario = design.scenario()
        self.loadout: str | None = None
        self.selection = Selection()
        self.focus: Focus | None = None
        self._turn = 1
        self._whole: Timeline | None = None
        self._figures: Figures | None = None
        self._become(_Version(design, None, None))
        self._turn = self.timeline.first_harm or 1

    @property
    def title(self) -> str:
        return self.design.name or "Unnamed"

    @property
    def unsaved(self) -> bool:
        return not self.history.isClean()

    @property
    def complete(self) -> bool:
        return len(self.timeline) == self.scenario.turns or bool(self.timeline.end_state.over[0])

    @property
    def outdated(self) -> Timeline | None:
        """While the timeline is not complete, the last one of this scenario that was."""
        whole = self._whole
        return whole if whole and whole is not self.timeline and whole.scenario.name == self.scenario.name else None

    @property
    def turn(self) -> int:
        """The cursor."""
        return min(self._turn, len(self.timeline))

    @property
    def figures(self) -> Figures:
        if self._figures is None:
            self._figures = figures(self.design, self.loadout)
        return self._figures

    def edit(
        self,
        text: str,
        change: Callable[[Design], Design],
        *,
        scenario: str | None = None,
        loadout: str | None = None,
        gesture: Hashable = None,
    ) -> bool:
        """One undo step, which may also make a scenario or loadout current. Edits with equal `gesture` share a step.

        If the change raises `DesignError`, the player is told why, nothing changes, and the result is false.
        So too if it would alter turns that were played in a fight at the table.
        """
        try:
            design = change(self.design)
        except DesignError as error:
            self.refused.emit(f"{text}: {error}")
            self.changed.emit(Change.DESIGN)
            return False
        if fight := rewritten_fight(self.design, design):
            self.changed.emit(Change.DESIGN)
            self.held_back.emit(fight, design)
            return False
        if design != self.design:
            before = _Version(self.design, self.scenario.name, self.loadout)
            after = _Version(design, scenario or before.scenario, loadout or (None if scenario else self.loadout))
            self.history.push(_Edit(self, text, before, after, gesture))
        return True

    def edit_scenario(self, text: str, change: Callable[[Scenario], Scenario], *, gesture: Hashable = None) -> bool:
        return self.edit(text, lambda design: edits.with_scenario(design, change(self.scenario)), gesture=gesture)

    def add_scenario(self, text: str, scenario: Scenario) -> bool:
        """Adds a scenario or a branch and makes it current."""
        return self.edit(text, lambda design: edits.with_scenario(design, scenario), scenario=scenario.name)

    def choose_scenario(self, name: str) -> None:
        if name != self.scenario.name:
            self._become(_Version(self.design, name, None))

    def choose_loadout(self, name: str) -> None:
        self.loadout, self._figures = name, None
        self.changed.emit(Change.DESIGN)

    def move_cursor(self, turn: int) -> None:
        turn = min(max(turn, 1), len(self.timeline) if self.complete else self.scenario.turns)
        if turn != self._turn:
            self._turn = turn
            self.changed.emit(Change.CURSOR)

    def select(self, parts: Iterable[str] = (), sector: str | None = None) -> None:
        self.selection = self._existing(Selection(tuple(parts), sector))
        self.changed.emit(Change.SELECTION)

    def explain(self, focus: Focus, turn: int) -> None:
        self.focus = focus
        self.move_cursor(turn)
        self.changed.emit(Change.FOCUS)

    def play_in_full(self) -> None:
        design, scenario = self.design, self.scenario
        self.job.start(lambda progress: played_in_full(design, scenario, progress), self._receive)

    def discard(self) -> None:
        """Lets the timeline go now. Left to the garbage collector, a long one would stall some later edit."""
        self.history.clear()
        self._whole = None
        del self.timeline
        self.deleteLater()

    def _existing(self, selection: Selection) -> Selection:
        sectors = {part.id: part.sector for part in self.design.parts}
        parts = tuple(part for part in selection.parts if part in sectors)
        sector = sectors[parts[-1]] if parts else selection.sector
        return Selection(parts, sector if any(one.name == sector for one in self.design.sectors) else None)

    def _become(self, version: _Version) -> None:
        give_way()
        earlier, loadout = self.design, self.loadout
        self.design = design = version.design
        self.scenario = next((one for one in design.scenarios if one.name == version.scenario), design.scenario())
        wanted = (version.loadout, self.scenario.loadout, *design.loadouts)
        self.loadout = next((name for name in wanted if name in design.loadouts), None)
        self.selection = self._existing(self.selection)
        if loadout != self.loadout or not design.same_mech(earlier):
            self._figures = None
        at_once = _before_the_repaint(design, self.scenario)
        self.timeline = simulate(design, self.scenario, until=lambda state: state.turn >= at_once)
        if self.complete:
            self.job.cancel()
            self._whole = self.timeline
        else:
            self.play_in_full()
        self.changed.emit(Change.DESIGN | Change.TIMELINE | Change.CURSOR | Change.SELECTION)

    def _receive(self, timeline: Timeline) -> None:
        self.timeline = self._whole = timeline
        self.changed.emit(Change.TIMELINE | Change.CURSOR)

    def _history_moved(self) -> None:
        self.changed.emit(Change.FILE)
