"""Figures large enough to read across a table, and the two alarms."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen

from mechlab.analysis.flow import TRACE
from mechlab.analysis.margins import sector_thresholds, thresholds_reached
from mechlab.engine.core import BANDS, OVERHEAT, band
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number, stress_text
from mechlab.model.parts import AMMO
from mechlab.ui import theme
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.text import CENTRE, draw

_MOST_CORES = 3
_LAMP_TEXTS = {  # by whether the alarm rings now, and after the open turn
    (True, True): "ALARM",
    (True, False): "ALARM, clears this turn",
    (False, True): "comes this turn",
    (False, False): "clear",
}


class Readout(NamedTuple):
    name: str
    figure: str
    note: str
    colour: str


class Alarm(NamedTuple):
    name: str
    ringing: bool  # after the last committed turn
    coming: bool  # if the open turn is committed as it is


def _cores(timeline: Timeline, turn: int, rows: list[int]) -> list[Readout]:
    kelvin = timeline.kelvin[turn - 1] if turn else timeline.start_kelvin
    ready = timeline.scram_available[turn - 1] if turn else timeline.start_scram_available
    bands, labels, found = band(timeline.rig, kelvin), timeline.design.labels(), []
    for row in rows:
        state = "EXPLODED" if turn and timeline.exploded[turn - 1, row] else BANDS[bands[row]]
        name = labels[timeline.core_ids[row]] if len(timeline.core_ids) > 1 else "Core"
        note = f"{state}, SCRAM {'unused' if ready[row] else 'spent'}"
        found.append(Readout(name, f"{kelvin[row]:,.0f} K", note, theme.current().of_band(bands[row])))
    return found


def readouts(timeline: Timeline, turn: int, cores: list[int]) -> list[Readout]:
    """At the end of a turn; turn 0 is the start."""
    colours, at, start = theme.current(), max(turn - 1, 0), timeline.scenario.start
    limits = sector_thresholds(timeline.design)
    stress = {name: start.damage.get(name, 0) + start.contamination.get(name, 0) for name in limits}
    if turn:
        stress = {name: timeline.stress[at, timeline.rig.sector_row[name]] for name in limits}
    worst = max(limits, key=lambda name: (stress[name] > 0, stress[name] - limits[name][0]), default=None)
    pool, heat = (timeline.pool[at], timeline.heat[at].sum()) if turn else (start.pool, sum(start.heat.values()))
    unstable, residual = bool(turn and timeline.unstable[at]), timeline.residual[at].sum() if turn else 0
    flux = "UNSTABLE" if unstable else f"of {number(timeline.total_flux[at])} flux"
    held = f"{number(residual)} of it residual" if residual > TRACE else "none residual"
    found = [
        *_cores(timeline, turn, cores),
        Readout(
            "Pool", number(pool), flux, colours.harm if unstable else colours.ember if pool > TRACE else colours.text
        ),
        Readout("Heat in parts", number(heat), held, colours.ember if residual > TRACE else colours.text),
    ]
    if worst:
        passed = thresholds_reached(stress[worst], limits[worst])
        note = f"{worst}, next at {limits[worst][passed]}" if passed < len(limits[worst]) else worst
        note = note if stress[worst] else "in any sector"
        found.append(Readout("Stress", stress_text(stress[worst]), note, colours.of_condition(passed)))
    if any(one.ammo_kg for one in timeline.rig.types):
        aboard = {**timeline.design.cargo, **start.cargo}.get(AMMO, 0)
        left = timeline.cargo[AMMO][at] if turn and AMMO in timeline.cargo else aboard
        found.append(Readout("Ammunition", number(left), "kg", colours.text if left else colours.warning))
    screen = "km/h, steam screen" if turn and timeline.steam_screen[at] else "km/h"
    return [*found, Readout("Speed", number(timeline.speed[at], 0), screen, colours.text)]


def _ringing(timeline: Timeline, turn: int) -> tuple[bool, bool]:
    kelvin = timeline.kelvin[turn - 1] if turn else timeline.start_kelvin
    return bool((band(timeline.rig, kelvin) >= OVERHEAT).any()), bool(turn and timeline.shut_down[turn - 1].any())


class Readouts(Panel):
    """Where the fight stands, and beneath that, where the open turn would leave it."""

    watches = Change.TIMELINE

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.now: list[Readout] = []
        self.after: list[Readout] = []
        self.alarms: list[Alarm] = []
        self.setFixedHeight(int(7.4 * self.fontMetrics().height()))

    def refresh(self, change: Change) -> None:
        timeline = self.document.timeline
        played, following = (min(timeline.scenario.committed + more, len(timeline)) for more in (0, 1))
        cores = sorted((-timeline.kelvin[following - 1]).argsort(kind="stable")[:_MOST_CORES].tolist())
        self.now = readouts(timeline, played, cores)
        self.after = readouts(timeline, following, cores) if following > played else []
        alarms = zip(
            ("REACTOR OVERHEAT", "REACTOR SHUTDOWN"),
            _ringing(timeline, played),
            _ringing(timeline, following),
            strict=True,
        )
        self.alarms = [Alarm(*alarm) for alarm in alarms] if timeline.core_ids else []
        said = [f"{one.name} {one.figure} {one.note}" for one in self.now]
        self.setAccessibleName("; ".join([*(alarm.name for alarm in self.alarms if alarm.ringing), *said]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.current(), self.fontMetrics().height()
        lamps = 14 * line if self.alarms else 0
        width = (self.width() - lamps) / max(len(self.now), 1)
        widest = max((QFontMetrics(theme.font(bold=True)).horizontalAdvance(one.figure) for one in self.now), default=1)
        large = theme.font(max(min(2.8, (width - 24) / widest), 1), bold=True)
        with QPainter(self) as painter:
            for index, one in enumerate(self.now):
                box = QRectF(index * width, 0, width - 4, self.height())
                painter.fillRect(box, QColor(colours.panel))
                after = self.after[index] if self.after else one
                lines = [
                    (one.name.upper(), colours.muted, theme.font(0.85, bold=True), 1.3),
                    (one.figure, one.colour, large, 2.8),
                    (one.note, colours.text, theme.font(0.95), 1.2),
                    ("" if after == one else f"→ {after.figure}", after.colour, theme.font(1.25, bold=True), 1.8),
                ]
                top = 2.0
                for text, colour, font, height in lines:
                    painter.setFont(font)
                    draw(painter, QRectF(box.left() + 10, top, box.width() - 14, height * line), text, colour)
                    top += height * line
            for index, alarm in enumerate(self.alarms):
                half = (self.height() - 4) / 2
                _lamp(painter, QRectF(self.width() - lamps, index * (half + 4), lamps, half), alarm)


def _lamp(painter: QPainter, box: QRectF, alarm: Alarm) -> None:
    colours = theme.current()
    colour = colours.warning if "OVERHEAT" in alarm.name else colours.harm
    painter.fillRect(box, QColor(colour if alarm.ringing else colours.panel))
    if alarm.coming and not alarm.ringing:
        painter.setPen(QPen(QColor(colour), 2, Qt.PenStyle.DashLine))
        painter.drawRect(box.adjusted(1, 1, -1, -1))
    ink = colours.panel if alarm.ringing else colour if alarm.coming else colours.muted
    state = _LAMP_TEXTS[alarm.ringing, alarm.coming]
    painter.setFont(theme.font(1.2, bold=alarm.ringing or alarm.coming))
    draw(painter, box.adjusted(0, 2, 0, -box.height() * 0.4), alarm.name, ink, CENTRE)
    painter.setFont(theme.font(0.9))
    draw(painter, box.adjusted(0, box.height() * 0.5, 0, -4), state, ink, CENTRE)
