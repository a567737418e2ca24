"""The Lab's Sweep tool."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QStackedWidget

from mechlab.analysis.checks import build_checks
from mechlab.analysis.risk import random_orders
from mechlab.analysis.sweep import DEFAULT_RESULT, RESULTS, Axis, Cell, Sweep, knobs, sweep, sweep_sentence
from mechlab.analysis.workload import share_of
from mechlab.engine.timeline import Progress
from mechlab.model.design import Design, Scenario
from mechlab.ui import theme
from mechlab.ui.document import Document
from mechlab.ui.lab.heat_map import HeatMap
from mechlab.ui.lab.seed_field import SeedField
from mechlab.ui.lab.sweep_axis import AxisFields
from mechlab.ui.lab.sweep_curve import curve_chart
from mechlab.ui.lab.tool import LabTool
from mechlab.ui.plots.view import ChartView
from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import Choice
from mechlab.ui.widgets.layouts import column, form, holding
from mechlab.ui.widgets.rows import Row, RowsView
from mechlab.ui.widgets.text import heading, label

_FIRST_TRIED = ("vent", "coolant", "sink")
_HINT = "Click a cell to apply it. However many you try, one Undo takes you back."


class Swept(NamedTuple):
    found: Sweep
    sentences: dict[str, str]  # by result, since wording one may mean playing a cell
    best: dict[str, Cell]


def _swept(design: Design, scenario: Scenario, axes: list[Axis], seed: int | None, progress: Progress) -> Swept:
    found = sweep(design, scenario, axes, progress, seed)
    sentences = {key: sweep_sentence(found, key, share_of(progress, 1, 1)) for key in RESULTS}
    return Swept(found, sentences, {key: found.best(key) for key in RESULTS})


class SweepTool(LabTool):
    purpose = (
        "How much is enough? Sweep plays the scenario for every value of one or two figures, such as a part's amount, "
        "the size of a hit or a house rule, and draws the result as a curve or a map."
    )
    run_text = "Sweep"
    apply_text = "Apply this cell"
    reapplies = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cell: Cell = ()
        self._options_for: Document | None = None
        self._shown: Sweep | None = None
        self._gesture = object()  # All cells tried from one sweep share an undo step.
        self.across, self.up = AxisFields("Across"), AxisFields("Up", "Nothing: draw a curve")
        self.measure = Choice([(result.label, key) for key, result in RESULTS.items()], DEFAULT_RESULT)
        self.measure.edited.connect(self._measure_chosen)
        result = column(heading("Result"), self.measure, spacing=4)
        self.seed = SeedField("Random orders fall the same way in every cell. Applying a cell keeps this seed.")
        self._dice = holding(form(("Seed", self.seed)))
        self.options.addLayout(column(self.across, self.up, result, self._dice, None, spacing=14))

        self.curve, self.map, self._views = ChartView(), HeatMap(), QStackedWidget()
        self._views.addWidget(self.curve)
        self._views.addWidget(self.map)
        self.picture.addLayout(column((self._views, 1), label(_HINT, "muted", wrap=True)))
        self.curve.clicked.connect(self._curve_clicked)
        self.curve.stepped.connect(self._curve_stepped)
        self.map.moved.connect(self._choose)
        self.map.clicked.connect(self._try)

        self.settings, self.faults = label(wrap=True), label(role="warning", wrap=True)
        self.settings.setFont(theme.font(bold=True))
        self.table = RowsView(("Result", "Before", "Cell"))
        self.details.addLayout(column(self.settings, (self.table, 1), self.faults))

    def show_options(self) -> None:
        offered, types = knobs(self.design, self.document.scenario), self.design.types()
        by_kind = {types[knob.name].kind: knob for knob in reversed(offered) if knob.sort == "part"}
        first, second, *_ = [*(by_kind[kind] for kind in _FIRST_TRIED if kind in by_kind), None, None]
        afresh, self._options_for = self.document is not self._options_for, self.document
        self.across.show_knobs(offered, first, afresh=afresh)
        self.up.show_knobs(offered, second, afresh=afresh)
        self.seed.follow(self.document.scenario)
        self._dice.setVisible(bool(random_orders(self.design, self.document.scenario)))

    def work(self) -> Callable[[Progress], Swept]:
        design, scenario = self.design, self.document.scenario
        axes = [axis for fields in (self.across, self.up) if (axis := fields.axis())]
        return partial(_swept, design, scenario, axes, None if self._dice.isHidden() else int(self.seed.value()))

    def show_result(self) -> None:
        found, key = self.result.found, self.measure.value()
        if found is not self._shown:
            self._shown, self._gesture, self.cell = found, object(), self.result.best[key]
        self.say(self.result.sentences[key])
        self._views.setCurrentIndex(len(found.axes) - 1)
        self._choose(self.cell)

    def apply(self) -> None:
        found = self.result.found
        self.document.edit("Apply sweep", lambda _: found.applied(self.cell), gesture=self._gesture)
        self.session.tell(f"Applied {found.text(self.cell)}.", ("Undo", self.document.history.undo))

    def _measure_chosen(self) -> None:
        if self.result:
            self.cell = self.result.best[self.measure.value()]
            self._show()

    def _curve_clicked(self, x: float, _: float) -> None:
        self._try((self.result.found.axes[0].nearest(x),))

    def _curve_stepped(self, by: int) -> None:
        self._choose((min(max(self.cell[0] + by, 0), len(self.result.found.axes[0].values) - 1),))

    def _try(self, cell: Cell) -> None:
        self._choose(cell)
        self.apply_now()

    def _choose(self, cell: Cell) -> None:
        self.cell, found, colours = cell, self.result.found, theme.current()
        if len(cell) == 1:
            self.curve.show_chart(curve_chart(found, self.measure.value(), cell, colours))
        else:
            self.map.show_sweep(found, self.measure.value(), cell)
        self.settings.setText("\n".join(f"{knob.label}: {knob.text(value)}" for knob, value in found.settings(cell)))
        rows = []
        for key, result in RESULTS.items():
            before, after = found.now[key], found.results[key][cell]
            change = colours.good if (after > before) == result.more_is_better else colours.warning
            cells = (result.label, result.text(before), result.text(after))
            rows.append(Row(cells, colour=None if after == before else change))
        self.table.show_rows(rows)
        failed = [check for check in build_checks(found.applied(cell)) if check.illegal]
        self.faults.setText("\n".join(f"Not legal: {check.text}." for check in failed[:3]))
        self.faults.setVisible(bool(failed))
