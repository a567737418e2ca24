"""The events of the current timeline. A click on one asks why."""

from bisect import bisect_left
from collections.abc import Sequence

from mechlab.analysis.causes import Focus
from mechlab.engine.events import Event
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import column
from mechlab.ui.widgets.rows import Row, RowsView
from mechlab.ui.widgets.text import tip


class EventRows(RowsView):
    """Two lines for each event, however many there are."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.events: Sequence[Event] = ()
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().lineSpacing() + 6)

    def show_events(self, events: Sequence[Event]) -> None:
        self.events, colours = events, theme.current()

        def row(index: int) -> Row:
            event = events[index]
            colour = None if event.severity == "note" else colours.of_severity(event.severity)
            return Row((event.text,), event.severity, colour, tip(event.text, f"Rule {event.rule}"))

        self.show_lazily(len(events), row)


class EventLog(Panel):
    """Follows the cursor."""

    watches = Change.TIMELINE | Change.CURSOR
    patient = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows = EventRows("Events")
        self.rows.chosen.connect(self._chosen)
        self.setLayout(column(self.rows))

    def refresh(self, change: Change) -> None:
        events, turn = self.document.timeline.events, self.document.turn
        if change != Change.CURSOR:
            self.rows.show_events(events)
        current = self.rows.current_row()
        if events and (current is None or events[current].turn != turn):
            next_up = min(bisect_left(events, turn, key=lambda event: event.turn), len(events) - 1)
            self.rows.show_current(next_up if events[next_up].turn == turn else None)
            self.rows.scrollTo(self.rows.model().index(next_up, 0), RowsView.ScrollHint.PositionAtCenter)

    def _chosen(self, index: int) -> None:
        event = self.rows.events[index]
        self.document.explain(Focus.of(event), event.turn)
