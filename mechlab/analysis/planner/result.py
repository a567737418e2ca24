"""A plan, beside the player's own."""

from dataclasses import dataclass

from mechlab.analysis.planner.brief import Brief
from mechlab.analysis.planner.score import Score
from mechlab.engine.timeline import Timeline
from mechlab.model import edits
from mechlab.model.design import Scenario


@dataclass(frozen=True)
class Plan:
    brief: Brief
    own: Timeline
    timeline: Timeline  # the plan's orders, played like any others
    score: Score
    improved: bool  # If not, the plan is the player's own with its routing written down.

    @property
    def scenario(self) -> Scenario:
        """The player's scenario, under its own name, with the plan's orders."""
        return self.timeline.scenario

    @property
    def met(self) -> bool:
        """Whether the mech comes to no harm that the brief does not accept."""
        return self.score.endures == self.scenario.turns

    def branch(self) -> Scenario:
        """The plan under an unused name, as a fork of the player's scenario."""
        scenario = self.scenario
        return edits.branch(self.own.design, scenario, f"{scenario.name}, planned", scenario.open_turn)
