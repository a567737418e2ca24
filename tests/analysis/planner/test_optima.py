"""Designs whose notes give a proved optimum."""

import re
from pathlib import Path

from mechlab import load, simulate
from mechlab.analysis.planner import find_plan, search

HERE = Path(__file__).parent


def share_of_optimum(path):
    design = load(path)
    timeline = simulate(design, find_plan(design).scenario)
    assert timeline.outcome == "unharmed"
    share = timeline.damage_dealt.sum() / int(re.search(r"is (\d+) ", design.notes)[1])
    assert share <= 1
    return share


def test_the_gunboats_come_near_their_optima():
    shares = [share_of_optimum(path) for path in (HERE.parents[1] / "data" / "plans").glob("gunboat-*.mech.json")]
    assert len(shares) == 6
    assert min(shares) >= 0.98
    assert sum(shares) / len(shares) >= 0.995


def test_twelve_weapons_get_a_good_plan_from_a_short_search(monkeypatch):
    monkeypatch.setattr(search, "WORK", search.WORK // 3)
    assert share_of_optimum(HERE / "twelve-guns.mech.json") >= 0.98
