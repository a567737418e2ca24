"""The Lab's planner."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mechlab.analysis.comparison import Score, best, scorecard
from mechlab.analysis.planner import Brief, Plan, binds, find_plan, plan_sentence, turn_orders
from mechlab.engine.timeline import Progress
from mechlab.model.design import Design, Scenario
from mechlab.ui import theme
from mechlab.ui.lab.planner_charts import FOUND, OWN, goal_chart, heat_charts
from mechlab.ui.lab.planner_options import PlannerOptions
from mechlab.ui.lab.tool import LabTool
from mechlab.ui.plots.view import ChartView
from mechlab.ui.session import Session
from mechlab.ui.widgets.layouts import row
from mechlab.ui.widgets.rows import Row, RowsView
from mechlab.ui.widgets.text import heading, label


class Planned(NamedTuple):
    plan: Plan
    sentence: str
    binds: list[str]
    figures: dict[str, tuple[Score, Score]]  # the player's own plan's, and this one's


def _planned(design: Design, scenario: Scenario, brief: Brief, progress: Progress) -> Planned:
    plan = find_plan(design, scenario, brief, progress)
    own, _ = scorecard(plan.own), plan.timeline.results
    figures = {name: (own[name], score) for name, score in scorecard(plan.timeline).items() if score.merit is not None}
    return Planned(plan, plan_sentence(plan), binds(plan), figures)


class PlannerTool(LabTool):
    purpose = (
        "What is the most that this mech can do in this fight?\n\n"
        "The planner keeps the enemy's actions, and chooses your shots and routing for the most damage while the mech "
        "stays unharmed. The result is ordinary orders, in a new branch."
    )
    run_text = "Find the best plan"
    apply_text = "Open the plan as a branch"
    result: Planned | None

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._turn = 1
        self.brief_options = PlannerOptions()
        self.options.addWidget(self.brief_options)

        self.binds = label(role="warning", wrap=True)
        self.goal_view, self.stress_view, self.pool_view, self.core_view = self._views = [ChartView() for _ in range(4)]
        for view in self._views:
            view.pointed.connect(self._pointed)
            view.stepped.connect(self._stepped)
        self.picture.addWidget(self.binds)
        self.picture.addLayout(row((self.goal_view, 1), (self.core_view, 1)), 1)
        self.picture.addLayout(row((self.stress_view, 1), (self.pool_view, 1)), 1)

        self.comparison = RowsView(("", OWN, FOUND))
        self.orders = RowsView(("Turn", "Orders"), text_columns=(1,), stretch=1)
        self.orders.chosen.connect(self._row_chosen)
        self.turn_text = label(wrap=True)
        self.details.addWidget(self.comparison)
        self.details.addWidget(heading("The plan"))
        self.details.addWidget(self.orders, 1)
        self.details.addWidget(self.turn_text)

    def show_options(self) -> None:
        self.brief_options.show_design(self.design)

    def work(self) -> Callable[[Progress], Planned]:
        return partial(_planned, self.design, self.document.scenario, self.brief_options.brief())

    def show_result(self) -> None:
        assert self.result
        plan, colours = self.result.plan, theme.current()
        self.say(self.result.sentence, "" if plan.met else "warning")
        self.binds.setText("\n".join(self.result.binds))
        self.binds.setVisible(bool(self.result.binds))
        for view, chart in zip(self._views, (goal_chart(plan, colours), *heat_charts(plan, colours)), strict=True):
            view.show_chart(chart)
        self.core_view.setVisible(bool(plan.timeline.core_ids))
        rows = [
            Row((name, *(one.text for one in scores)), colour=colours.good if best(scores)[1] else None)
            for name, scores in self.result.figures.items()
        ]
        self.comparison.show_rows(rows)
        self.comparison.setFixedHeight(
            self.comparison.horizontalHeader().sizeHint().height() + self.comparison.verticalHeader().length() + 2
        )
        self.orders.show_lazily(len(plan.timeline), partial(_turn_row, plan))
        self._show_turn(plan.scenario.open_turn)

    def can_apply(self) -> bool:
        return bool(self.result and self.result.plan.improved)

    def apply(self) -> None:
        assert self.result
        branch, document = self.result.plan.branch(), self.document
        if document.add_scenario("Open the plan", branch):
            if branch.parent:
                self.session.lay_over((document, branch.parent))
            self.session.workspace_wanted.emit("Timeline")

    def _pointed(self, x: float, _: float) -> None:
        self._show_turn(round(x))

    def _stepped(self, by: int) -> None:
        self._show_turn(self._turn + by)

    def _row_chosen(self, number: int) -> None:
        self._show_turn(number + 1)

    def _show_turn(self, turn: int) -> None:
        if self.result:
            timeline = self.result.plan.timeline
            self._turn = turn = min(max(turn, 1), len(timeline))
            self.orders.show_current(turn - 1)
            self.turn_text.setText(f"Turn {turn:,}: {_turn_row(self.result.plan, turn - 1).cells[1]}.")
            for view in self._views:
                view.show_cursor(turn)


def _turn_row(plan: Plan, number: int) -> Row:
    return Row((f"{number + 1:,}", turn_orders(plan.timeline, number + 1)))
