"""The build checks, live. A click goes to the culprit, and a link applies the remedy."""

from functools import partial

from PySide6.QtCore import Signal

from mechlab.analysis.checks import Check, Remedy, build_checks
from mechlab.analysis.fix_all import fix_all
from mechlab.engine.wording import number
from mechlab.model.design import Design
from mechlab.ui import theme
from mechlab.ui.designer.forecast import Forecast
from mechlab.ui.document import Change
from mechlab.ui.jobs import Job
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.layouts import button, column, row
from mechlab.ui.widgets.linked_text import LinkedText, coloured, sign
from mechlab.ui.widgets.text import heading, label, set_role

_MOST_SHOWN = 30
_MOST_TOLD = 8
_URGENCY = ("harm", "warning", "note", "good")
_BROWSE = {"energy": "Choose a reactor", "movement": "Choose legs, wheels or tracks"}


def _differences(before: Design, after: Design) -> str:
    old = {part.id: part.amount for part in before.parts}
    grown = [(part.type, part.amount - old.get(part.id, 0)) for part in after.parts if part.amount != old.get(part.id)]
    told = [f"{'+' if more > 0 else ''}{number(more, 3)} {name}" for name, more in grown]
    told += [f"+{member.id}" for member in after.crew[len(before.crew) :]]
    told[_MOST_TOLD:] = [f"{len(told) - _MOST_TOLD} more"] if len(told) > _MOST_TOLD else []
    return f"{', '.join(told)}. The mech now weighs {number(after.tons(), 2)} t." if told else "done."


class ChecksPanel(Panel):
    patient = True
    culprit_wanted = Signal(Check)
    kind_wanted = Signal(str)

    def __init__(self, session: Session, forecast: Forecast) -> None:
        super().__init__(session)
        self._forecast = forecast
        self.checks: list[Check] = []
        self.job = Job(self)
        self.summary, self.text, title = label(), LinkedText(), heading("Chec&ks")
        self.text.setAccessibleName("Checks")
        title.setBuddy(self.text)
        hint = "Takes every remedy that fits the mech's size, as one undo step"
        self.fix_button = button("Fi&x all", self._fix_all, hint, primary=True)
        top = row(title, (self.summary, 1), self.fix_button, margin=2, spacing=8)
        self.setLayout(column(top, (self.text, 1), margin=2, spacing=2))
        forecast.ready.connect(lambda: self.refresh(Change.DESIGN))
        self.job.running_changed.connect(self._show_button)
        self.job.failed.connect(session.warn)
        session.changed.connect(self._abandon_fixing)

    def refresh(self, change: Change) -> None:
        fresh, last = self._forecast.current(), self._forecast.last
        built = build_checks(self.design)
        self.checks = built + (fresh.checks if fresh else [])
        listed = sorted(built + (last.checks if last else []), key=lambda check: _URGENCY.index(check.severity))
        more = f"<p>and {len(listed) - _MOST_SHOWN} more</p>" if len(listed) > _MOST_SHOWN else ""
        lines = "".join(self._line(check, stale=check not in self.checks) for check in listed[:_MOST_SHOWN])
        self.text.show_html(f"<table cellspacing=0 cellpadding=2>{lines}</table>{more}")
        faults = sum(check.illegal for check in built)
        warnings = sum(not check.ok for check in self.checks) - faults
        counted = "checking…" if not fresh else f"{warnings or 'no'} warning{'' if warnings == 1 else 's'}"
        self.summary.setText(f"{'Not legal' if faults else 'Legal'}, {counted}")
        set_role(self.summary, "harm" if faults else "warning" if warnings else "good" if fresh else "muted")
        self.fix_button.setEnabled(any(check.remedy for check in listed))

    def _show_button(self, running: bool) -> None:
        self.fix_button.setText("Stop fi&xing" if running else "Fi&x all")

    def _line(self, check: Check, *, stale: bool) -> str:
        colours = theme.current()
        offer = f"▸ {check.remedy.label}" if check.remedy else f"▸ {_BROWSE[check.wants]}" if check.wants else ""
        if stale:
            lines = [coloured(check.text, colours.muted), coloured(offer, colours.muted, bold=True)]
        else:
            colour = colours.muted if check.severity == "good" else colours.text
            lines = [self.text.link(check.text, partial(self.culprit_wanted.emit, check), colour)]
            if check.remedy:
                lines.append(self.text.link(offer, partial(self._remedy, self.design, check.remedy)))
            elif check.wants:
                lines.append(self.text.link(offer, partial(self.kind_wanted.emit, check.wants)))
        text = "<br>".join(lines if offer else lines[:1])
        return f"<tr><td>{sign(check.severity)}</td><td>{coloured(check.rule, colours.muted)}</td><td>{text}</td></tr>"

    def _remedy(self, found_for: Design, remedy: Remedy) -> None:
        if found_for is not self.design or not self.document.edit(remedy.label, remedy.apply):
            return
        if self.design is found_for:
            self.session.warn(f"{remedy.label}: nothing more can be done this way. The Lab can search for cooling.")
        else:
            self.session.tell(f"{remedy.label}: {_differences(found_for, self.design)}")

    def _fix_all(self) -> None:
        design = self.design
        if self.job.running:
            self.job.cancel()
        else:
            self.job.start(lambda progress: fix_all(design, progress), partial(self._fixed, design))

    def _fixed(self, before: Design, after: Design) -> None:
        if after == before:
            self.session.warn("No remedy fits in the tons that are left. Take one by itself, or try the Lab.")
        else:
            self._remedy(before, Remedy("Fix all", lambda _: after))

    def _abandon_fixing(self, change: Change) -> None:
        if Change.DESIGN in change:
            self.job.cancel()
