"""The open turn's orders with what would come of them, and the events of this turn and the next few."""

from mechlab.analysis.causes import Focus
from mechlab.analysis.fight import FORECAST_TURNS
from mechlab.engine.events import every_event
from mechlab.engine.wording import order_text
from mechlab.model import schedule
from mechlab.ui.document import Change
from mechlab.ui.event_log import EventRows
from mechlab.ui.orders.cells import Fate, Given, given_on
from mechlab.ui.orders.commands import OrderCommands
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import IconButton, column, row, tabbed
from mechlab.ui.widgets.rows import Row, RowsView
from mechlab.ui.widgets.text import heading, label


class OpenTurn(Panel):
    watches = Change.TIMELINE

    def __init__(self, session: Session, orders: OrderCommands) -> None:
        super().__init__(session)
        self._given: list[Given] = []
        self.title, self.orders = heading(""), RowsView(wrap=True)
        self.orders.setAccessibleName("This turn's orders")
        self.orders.opened.connect(lambda index: orders.edit(self._given[index].place))
        self.orders.deleted.connect(self._remove)
        self.remove_button = IconButton("remove", "Take the order out of this turn", self._remove_current)
        self.forecast, self.past = EventRows("Forecast"), EventRows("So far")
        for rows in (self.forecast, self.past):
            rows.opened.connect(lambda index, rows=rows: self._explain(rows, index))
        self._calm = label(role="muted", wrap=True)
        events = tabbed({"Forecast": self.forecast, "So far": self.past})
        self.setLayout(
            column(row(self.title, None, self.remove_button), (self.orders, 2), (events, 3), self._calm, spacing=2)
        )

    def refresh(self, change: Change) -> None:
        timeline, labels = self.document.timeline, self.design.labels()
        turn = timeline.scenario.open_turn
        self._given = given_on(timeline, turn) if turn <= len(timeline) else []
        self.title.setText(f"ENTERED FOR TURN {turn:,}")
        severities = {Fate.REFUSED: "warning", Fate.HELD: "note"}
        self.orders.show_rows(
            [
                Row(
                    (" — ".join(filter(None, (order_text(one.order, labels), one.outcome))),),
                    severities.get(one.fate, "good"),
                )
                for one in self._given
            ]
        )
        self.remove_button.setEnabled(bool(self._given))
        events = every_event(timeline)
        coming = [event for event in events if turn <= event.turn < turn + FORECAST_TURNS]
        self.forecast.show_events(coming)
        self.past.show_events([event for event in reversed(events) if event.turn < turn])
        last = min(turn + FORECAST_TURNS - 1, len(timeline))
        harm = next((event for event in coming if event.severity == "harm"), None)
        outlook = f"{harm.summary} on turn {harm.turn}" if harm else f"No new harm up to turn {last}"
        self._calm.setText(f"{outlook}, if nothing more is entered. Double click an event for its causes.")
        self._calm.setVisible(turn <= len(timeline))

    def _remove_current(self) -> None:
        current = self.orders.current_row()
        self._remove(len(self._given) - 1 if current is None else current)

    def _remove(self, index: int) -> None:
        order, turn = self._given[index].order, self.document.scenario.open_turn
        self.document.edit_scenario(
            "Remove order", lambda old: schedule.erase(old, lambda one: one is order, turn, turn)
        )

    def _explain(self, rows: EventRows, index: int) -> None:
        event = rows.events[index]
        self.session.workspace_wanted.emit("Timeline")
        self.document.explain(Focus.of(event), event.turn)
