"""Choosing the scenario, and moving the turn cursor by hand or by playing."""

from PySide6.QtCore import QSignalBlocker, QTimer, Signal

from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import Choice, Slider, plain
from mechlab.ui.widgets.layouts import row
from mechlab.ui.widgets.text import label

_TURN_MS = 450
_MOST_TICKS = 120


class Transport(Panel):
    watches = Change.DESIGN | Change.TIMELINE | Change.CURSOR
    playing_changed = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scenarios = Choice(characters=14)
        self.scenarios.setMinimumWidth(80)
        self.scenarios.setAccessibleName("Scenario")
        self.scenarios.setToolTip("The scenario that the plots and the verdict show")
        self.scenarios.edited.connect(lambda name: self.document.choose_scenario(name))
        self.slider = Slider()
        self.slider.setAccessibleName("Turn")
        self.slider.setMinimumWidth(30)
        self.slider.valueChanged.connect(lambda turn: self.document.move_cursor(turn))
        self.turn = label()
        self.turn.setMinimumWidth(self.fontMetrics().horizontalAdvance("Turn 000 of 000"))
        self.setLayout(row((self.scenarios, 3), (self.slider, 2), self.turn))
        self.setMaximumWidth(470)
        self._timer = QTimer(self, interval=_TURN_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def refresh(self, change: Change) -> None:
        document = self.document
        if Change.DESIGN in change:
            names = [scenario.name for scenario in self.design.playable()]
            self.scenarios.show_options(plain(names), document.scenario.name)
        with QSignalBlocker(self.slider):
            self.slider.setRange(1, len(document.timeline))
            self.slider.setValue(document.turn)
        self.turn.setText(
            f"Turn {document.turn:,} of {len(document.timeline) if document.complete else document.scenario.turns:,}"
        )

    def step(self, turns: int) -> None:
        self.document.move_cursor(self.document.turn + turns)

    def play_or_pause(self) -> None:
        if self.playing:
            self._timer.stop()
        else:
            if self.document.turn == len(self.document.timeline):
                self.document.move_cursor(1)
            self._timer.start()
        self.playing_changed.emit(self.playing)

    def _tick(self) -> None:
        self.step(len(self.document.timeline) // _MOST_TICKS + 1)
        if self.document.turn == len(self.document.timeline):
            self.play_or_pause()
