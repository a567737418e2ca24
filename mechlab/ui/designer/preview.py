"""What fitting a catalog part would change."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShowEvent

from mechlab.analysis.preview import Glance, glance
from mechlab.engine.wording import number
from mechlab.model.design import Design
from mechlab.model.errors import DesignError
from mechlab.model.parts import PartType
from mechlab.ui import theme
from mechlab.ui.designer.commands import DesignCommands
from mechlab.ui.document import Change, turns_at_once
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.text import RIGHT, draw

_LINES = 6


class Preview(Panel):
    watches = Change.DESIGN | Change.SELECTION
    patient = True

    def __init__(self, session: Session, commands: DesignCommands) -> None:
        super().__init__(session)
        self.title = ""
        self.rows: list[tuple[str, str, str | None]] = []  # a name, the change, and its severity if it has one
        self._commands = commands
        self._part_type: PartType | None = None
        self._now: Glance | None = None
        self.setFixedHeight(_LINES * (self.fontMetrics().height() + 1) + 12)

    def show_type(self, part_type: PartType | None) -> None:
        if part_type is not self._part_type:
            self._part_type = part_type
            if self._now:
                self._work_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._notice(Change(0))  # It plays the scenario, which can wait until the window has been painted.

    def refresh(self, change: Change) -> None:
        if Change.DESIGN in change or self._now is None:
            self._now = Glance.of(self.document.figures, self.document.timeline, turns_at_once(self.design))
        self._work_out()

    def _glance(self, design: Design) -> Glance:
        scenario = self.document.scenario.name if self.design.scenarios else None
        return glance(design, scenario, self.document.loadout, turns_at_once(self.design))

    def _work_out(self) -> None:
        self.title, self.rows = "No part matches", []
        if self._part_type and self._now:
            try:
                design = self._commands.with_part(self.design, self._part_type)
            except DesignError as error:
                self.title = str(error)
            else:
                self.title = f"+ {self._part_type.name} in {design.parts[-1].sector}"
                self.rows = self._compared(self._now, self._glance(design))
        self.setAccessibleName("; ".join([self.title, *(f"{name} {change}" for name, change, _ in self.rows)]))
        self.update()

    def _compared(self, now: Glance, then: Glance) -> list[tuple[str, str, str | None]]:
        def change(before: str, after: str) -> str:
            return before if before == after else f"{before} → {after}"

        def figure(name: str, field: str, severity: str | None = None) -> tuple[str, str, str | None]:
            before, after = (number(getattr(side, field), 2) for side in (now, then))
            return name, change(before, after), None if before == after else severity or "note"

        seen = turns_at_once(self.design)
        never = "none" if self.document.scenario.turns <= seen else f"none by {seen}"
        before, after = (side.first_harm or float("inf") for side in (now, then))
        harm = change(*(f"turn {side.first_harm}" if side.first_harm else never for side in (now, then)))
        return [
            figure("Tons", "tons", "harm" if then.tons > self.document.figures.tons_allowed else None),
            figure("Spare energy", "spare_energy", "harm" if then.spare_energy < -1e-9 else None),
            figure("Total Flux", "total_flux"),
            figure("Peak heat", "peak_heat", "warning" if then.peak_heat > then.total_flux else None),
            ("First harm", harm, None if after == before else "good" if after > before else "harm"),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        box = QRectF(8, 6, self.width() - 16, self.fontMetrics().height() + 1)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.panel))
            painter.setFont(theme.font(bold=True))
            draw(painter, box, self.title, colours.text, Qt.AlignmentFlag.AlignLeft)
            painter.setFont(theme.font())
            for name, change, severity in self.rows:
                box.translate(0, box.height())
                draw(painter, box, name, colours.muted)
                draw(
                    painter,
                    box,
                    change,
                    colours.text if severity == "note" else colours.of_severity(severity or ""),
                    RIGHT,
                )
