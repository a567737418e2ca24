"""The build checks, live. A click goes to the culprit, and a link applies the remedy."""

from functools import partial

from PySide6.QtCore import Signal

from mechlab.analysis.checks import Check, Remedy, build_checks
from mechlab.model.design import Design
from mechlab.ui import theme
from mechlab.ui.designer.forecast import Forecast
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import column, row
from mechlab.ui.widgets.linked_text import LinkedText, coloured, sign
from mechlab.ui.widgets.text import heading, label, set_role

_MOST_SHOWN = 30


class ChecksPanel(Panel):
    patient = True
    loadout_wanted = Signal()

    def __init__(self, session: Session, forecast: Forecast) -> None:
        super().__init__(session)
        self._forecast = forecast
        self.checks: list[Check] = []
        self.summary, self.text = label(), LinkedText()
        self.text.setAccessibleName("Checks")
        self.setLayout(
            column(row(heading("Checks"), None, self.summary, margin=2), (self.text, 1), margin=2, spacing=2)
        )
        forecast.ready.connect(lambda: self.refresh(Change.DESIGN))

    def refresh(self, change: Change) -> None:
        fresh, last = self._forecast.current(), self._forecast.last
        built = build_checks(self.design)
        self.checks = built + (fresh.checks if fresh else [])
        listed = sorted(built + (last.checks if last else []), key=lambda check: (check.ok, not check.illegal))
        more = f"<p>and {len(listed) - _MOST_SHOWN} more</p>" if len(listed) > _MOST_SHOWN else ""
        lines = "".join(self._line(check, stale=check not in self.checks) for check in listed[:_MOST_SHOWN])
        self.text.show_html(f"<table cellspacing=0 cellpadding=2>{lines}</table>{more}")
        faults = sum(check.illegal for check in built)
        warnings = sum(not check.ok for check in self.checks) - faults
        counted = "checking…" if not fresh else f"{warnings or 'no'} warning{'' if warnings == 1 else 's'}"
        self.summary.setText(f"{'Not legal' if faults else 'Legal'}, {counted}")
        set_role(self.summary, "harm" if faults else "warning" if warnings else "good")

    def _line(self, check: Check, *, stale: bool) -> str:
        colours, severity = theme.current(), "good" if check.ok else "harm" if check.illegal else "warning"
        if stale:
            text = coloured(f"{check.text} {check.remedy.label if check.remedy else ''}", colours.muted)
        else:
            text = self.text.link(check.text, partial(self._go_to, check), colours.muted if check.ok else colours.text)
            if check.remedy:
                text += " " + self.text.link(check.remedy.label, partial(self._remedy, self.design, check.remedy))
        return f"<tr><td>{sign(severity)}</td><td>{coloured(check.rule, colours.muted)}</td><td>{text}</td></tr>"

    def _go_to(self, check: Check) -> None:
        if check.loadout in self.design.loadouts:
            self.document.choose_loadout(check.loadout)
        if check.part or check.sector:
            self.document.select([check.part] if check.part else [], check.sector)
        elif check.loadout:
            self.loadout_wanted.emit()

    def _remedy(self, found_for: Design, remedy: Remedy) -> None:
        if found_for is self.design:
            self.document.edit(remedy.label, remedy.apply)
