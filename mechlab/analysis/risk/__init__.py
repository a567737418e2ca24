"""Risk: the odds of a scenario whose orders are left to chance."""

from mechlab.analysis.risk.assess import DEFAULT_RUNS, MAX_RUNS, MISHAPS, Risk, assess_risk
from mechlab.analysis.risk.dice_orders import random_orders, under_enemy_fire
from mechlab.analysis.risk.fans import PERCENTILES, Fan
from mechlab.analysis.risk.odds import Odds
from mechlab.analysis.risk.report import risk_json, risk_sentence

__all__ = [
    "DEFAULT_RUNS",
    "MAX_RUNS",
    "MISHAPS",
    "PERCENTILES",
    "Fan",
    "Odds",
    "Risk",
    "assess_risk",
    "random_orders",
    "risk_json",
    "risk_sentence",
    "under_enemy_fire",
]
