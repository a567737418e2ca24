import pytest

import mechlab
from mechlab.analysis.outlook import HORIZON, outlook
from mechlab.model import edits
from tests.model.builds import STABLE, built, walker


def test_vents_that_match_the_heat_are_steady_at_once():
    seen = outlook(built(*STABLE), "Combat")
    assert (seen.heat_in, seen.heat_out) == pytest.approx((40.5, 40.5))
    assert seen.text == "Steady from turn 1: 0 stored, pool 0, core 1,420 K"


def test_a_sink_settles_where_its_bleed_equals_the_heat():
    seen = outlook(built("Solar Panel", "Water Reservoir"), "Combat")
    assert seen.steady
    assert seen.stored == pytest.approx(2 / 0.04 - 2, abs=0.05)
    assert 150 < seen.turn < 200  # 2 × 0.96^turn falls below 0.001


def test_first_harm_is_that_of_the_same_fight_played_out():
    seen = outlook(walker(), "Combat", firing=True)
    assert (seen.steady, seen.turn) == (False, mechlab.simulate(walker(), "Alpha strike").first_harm)
    assert f"damaged on turn {seen.turn} (" in seen.text


def test_a_drifting_core_is_not_steady_though_the_heat_is():
    seen = outlook(built(*STABLE).replace(crew=()), "Combat")
    assert (seen.turn, seen.harm.topic) == (32, "core")  # 1,420 K + 31 × 50 K + Base Load


def test_cooling_that_burns_fluid_is_not_steady():
    seen = outlook(built("Combustion Motor", "Blowoff Valve"), "Combat")
    assert not seen.steady
    assert seen.turn > edits.FLUID_TURNS


def test_a_sink_that_fills_for_longer_than_the_horizon_says_so():
    design = edits.change(built("PEM", ("Water Reservoir", 9)), "part type", ["Water Reservoir"], passive_share=0)
    assert outlook(design, "Combat").text == f"Unharmed but still changing after {HORIZON:,} turns"
