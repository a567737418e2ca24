"""The timelines of the scenarios that are laid over the current one, kept until their design changes."""

from PySide6.QtCore import QObject

from mechlab.engine.timeline import Timeline, simulate
from mechlab.model.design import Design, Scenario
from mechlab.ui.document import Change, played_in_full, turns_at_once
from mechlab.ui.jobs import Job
from mechlab.ui.session import Overlay, Session


class Overlays(QObject):
    """Long ones are played off the interface thread, and appear when they are ready."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self.job = session, Job(self)
        self._played: dict[Overlay, Timeline] = {}
        self._awaited: dict[Overlay, tuple[Design, Scenario]] = {}

    def title(self, overlay: Overlay) -> str:
        document, name = overlay
        return name if document is self.session.document else f"{document.title}: {name}"

    def timelines(self) -> list[tuple[str, Timeline]]:
        current, played, long = (self.session.document, self.session.document.scenario.name), {}, {}
        for overlay in self.session.overlays:
            design = overlay[0].design
            scenario = next((one for one in design.playable() if one.name == overlay[1]), None)
            if scenario is None or overlay == current:
                continue
            if (known := self._played.get(overlay)) and known.scenario == scenario and known.design.same_mech(design):
                played[overlay] = known
            elif scenario.turns <= turns_at_once(design):
                played[overlay] = simulate(design, scenario)
            else:
                long[overlay] = design, scenario
        self._played = played
        if long != self._awaited:
            self._awaited = long
            self.job.start(
                lambda progress: {overlay: played_in_full(*what, progress) for overlay, what in long.items()},
                self._receive,
            )
        return [(self.title(overlay), timeline) for overlay, timeline in played.items()]

    def _receive(self, played: dict[Overlay, Timeline]) -> None:
        self._played |= played
        self._awaited = {}
        self.session.changed.emit(Change.OVERLAYS)
