"""The Lab's cooling optimiser."""

from collections.abc import Callable
from functools import partial
from math import hypot, isfinite

from mechlab.analysis.figures import figures
from mechlab.analysis.optimiser import Offer, Result, amount_text, changes, optimise
from mechlab.engine.timeline import Progress
from mechlab.engine.wording import number
from mechlab.model.errors import DesignError
from mechlab.ui import theme
from mechlab.ui.lab.optimiser_chart import height, offer_text, trade_off_chart
from mechlab.ui.lab.optimiser_options import OptimiserOptions
from mechlab.ui.lab.tool import LabTool
from mechlab.ui.plots.timeline_charts import core_chart, stress_chart
from mechlab.ui.plots.view import ChartView
from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import Choice
from mechlab.ui.widgets.layouts import button, form, holding, row
from mechlab.ui.widgets.rows import Row, RowsView
from mechlab.ui.widgets.text import label, menu_text, tip


class OptimiserTool(LabTool):
    purpose = (
        "Keep the weapons and reactors, and find the lightest cooling that gets through the scenarios.\n\n"
        "MechLab picks coolant, sinks, vents and core cooling, with their amounts and sectors, "
        "and shows how many turns each ton buys."
    )
    run_text = "Find the lightest cooling"
    apply_text = "Fit this cooling"
    reapplies = True
    result: Result | None

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chosen: Offer | None = None
        self._chosen_from: Result | None = None
        self._remedy: Callable[[], object] | None = None
        self.goal_options = OptimiserOptions()
        self.options.addWidget(self.goal_options)

        self.binds = label(role="warning", wrap=True)
        self.remedy_button = button("", self._remedy_and_run)
        self.trade_off, self.stress, self.core = ChartView(), ChartView(), ChartView()
        self.trade_off.pointed.connect(self._pointed)
        self.trade_off.stepped.connect(self._stepped)
        self._played = label(role="muted", wrap=True)
        self._proof = holding(row((self.stress, 1), (self.core, 1)))
        self.picture.addWidget(self.binds)
        self.picture.addLayout(row(self.remedy_button, None))
        self.picture.addWidget(self.trade_off, 3)
        self.picture.addWidget(self._played)
        self.picture.addWidget(self._proof, 2)

        self.offer = Choice()
        self.offer.edited.connect(self._pick)
        self.parts = RowsView(("Cooling", "Own", "Offer"), wrap=True)
        self.totals, self.notes = label(wrap=True), label(role="warning", wrap=True)
        self.details.addLayout(form(("Offer", self.offer)))
        self.details.addWidget(self.parts, 1)
        self.details.addWidget(self.totals)
        self.details.addWidget(self.notes)
        self.lasting_button = button("Try without fluids or overheat", self._run_for_lasting_cooling)
        self.details.addWidget(self.lasting_button)

    def show_options(self) -> None:
        self.goal_options.show_design(self.design)
        self.remedy_button.setEnabled(self.is_current)

    def subject(self) -> object:
        return self.design

    def work(self) -> Callable[[Progress], Result]:
        goal = self.goal_options.goal(self.session.personal.types.values())
        if not goal.scenarios:
            raise DesignError("Tick at least one scenario to get through.")
        return partial(optimise, self.design, goal)

    def show_result(self) -> None:
        result = self.result
        assert result
        if result is not self._chosen_from:
            self._chosen_from, self.chosen = result, result.offers[-1] if result.offers else None
        self.binds.setText("\n".join(bind.text for bind in result.binds))
        self.binds.setVisible(bool(result.binds))
        self._offer_remedy(result)
        self._show_chosen(result)

    def can_apply(self) -> bool:
        return self.chosen is not None and self.chosen.design != self.design

    def apply(self) -> None:
        offer = self.chosen
        if offer and self.document.edit(f"Fit {number(offer.tons, 2)} t of cooling", lambda _: offer.design):
            self.session.tell(f"Fitted {number(offer.tons, 2)} t of cooling.", ("Undo", self.document.history.undo))

    def _offer_remedy(self, result: Result) -> None:
        self._remedy = None
        for bind in reversed(result.binds):
            if bind.remedy:
                text, self._remedy = bind.remedy.label, partial(self.document.edit, *bind.remedy)
            elif bind.scenario and len(result.scenarios) > 1:
                text = f"Leave out {bind.scenario}"
                self._remedy = partial(self.goal_options.scenarios.untick, bind.scenario)
        if self._remedy:
            self.remedy_button.setText(menu_text(f"{text}, and run again"))
        self.remedy_button.setVisible(self._remedy is not None)
        self.remedy_button.setEnabled(self.is_current)

    def _remedy_and_run(self) -> None:
        if self._remedy:
            self._remedy()
            self.run()

    def _run_for_lasting_cooling(self) -> None:
        self.goal_options.consumables.show_value(False)
        self.goal_options.overheat.show_value(True)
        self.run()

    def _pick(self, index: int) -> None:
        if self.result and self.result.offers[index] is not self.chosen:
            self.chosen = self.result.offers[index]
            self._show()

    def _pointed(self, tons: float, turns: float) -> None:
        if (result := self.result) and result.offers:
            frame = self.trade_off.frame()
            distances = [
                hypot(frame.x(offer.tons) - frame.x(tons), frame.y(height(result, offer)) - frame.y(turns))
                for offer in result.offers
            ]
            self._pick(distances.index(min(distances)))

    def _stepped(self, by: int) -> None:
        if self.result and self.chosen:
            self._pick(min(max(self.result.offers.index(self.chosen) + by, 0), len(self.result.offers) - 1))

    def _show_chosen(self, result: Result) -> None:
        offer, colours = self.chosen, theme.current()
        self.say(result.describe(offer) if offer and offer is not result.offers[-1] else result.sentence)
        self.trade_off.show_chart(trade_off_chart(result, offer, colours))
        options = [(offer_text(result, one), index) for index, one in enumerate(result.offers)][::-1]
        self.offer.show_options(options, result.offers.index(offer) if offer else None)
        self.offer.setEnabled(offer is not None)
        for widget in (self._played, self._proof, self.totals):
            widget.setVisible(offer is not None)
        self.notes.setText("\n".join(offer.notes) if offer else "")
        self.notes.setVisible(bool(offer and offer.notes))
        self.lasting_button.setVisible(bool(offer and offer.on_borrowed_time))
        self.parts.show_rows(self._comparison(result, offer) if offer else [])
        if offer:
            timeline = offer.timeline
            self._played.setText(f"With the picked offer: {offer.failure or f'unharmed in {timeline.scenario.name}'}.")
            self.stress.show_chart(stress_chart(timeline, colours))
            self.core.show_chart(core_chart(timeline, colours))
            self.core.setVisible(bool(timeline.core_ids))
            found = figures(offer.design, timeline.scenario.loadout)
            allowed = f" of {number(found.tons_allowed)}" if isfinite(found.tons_allowed) else ""
            self.totals.setText(
                f"The mech would weigh {number(found.tons.total, 2)}{allowed} t, draw {number(found.draw.total)} of "
                f"{number(found.supply.total)} energy, and have {number(found.total_flux.total)} Total Flux."
            )

    @staticmethod
    def _comparison(result: Result, offer: Offer) -> list[Row]:
        colours = theme.current()
        return [
            Row(
                (f"{one.name}, {one.where}", amount_text(one.before, one.unit), amount_text(one.after, one.unit)),
                colour=colours.muted if not one.after else colours.sky if one.after != one.before else None,
                hint=tip(f"{one.name}, {one.where}", "Taken out" if not one.after else "" if one.before else "New"),
            )
            for one in changes(result.design, offer.design)
        ]
