"""Seeds, single runs as branches, and the limits."""

import numpy as np
import pytest

from mechlab import Design, DesignError, dumps, loads, simulate
from mechlab.analysis.risk import MAX_RUNS, assess_risk, random_orders, risk_json, risk_sentence, under_enemy_fire
from mechlab.engine import batch
from mechlab.model import edits
from tests.analysis.optimiser.mechs import walker
from tests.random_designs import random_design


def under_fire(design: Design) -> Design:
    return design.replace(scenarios=[under_enemy_fire(design, design.scenario()).replace(parent=None)])


@pytest.mark.parametrize("seed", range(6))
def test_runs_played_alone_as_branches_add_up_to_the_same_odds_and_fans(seed):
    design = under_fire(random_design(seed, 14, 12, wild=seed > 1))
    risk = assess_risk(design, runs=12, seed=seed)
    branches = [risk.branch(run) for run in range(risk.runs)]
    runs = [simulate(design, branch) for branch in branches]
    assert not any(random_orders(design, branch) for branch in branches)
    assert [odds.share for odds in risk.odds["harm"]] == [
        np.mean([0 < (run.first_harm or 0) <= turn for run in runs]) for turn in range(1, 13)
    ]
    stress = np.array([np.pad(run.peak_stress.max(1), (0, 12 - len(run)), "edge") for run in runs])
    assert risk.worst_stress.percentile(100) == pytest.approx(stress.max(0))
    assert risk.worst_stress.percentile(0) == pytest.approx(stress.min(0))
    rounded_by = np.sort(stress, 0)[5] - risk.worst_stress.percentile(50)
    assert ((rounded_by > -1e-6) & (rounded_by < risk.worst_stress.step)).all()


def test_the_worst_run_is_worse_than_the_median_and_both_can_be_saved():
    design = under_fire(walker())
    risk = assess_risk(design, runs=300)
    worst, median = risk.branch(risk.worst_run), risk.branch(risk.median_run)
    saved = loads(dumps(edits.with_scenario(edits.with_scenario(design, worst), median)))
    assert (worst.name, worst.parent) == ("Skirmish under fire, worst run", "Skirmish under fire")
    assert simulate(saved, worst.name).condition[-1].sum() > simulate(saved, median.name).condition[-1].sum()


def test_the_seed_alone_decides_the_result(monkeypatch):
    design = under_fire(walker())
    first = risk_json(assess_risk(design, runs=600, seed=1))
    assert risk_json(assess_risk(design, runs=600, seed=2))["odds"] != first["odds"]
    monkeypatch.setattr(batch, "CHUNK_CELLS", 1)
    assert risk_json(assess_risk(design, runs=600, seed=1)) == first


def test_turns_played_at_the_table_are_the_same_in_every_run():
    design = under_fire(walker())
    fan = assess_risk(design, design.scenario().replace(committed=10), runs=200, seed=5).kelvin["reactor"]
    assert fan.percentile(0)[:10].tolist() == simulate(design).peak_kelvin[:10, 0].tolist()
    assert fan.percentile(100)[:10].tolist() == fan.percentile(0)[:10].tolist()
    assert fan.percentile(100)[12] > fan.percentile(0)[12]


def test_with_nothing_left_to_chance_the_odds_are_certain():
    risk = assess_risk(walker(), "Alpha strike")
    harm = simulate(walker(), "Alpha strike").first_harm
    assert [tuple(odds) for odds in risk.odds["harm"][harm - 2 : harm]] == [(0, 0, 0), (1, 1, 1)]
    assert risk_sentence(risk).startswith("Nothing in this scenario is left to chance")


def test_a_mech_with_nothing_in_it_has_odds_but_nowhere_to_be_hit():
    empty = loads('{"format": "mechlab/1", "name": "Empty"}')
    assert assess_risk(empty).odds["harm"][-1].share == 0
    with pytest.raises(DesignError, match="no sector"):
        under_enemy_fire(empty, empty.scenario())


@pytest.mark.parametrize(
    ("turns", "options", "message"),
    [
        (30, {"runs": 0}, "from 1"),
        (30, {"runs": MAX_RUNS + 1}, "limit"),
        (30, {"seed": -1}, "seed"),
        (1_000, {"runs": MAX_RUNS}, "fewer runs"),
        (20_000, {"runs": 1}, "shorten"),
    ],
)
def test_what_is_over_a_limit_is_refused_at_once(turns, options, message):
    design = under_fire(walker())
    with pytest.raises(DesignError, match=message):
        assess_risk(design, design.scenario().replace(turns=turns), **options)
