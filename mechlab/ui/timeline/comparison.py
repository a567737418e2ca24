"""The current scenario beside those that are laid over it."""

from mechlab.analysis.comparison import best, scorecard
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.timeline.overlays import Overlays
from mechlab.ui.widgets.layouts import column
from mechlab.ui.widgets.rows import Row, RowsView
from mechlab.ui.widgets.text import label

_LEADS = "★"


class Comparison(Panel):
    watches = Change.TIMELINE | Change.OVERLAYS
    patient = True

    def __init__(self, session: Session, overlays: Overlays) -> None:
        super().__init__(session)
        self._overlays = overlays
        self.rows = RowsView(text_columns=range(100), wrap=True)
        self.rows.setAccessibleName("Comparison")
        self._hint = label(role="muted", wrap=True)
        self.setLayout(column((self.rows, 1), self._hint, margin=4, spacing=2))

    def refresh(self, change: Change) -> None:
        timelines = [(self.document.scenario.name, self.document.timeline), *self._overlays.timelines()]
        cards, rows = [scorecard(timeline) for _, timeline in timelines], []
        for name in dict.fromkeys(("Verdict", *max(cards, key=len))):
            scores = [card.get(name) for card in cards]
            texts = (
                f"{score.text} {_LEADS * leads}".strip() if score else "–"
                for score, leads in zip(scores, best(scores), strict=True)
            )
            rows.append(Row((name, *texts)))
        self.rows.show_headings(["", *(name for name, _ in timelines)])
        header = self.rows.horizontalHeader()
        header.setSectionResizeMode(header.ResizeMode.Stretch)
        header.setSectionResizeMode(0, header.ResizeMode.ResizeToContents)
        self.rows.show_rows(rows)
        alone = "Tick other scenarios or open designs on the left to compare them with this one."
        self._hint.setText(f"{_LEADS} leads. Peaks are the highest at any moment of a turn." if cards[1:] else alone)
