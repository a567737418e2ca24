"""The Lab's Risk tool."""

from collections.abc import Callable
from textwrap import shorten
from typing import NamedTuple

from mechlab.analysis.risk import (
    DEFAULT_RUNS,
    MAX_RUNS,
    MISHAPS,
    Risk,
    assess_risk,
    random_orders,
    risk_sentence,
    under_enemy_fire,
)
from mechlab.analysis.workload import share_of
from mechlab.engine.events import verdict
from mechlab.engine.timeline import Progress, Timeline
from mechlab.engine.wording import full_order_text
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError
from mechlab.ui import theme
from mechlab.ui.document import played_in_full
from mechlab.ui.lab.odds_bars import Bar, OddsBars
from mechlab.ui.lab.risk_charts import core_fan_chart, mishap_colours, odds_chart, stress_fan_chart
from mechlab.ui.lab.seed_field import SeedField
from mechlab.ui.lab.tool import LabTool
from mechlab.ui.plots.view import ChartView
from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import Choice, plain
from mechlab.ui.widgets.layouts import button, column, form, holding, row, scrolling
from mechlab.ui.widgets.text import heading, label, menu_text, set_role

_RUN_COUNTS = (1_000, DEFAULT_RUNS, 100_000, MAX_RUNS)
_WORST, _MEDIAN = "Worst run", "Median run"
_MOST_LISTED = 12
_NOT_RANDOM = "Nothing in this scenario is left to chance, so every run ends the same way."
_HOW = "In the Timeline, any order can be given a chance, a range of amounts or a random facing sector."


class Assessed(NamedTuple):
    risk: Risk
    sentence: str
    runs: dict[str, Timeline]


def _assessed(design: Design, scenario: Scenario, runs: int, seed: int, progress: Progress) -> Assessed:
    risk, finishing = assess_risk(design, scenario, runs, seed, progress), share_of(progress, 1, 1)
    chosen = {_WORST: risk.worst_run, _MEDIAN: risk.median_run}
    played = {name: played_in_full(design, risk.branch(run), finishing) for name, run in chosen.items()}
    return Assessed(risk, risk_sentence(risk, finishing), played)


def _story(run: Timeline) -> str:
    """The verdict tells of the first harm. What comes after it is what makes a run the worst."""
    later = {"Unstable": run.unstable, "SCRAM": (run.scram_available != run.scram_available[0]).any(1)}
    firsts = sorted((int(turns.argmax()) + 1, name) for name, turns in later.items() if turns.any())
    sentences = [verdict(run), *(f"{name} on turn {turn:,}" for turn, name in firsts if turn != run.first_harm)]
    if (harmed := int((run.condition[-1] > 0).sum())) > 1:
        sentences.append(f"{harmed:,} parts are harmed by the end")
    return " ".join(f"{sentence}." for sentence in sentences)


class RiskTool(LabTool):
    purpose = (
        "How likely is this fight to go wrong? Risk plays the scenario thousands of times, each with its own dice, "
        "and shows the odds of harm, instability, SCRAM and explosion, and which part fails first."
    )
    run_text = "Roll the odds"
    apply_text = "Open this run as a branch"
    reapplies = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._turn = 0
        self.runs = Choice([(f"{count:,}", count) for count in _RUN_COUNTS], DEFAULT_RUNS)
        self.seed = SeedField("The same seed gives the same runs.")
        self.chances = label(wrap=True)
        hint = "Makes a branch with random hits, and with strikes and pump trips if the mech has a core"
        self.enemy_fire_button = button("Add typical enemy fire", self._add_enemy_fire, hint, primary=True)
        self._other = ""
        self.other_button = button("", self._use_other_scenario, "This scenario has orders left to chance")
        settings = form(("Runs", self.runs), ("Seed", self.seed))
        how = label(_HOW, "muted", wrap=True)
        chances = (heading("Left to chance"), self.chances, self.enemy_fire_button, self.other_button, how)
        self.options.addLayout(column(settings, *chances, None, spacing=10))

        self.odds_view, self.core_view, self.stress_view = ChartView(), ChartView(), ChartView()
        for view in (self.odds_view, self.core_view):
            view.show_x_axis(False)
        self.core, self.sector = Choice(), Choice()
        self._core_row = holding(row(label("Core", "muted"), self.core))
        for view, share in ((self.odds_view, 5), (self.core_view, 6), (self.stress_view, 7)):
            view.pointed.connect(self._pointed)
            view.stepped.connect(self._stepped)
            self.picture.addWidget(view, share)
        self.picture.addLayout(row(None, self._core_row, label("Stress in", "muted"), (self.sector, 1)))

        self._by_turn, self.mishaps, self.failures = heading(""), OddsBars(), OddsBars()
        self._no_failure = label("No part fails in any run.", "muted", wrap=True)
        self.which, self.story = Choice(plain((_WORST, _MEDIAN))), label(wrap=True)
        bars = column(self._by_turn, self.mishaps, heading("Fails first"), self.failures, self._no_failure, None)
        self.details.addLayout(column((scrolling(bars), 1), heading("One run"), self.which, self.story))
        for choice in (self.core, self.sector, self.which):
            choice.edited.connect(self._show_run)

    def show_options(self) -> None:
        scenario = self.document.scenario
        self.seed.follow(scenario)
        orders = random_orders(self.design, scenario)
        lines = [
            ("" if side is self.design else f"{side.name}: ") + full_order_text(order, side.labels())
            for side, order in orders[:_MOST_LISTED]
        ]
        lines += [f"and {len(orders) - _MOST_LISTED:,} more"] if len(orders) > _MOST_LISTED else []
        self.chances.setText("\n\n".join(lines) or _NOT_RANDOM)
        set_role(self.chances, "" if orders else "warning")
        self.enemy_fire_button.setVisible(not orders)
        self._other = next((one.name for one in self.design.scenarios if random_orders(self.design, one)), "")
        self.other_button.setText(menu_text(f"Roll {shorten(self._other, 28, placeholder='…')}"))
        self.other_button.setVisible(bool(self._other) and not orders)

    def work(self) -> Callable[[Progress], Assessed]:
        design, scenario, runs, seed = self.design, self.document.scenario, self.runs.value(), int(self.seed.value())
        return lambda progress: _assessed(design, scenario, runs, seed, progress)

    def show_result(self) -> None:
        risk: Risk = self.result.risk
        colours, labels = theme.current(), risk.design.labels()
        self.say(self.result.sentence, "" if risk.odds["harm"][-1].share or not risk.is_random else "good")
        self.core.show_options([(labels[core], core) for core in risk.kelvin], self.core.value())
        self.sector.show_options([("the most stressed sector", None), *plain(risk.stress)], self.sector.value())
        self.core_view.setVisible(bool(risk.kelvin))
        self._core_row.setVisible(len(risk.kelvin) > 1)
        self.odds_view.show_chart(odds_chart(risk, colours))
        failures = risk.first_failures[:_MOST_LISTED]
        self.failures.show_bars([Bar(labels[part], odds, colours.ember) for part, odds in failures])
        self._no_failure.setVisible(not failures)
        self._show_run()
        self._show_turn(risk.scenario.turns)

    def can_apply(self) -> bool:
        return bool(self.result.risk.is_random)

    def apply(self) -> None:
        name = self.which.value()
        branch = self.result.runs[name].scenario
        if branch in self.design.scenarios:
            self.document.choose_scenario(branch.name)
        else:
            self.document.add_scenario(f"Open {name.lower()}", branch)
        self.session.explain_first_harm()

    def _use_other_scenario(self) -> None:
        self.document.choose_scenario(self._other)
        self.run()

    def _add_enemy_fire(self) -> None:
        try:
            branch = under_enemy_fire(self.design, self.document.scenario)
        except DesignError as error:
            self.session.warn(f"Add enemy fire: {error}")
            return
        if self.document.add_scenario("Add enemy fire", branch):
            self.run()

    def _show_run(self) -> None:
        name, colours = self.which.value(), theme.current()
        risk, run = self.result.risk, self.result.runs[name]
        if risk.kelvin:
            self.core_view.show_chart(core_fan_chart(risk, self.core.value(), name, run, colours))
        self.stress_view.show_chart(stress_fan_chart(risk, self.sector.value(), name, run, colours))
        self.story.setText(_story(run))

    def _pointed(self, x: float, _: float) -> None:
        self._show_turn(round(x))

    def _stepped(self, by: int) -> None:
        self._show_turn(self._turn + by)

    def _show_turn(self, turn: int) -> None:
        risk, shades = self.result.risk, mishap_colours(theme.current())
        self._turn = turn = min(max(turn, 1), risk.scenario.turns)
        self._by_turn.setText(f"BY TURN {turn:,}")
        self.mishaps.show_bars([Bar(name, risk.odds[key][turn - 1], shades[key]) for key, name in MISHAPS.items()])
        for view in (self.odds_view, self.core_view, self.stress_view):
            view.show_cursor(None if turn == risk.scenario.turns else turn)
