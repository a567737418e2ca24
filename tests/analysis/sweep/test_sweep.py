"""A cell is the design with that cell applied, played alone."""

from random import Random

import numpy as np
import pytest

from mechlab import Design, DesignError, loads, simulate
from mechlab.analysis.sweep import Cell, Sweep, find_knob, knobs, sweep, sweep_sentence
from tests.analysis.optimiser.mechs import built, walker, with_orders
from tests.random_designs import random_design


def swept(design: Design, *spans: tuple, scenario: str | None = None, seed: int | None = None) -> Sweep:
    axes = [find_knob(design, scenario, key).axis(*span) for key, *span in spans]
    return sweep(design, scenario, axes, seed=seed)


def played_alone(found: Sweep, cell: Cell) -> dict[str, float]:
    design = found.applied(cell)
    run, turns = simulate(design, found.scenario.name), found.scenario.turns
    return {
        "unharmed": (run.first_harm or turns + 1) - 1,
        "survived": len(run) - 1 if run.exploded.any() else turns,
        "damage": run.damage_dealt.sum(),
        "stress": run.peak_stress.max(initial=0),
        "kelvin": run.peak_kelvin.max(initial=0),
        "power-orders": run.power_orders.sum(),
        "radiation": run.radiation[-1].sum(),
        "signature": run.dissipated.max(),
        "speed": run.speed[0],
        "unpowered": (run.wants_power[0] & ~run.powered[0]).sum(),
        "tons": design.tons(),
    }


def assert_cells_equal_single_runs(found: Sweep) -> None:
    for cell in np.ndindex(found.overweight.shape):
        shown = {key: values[cell] for key, values in found.results.items()}
        assert shown == pytest.approx(played_alone(found, cell), abs=1e-5), found.text(cell)


@pytest.mark.parametrize(
    "spans",
    [
        [("part:vent-top", 0, 4, 3), ("part:reactor", 0.5, 2, 3)],
        [("order:3", 0, 30, 3), ("part:heavy-laser",)],
        [("rule:base_load", 0, 400, 3), ("order:5", 0, 9, 3)],
        [("rule:core_track",), ("part:pumps",)],
        [("rule:run_on_power",), ("order:4", -200, 900, 3)],
    ],
    ids=str,
)
def test_cells_of_the_walker_equal_single_runs(spans):
    assert_cells_equal_single_runs(swept(walker(), *spans))


@pytest.mark.parametrize("seed", range(16))
def test_cells_of_random_designs_equal_single_runs(seed):
    design = random_design(seed, 14, 10, wild=True)
    axes = [knob.axis(steps=3) for knob in Random(seed).sample(knobs(design), 2)]
    assert_cells_equal_single_runs(sweep(design, None, axes))


def test_a_seed_rolls_other_dice_and_is_kept_by_the_applied_cell():
    design = with_orders(walker(), {"turn": 1, "until": "end", "do": "fire", "part": "pulse-laser", "chance": 0.5})
    own, other = (swept(design, ("part:gun",), seed=seed) for seed in (None, 7))
    assert own.now != other.now
    assert other.applied((1,)).scenario().seed == 7
    assert_cells_equal_single_runs(other)


def test_the_best_cell_is_the_lightest_that_gets_through():
    design = built(7, "Heavy Motor", ("Heatpipes", 3), "Water Reservoir", turns=20)
    found = swept(design, ("part:water-reservoir", 0, 10, 21))
    (best,) = found.best("unharmed")
    assert found.unharmed[best]
    assert not found.unharmed[:best].any()
    assert f"at best 20 ({found.now['unharmed']:g} now), with Water Reservoir ×" in sweep_sentence(found, "unharmed")


def test_a_cell_that_stays_cool_for_lack_of_power_is_not_the_best():
    found = swept(walker(), ("part:reactor", 0.3, 1.5, 5), scenario="Alpha strike")
    assert found.underpowered.tolist() == [True, True, True, True, False]
    assert found.best("unharmed") == (4,)
    assert "Every cell that stays unharmed is short of power." in sweep_sentence(found, "unharmed")


def test_when_no_cell_gets_through_the_sentence_names_the_harm_and_the_best_changes_nothing():
    found = swept(walker(), ("part:eyes", 0.5, 1.5, 3), scenario="Alpha strike")
    harm = simulate(walker(), "Alpha strike").first_harm
    assert found.applied(found.best("unharmed")) == walker()
    assert "No cell stays unharmed" in sweep_sentence(found, "unharmed")
    assert sweep_sentence(found, "unharmed").endswith(f"on turn {harm}.")


def test_overweight_cells_are_marked_and_passed_over():
    found = swept(walker(), ("part:tank", 1, 5, 5), scenario="Alpha strike")
    assert found.overweight.tolist() == [False, False, True, True, True]
    assert not found.overweight[found.best("unharmed")]


def test_values_are_ones_that_a_design_can_hold():
    assert find_knob(walker(), None, "rule:base_load").axis(0, 30, 21).values.tolist() == [0, 10, 20, 30]
    assert find_knob(walker(), None, "part:gun").axis().values.tolist() == [0, 1]


def test_a_mech_with_nothing_in_it_can_sweep_a_house_rule():
    found = swept(loads('{"format": "mechlab/1", "name": "Empty"}'), ("rule:base_load",))
    assert sweep_sentence(found, "unharmed") == "Turns unharmed: 30 in every cell (30 now)."
    assert found.applied((0,)).scenarios == ()


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([], "one figure or two"),
        ([("part:tnk",)], "part:tank"),
        ([("part:tank",), ("part:tank",)], "both axes"),
        ([("part:tank", 3, 1)], "above its end"),
        ([("part:tank", 0, float("inf"))], "must be from"),
        ([("part:reactor", 0, 1)], "must be from 0.01"),
        ([("part:tank", 0, 1, 1)], "steps"),
        ([("part:tank", 0, 100, 1000), ("part:loop", 0, 100, 1000)], "over the limit"),
    ],
)
def test_a_sweep_that_cannot_be_played_is_refused(spans, message):
    with pytest.raises(DesignError, match=message):
        swept(walker(), *spans)
