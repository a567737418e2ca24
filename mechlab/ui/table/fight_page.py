"""A fight in progress: read-outs over entry, the mech and the forecast, with Commit and Take back."""

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent

from mechlab.analysis import fight
from mechlab.engine.events import verdict
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.mech_view import MechView
from mechlab.ui.orders.commands import OrderCommands
from mechlab.ui.plots.stack import ChartStack
from mechlab.ui.session import Panel, Session
from mechlab.ui.table.entry import Entry
from mechlab.ui.table.open_turn import OpenTurn
from mechlab.ui.table.readouts import Readouts
from mechlab.ui.table.systems import Systems
from mechlab.ui.widgets.fields import finish_typing
from mechlab.ui.widgets.layouts import button, column, holding, row, scrolling, splitter
from mechlab.ui.widgets.text import heading, label

COMMIT_KEY, TAKE_BACK_KEY = "Ctrl+Return", "Ctrl+Backspace"


class FightPage(Panel):
    watches = Change.DESIGN | Change.TIMELINE

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        orders = OrderCommands(self, session)
        self.readouts, self.entry, self.systems = Readouts(session), Entry(session, orders), Systems(session)
        self.open_turn, self.plots = OpenTurn(session, orders), ChartStack(session, ["core", "stress"])
        self.title, self._hint = label(), label(role="muted", wrap=True)
        self.title.setFont(theme.font(1.6, bold=True))
        self.commit_button = button("", self.commit, f"Close this turn ({COMMIT_KEY})", primary=True)
        self.commit_button.setFont(theme.font(1.25, bold=True))
        self.back_button = button("Take back", self.take_back, f"Open the last turn again ({TAKE_BACK_KEY})")
        self.end_button = button("End fight", self.end, "Keep the turns played as an ordinary scenario")
        for keys, pressed in ((COMMIT_KEY, self.commit_button), (TAKE_BACK_KEY, self.back_button)):
            QShortcut(QKeySequence(keys), self, pressed.click).setAutoRepeat(False)
        bar = row(self.title, (self._hint, 1), self.end_button, self.back_button, self.commit_button, spacing=10)
        switches = holding(column(heading("Switched on"), (self.systems, 1), spacing=2))
        mech = holding(row((switches, 2), (scrolling(MechView(session)), 3)))
        centre = splitter("table centre", [(mech, 230), (self.plots, 220)], grows=1, upright=True)
        panes = splitter("table", [(self.entry, 370), (centre, 650), (self.open_turn, 330)], grows=1)
        self.setLayout(column(self.readouts, (panes, 1), bar, margin=6))

    @property
    def over(self) -> bool:
        """Whether the last turn that can be played has been committed."""
        return self.document.complete and self.document.scenario.committed >= len(self.document.timeline)

    def refresh(self, change: Change) -> None:
        document, played = self.document, self.document.scenario.committed
        if not document.scenario.at_table:
            return
        ready = played < len(document.timeline)
        self.title.setText("The fight is over" if self.over else f"Turn {played + 1:,}")
        stands = f"after turn {played:,}" if played else "at the start"
        hint = f"The large figures are the mech {stands}. Arrows, diagram and forecast show this turn as entered."
        self._hint.setText(verdict(document.timeline) if self.over else hint)
        self.commit_button.setText(f"Commit turn {played + 1:,}")
        for widget in (self.commit_button, self.entry, self.systems):
            widget.setEnabled(ready)
        self.back_button.setEnabled(played > 0)
        self.plots.show_charts(["core" if document.timeline.core_ids else "pool", "stress"])
        document.move_cursor(played + 1)

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        self.refresh(Change.CURSOR)

    def commit(self) -> None:
        finish_typing()
        timeline = self.document.timeline
        self.document.edit_scenario(f"Commit turn {timeline.scenario.open_turn}", lambda _: fight.commit(timeline))

    def take_back(self) -> None:
        self.document.edit_scenario(f"Take back turn {self.document.scenario.committed}", fight.take_back)

    def end(self) -> None:
        self.document.edit_scenario("End the fight", fight.ended)
