"""Risk against odds that can be worked out exactly."""

from itertools import product
from math import comb

import numpy as np
import pytest

from mechlab import Design, simulate
from mechlab.analysis.risk import PERCENTILES, Odds, assess_risk
from mechlab.model import edits
from tests.analysis.optimiser.mechs import built, with_orders

RUNS = 20_000


def close_to(odds: Odds, exact: float) -> bool:
    """Within four standard errors, and so exact for what never or always happens."""
    return abs(odds.share - exact) <= 4 * np.sqrt(abs(exact * (1 - exact)) / RUNS) + 1e-12


def target(*orders: dict, turns: int = 6) -> Design:
    """Heatpipes in Front, which 8 stress damages, and a Water Reservoir in Rear, which takes 10."""
    design = built(7, "Heatpipes", "Water Reservoir", turns=turns)
    design = edits.change(design, "part", ["heatpipes"], sector="Front")
    return with_orders(edits.change(design, "part", ["water-reservoir"], sector="Rear"), *orders)


def hits(**fields) -> dict:
    return {"turn": 1, "until": "end", "do": "hit", **fields}


def test_a_chance_gives_binomial_odds():
    risk = assess_risk(target(hits(sector="Front", damage=4, chance=0.3)), runs=RUNS)
    for turn, odds in enumerate(risk.odds["harm"], 1):
        assert close_to(odds, sum(comb(turn, n) * 0.3**n * 0.7 ** (turn - n) for n in range(2, turn + 1)))


def test_a_range_rolls_like_a_die():
    risk = assess_risk(target(hits(sector="Front", damage=1, up_to=6), turns=3), runs=RUNS)
    assert all(map(close_to, risk.odds["harm"], (0, 15 / 36, 181 / 216)))
    two_dice = [risk.stress["Front"].percentile(which)[1] for which in PERCENTILES]
    assert two_dice == [2, 3, 5, 7, 9, 11, 12]


def test_a_random_facing_sector_decides_which_part_fails_first():
    design = target(hits(any_facing=True, damage=5), turns=3)
    facing = [sector.name for sector in design.sectors if sector.facing]
    firsts = [
        next((at for n, at in enumerate(way) if at in ("Front", "Rear") and at in way[:n]), None)
        for way in product(facing, repeat=3)
    ]
    risk = assess_risk(design, runs=RUNS)
    found = dict(risk.first_failures)
    assert close_to(found["heatpipes"], firsts.count("Front") / len(firsts))
    assert close_to(found["water-reservoir"], firsts.count("Rear") / len(firsts))
    assert all(not fan.values.any() for name, fan in risk.stress.items() if name not in facing)


def test_all_four_odds_and_the_core_fan_match_every_way_that_the_dice_can_fall():
    design = built(7, ("Fusion Plant", 0.5), ("Heatpipes", 1), ("Water Reservoir", 2), turns=5)
    strikes = [({"turn": turn, "do": "strike", "atk": 14}, 0.4) for turn in range(1, 6)]
    floods = [({"turn": turn, "do": "heat", "part": "water-reservoir", "amount": 90}, 0.3) for turn in (1, 2)]
    chances = strikes + floods
    exact = {key: np.zeros(5) for key in ("harm", "instability", "scram", "explosion")}
    weights, peaks = [], []
    for fell in product((False, True), repeat=len(chances)):
        weights.append(np.prod([chance if hit else 1 - chance for (_, chance), hit in zip(chances, fell, strict=True)]))
        run = simulate(with_orders(design, *(order for (order, _), hit in zip(chances, fell, strict=True) if hit)))
        held = np.arange(5).clip(0, len(run) - 1)
        happened = (run.harmed, run.unstable, ~run.scram_available[:, 0], run.exploded[:, 0])
        for key, turns in zip(exact, happened, strict=True):
            exact[key] += weights[-1] * np.maximum.accumulate(turns)[held]
        peaks.append(run.peak_kelvin[held, 0])

    risk = assess_risk(with_orders(design, *({**order, "chance": chance} for order, chance in chances)), runs=RUNS)
    for key, by_turn in exact.items():
        assert 0.01 < by_turn[-1] < 0.99
        assert all(map(close_to, risk.odds[key], by_turn))
    fan = risk.kelvin["fusion-plant"]
    for which in PERCENTILES:
        shares = np.clip([which / 100 - 0.015, which / 100 + 0.015], 0, 1)
        low, high = np.quantile(peaks, shares, 0, weights=np.array(weights), method="inverted_cdf")
        assert (low - fan.step < fan.percentile(which)).all()
        assert (fan.percentile(which) <= high).all()


@pytest.mark.parametrize("exact", [0.001, 0.02, 0.3, 0.5, 0.97])
def test_the_margin_holds_the_true_odds_at_least_19_times_in_20(exact):
    runs = 200
    margins = (Odds.counted(count, runs) for count in range(runs + 1))
    held = sum(
        comb(runs, count) * exact**count * (1 - exact) ** (runs - count)
        for count, odds in enumerate(margins)
        if odds.low <= exact <= odds.high
    )
    assert held >= 0.95


@pytest.mark.parametrize(
    ("count", "texts"),
    [
        (0, ("0%", "under 0.048%")),
        (5_500, ("55.0%", "54.0–56.0%")),
        (9_999, ("99.990%", "99.935–99.99948%")),
        (10_000, ("100%", "over 99.952%")),
    ],
)
def test_only_never_reads_as_0_and_only_always_as_100(count, texts):
    odds = Odds.counted(count, 10_000)
    assert (odds.text, odds.margin_text) == texts
