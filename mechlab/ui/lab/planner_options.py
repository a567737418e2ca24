"""The planner's options, which add up to a `Brief`."""

from PySide6.QtWidgets import QWidget

from mechlab.analysis.planner import FREEDOMS, GOALS, MOST_EFFORT, Brief, freedoms
from mechlab.model.design import Design
from mechlab.ui.widgets.fields import Choice, NumberField, Tick
from mechlab.ui.widgets.layouts import column, form
from mechlab.ui.widgets.text import heading, label, tip

_GOAL_HINTS = {
    "damage": "Chooses every shot and all routing.",
    "power-orders": "Gives a Power Order on every turn that it can, and then fires what it can.",
    "survival": "Holds as few of your shots as it must, and adds none.",
    "signature": "Sheds as little heat as it can. Keep your shots, or it will mostly hold fire.",
}
_EFFORTS = (("Quick", 1), ("Thorough", 5), ("Very thorough", MOST_EFFORT))


class PlannerOptions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.goal = Choice([(goal.label, name) for name, goal in GOALS.items()])
        self._hint = label(_GOAL_HINTS[Brief.goal], "muted", wrap=True)
        self.goal.currentIndexChanged.connect(self._explain_goal)
        self.accept_damaged = Tick("Accept damaged parts")
        self.accept_damaged.setToolTip(tip("Parts may be damaged, but not disabled."))
        self.keep_shots = Tick("Keep my shots")
        self.keep_shots.setToolTip(tip("Your fire orders stay as they are, and the planner chooses the rest."))
        self.allow = {name: Tick(text) for name, text in FREEDOMS.items()}
        self._nothing = label("This mech has nothing else to work.", "muted", wrap=True)
        self.effort = Choice(_EFFORTS)
        self.seed = NumberField(Brief.seed, whole=True)
        self.seed.setToolTip(tip("The same seed gives the same plan."))
        goal = column(form(("Goal", self.goal)), self._hint, self.accept_damaged, self.keep_shots)
        allow = column(heading("It may also"), *self.allow.values(), self._nothing)
        search = column(heading("Search"), form(("Effort", self.effort), ("Seed", self.seed)))
        self.setLayout(column(goal, allow, search, None, spacing=16))

    def _explain_goal(self) -> None:
        self._hint.setText(_GOAL_HINTS[self.goal.value()])

    def show_design(self, design: Design) -> None:
        useful = freedoms(design)
        for name, tick in self.allow.items():
            tick.setVisible(name in useful)
        self._nothing.setVisible(not useful)

    def brief(self) -> Brief:
        return Brief(
            goal=self.goal.value(),
            allow=[name for name, tick in self.allow.items() if tick.value()],
            accept_damaged=self.accept_damaged.value(),
            keep_shots=self.keep_shots.value(),
            seed=int(self.seed.value()),
            effort=self.effort.value(),
        )
