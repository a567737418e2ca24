"""Why?: the causes of what the player clicked, on the cursor's turn."""

from functools import partial
from html import escape

from PySide6.QtGui import QFontMetrics

from mechlab.analysis.causes import Cause, Focus, causes
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import Choice
from mechlab.ui.widgets.layouts import column, row
from mechlab.ui.widgets.linked_text import LinkedText, coloured
from mechlab.ui.widgets.text import heading

_IN_THE_LAB = ("Find the Lightest Cooling", "Find the Best Plan")


class Why(Panel):
    """Until the player asks about something, it explains the first harm, or else the pool."""

    watches = Change.TIMELINE | Change.CURSOR | Change.FOCUS
    patient = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.text, self.about = LinkedText(), Choice()
        self.text.setAccessibleName("Why?")
        self.about.setAccessibleName("What to explain")
        self.about.setToolTip("Or click a plot, a sector or an event")
        self.about.edited.connect(lambda focus: self.document.explain(Focus(*focus), self.document.turn))
        self.setLayout(column(row(heading("Why?"), (self.about, 1), margin=2), (self.text, 1), spacing=0))

    def refresh(self, change: Change) -> None:
        document, timeline = self.document, self.document.timeline
        focus, labels = document.focus, self.design.labels()
        if focus is None:
            focus = Focus.of(harm) if (harm := timeline.first_harm_event) else Focus()
        options = [
            ("The flux pool", Focus()),
            *((f"Core of {labels[core]}", Focus("core", core)) for core in timeline.core_ids),
            *((f"Stress in {sector}", Focus("sector", sector)) for sector in timeline.sector_names),
            *((labels[part], Focus("part", part)) for part in timeline.part_ids),
        ]
        self.about.show_options(options, focus)
        lines = causes(timeline, focus, document.turn)
        rows = [self._row(cause, first=index == 0) for index, cause in enumerate(lines)]
        if timeline.first_harm and any(cause.tone == "remedy" for cause in lines):
            links = (self.text.link(name, partial(self.session.command_wanted.emit, name)) for name in _IN_THE_LAB)
            rows.append(f"<td style='padding-top:7px'>{'<br>'.join(links)}</td>")
        # A table for each row, so that each figure takes only the width that it needs.
        self.text.show_html(
            "".join(f"<table width=100% cellspacing=0 cellpadding=1><tr>{row}</tr></table>" for row in rows)
        )
        if Change.FOCUS in change:
            self.text.verticalScrollBar().setValue(0)

    def _row(self, cause: Cause, *, first: bool) -> str:
        colours, is_heading = theme.current(), cause.tone == "heading"
        text = coloured(f"→ {cause.text}", colours.good) if cause.tone == "remedy" else escape(cause.text)
        if cause.leads_to:
            text = self.text.link(f"{cause.text}\u00a0›", partial(self.document.explain, *cause.leads_to), colours.sky)
        style = f'style="font-weight:bold;padding-top:{0 if first else 7}px"' if is_heading else ""
        if not cause.figure:
            return f"<td {style}>{text}</td>"
        colour = {"heat": colours.ember, "cool": colours.sky}.get(cause.tone, colours.text)
        width = QFontMetrics(theme.font(bold=is_heading)).horizontalAdvance(cause.figure) + 8
        return f"<td {style}>{text}</td><td align=right width={width} {style}>{coloured(cause.figure, colour)}</td>"
