"""The cooling optimiser: keep the weapons and reactors, and find the lightest cooling that gets through."""

from mechlab.analysis.optimiser.binds import Bind
from mechlab.analysis.optimiser.goal import MAX_OPERATORS, Goal, cooling_parts
from mechlab.analysis.optimiser.offers import Change, Offer, amount_text, changes
from mechlab.analysis.optimiser.result import Result, optimise

__all__ = [
    "MAX_OPERATORS",
    "Bind",
    "Change",
    "Goal",
    "Offer",
    "Result",
    "amount_text",
    "changes",
    "cooling_parts",
    "optimise",
]
