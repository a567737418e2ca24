"""The planner: shots, routing and switches, found by playing the real engine in batches."""

from mechlab.analysis.planner.brief import FREEDOMS, GOALS, GROUPS, MOST_EFFORT, Brief
from mechlab.analysis.planner.levers import freedoms
from mechlab.analysis.planner.report import binds, plan_json, plan_sentence, turn_orders
from mechlab.analysis.planner.result import Plan
from mechlab.analysis.planner.search import find_plan

__all__ = [
    "FREEDOMS",
    "GOALS",
    "GROUPS",
    "MOST_EFFORT",
    "Brief",
    "Plan",
    "binds",
    "find_plan",
    "freedoms",
    "plan_json",
    "plan_sentence",
    "turn_orders",
]
