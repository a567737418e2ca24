"""Each "must" of automatic routing."""

import numpy as np
import pytest

import mechlab
from tests.engine.mechs import CORE, always, mech, of, order, run

VENT = {"capacity": 10, "active": 10}
TANK = {"capacity": 100}


def test_no_heat_stays_loose_while_the_pool_has_room_even_in_a_part_that_is_out():
    parts = {"gun": {}, "pipe": {"flux": 20}}
    timeline = run(parts, scenario={"start": {"heat": {"gun": 7}, "conditions": {"gun": "destroyed"}}})
    assert of(timeline, "residual", "gun")[0] == 0
    assert timeline.pool[0] == 7


def test_nothing_stays_in_the_pool_while_a_part_has_room_even_an_unpowered_one():
    timeline = run({"oven": {"heat": 8}, "pipe": {"flux": 20}, "cell": {"capacity": 20, "energy": 5}}, turns=3)
    assert of(timeline, "heat", "cell") == [8, 16, 20]
    assert timeline.pool.tolist() == [0, 0, 4]


def test_short_flux_levels_the_margins_not_the_heat():
    parts = {
        "sturdy": {"heat": 10, "sector": "A"},  # damaged at 12
        "frail": {"heat": 10, "sector": "B", "tech": "high"},  # damaged at 6
        "mild": {"heat": 1, "sector": "C"},
        "pipe": {"flux": 10, "sector": "D"},
    }
    assert run(parts).residual[0].tolist() == pytest.approx([8, 2, 1, 0])


def test_damage_counts_against_a_sectors_margin():
    parts = {"left": {"heat": 6, "sector": "A"}, "right": {"heat": 6, "sector": "B"}, "pipe": {"flux": 6}}
    assert run(parts, [order(1, "hit", sector="A", damage=4)]).residual[0].tolist() == pytest.approx([1, 5, 0])


def test_the_margin_of_a_damaged_part_is_to_its_next_threshold():
    parts = {"left": {"heat": 6, "sector": "A"}, "right": {"heat": 6, "sector": "B"}, "pipe": {"flux": 6}}
    timeline = run(parts, scenario={"start": {"conditions": {"left": "damaged"}}})
    assert timeline.residual[0].tolist() == pytest.approx([6, 0, 0])


@pytest.mark.parametrize("runs", [1, 200])
def test_no_sector_keeps_heat_while_one_with_more_margin_gives_some(runs):
    dice = np.random.default_rng(runs)
    techs = dice.choice(["base", "low", "mid", "high"], 8).tolist()
    parts = {f"oven{n}": {"heat": n % 5 + 1, "sector": f"S{n % 5}", "tech": tech} for n, tech in enumerate(techs)}
    design = mech({**parts, "pipe": {"flux": 9}}, turns=1)
    amounts = {part: dice.uniform(0.6, 1.2, runs) for part in (*parts, "pipe")}
    states = []
    variation = mechlab.Variation(runs, amounts)
    mechlab.simulate_batch(design, None, variation, watch=lambda _, state, __: states.append(state))
    (state,) = states
    fresh = np.array([[min(state.rig.thresholds[0, state.rig.sector_of == row, 0])] for row in range(6)])
    margin, keeps = fresh - state.stress, state.sector_residual > 1e-9
    gives = state.rig.by_sector(state.loose_made) > state.sector_residual + 1e-9
    assert (np.where(gives, margin, -np.inf).max(0) <= np.where(keeps, margin, np.inf).min(0) + 1e-9).all()
    assert state.pool == pytest.approx(9 * amounts["pipe"])


def test_within_a_sector_the_reactor_is_cooled_first():
    timeline = run({"oven": {"heat": 6}, "reactor": {**CORE, "heat": 6}, "pipe": {"flux": 8}})
    assert timeline.residual[0].tolist() == pytest.approx([4, 0, 0])


def test_what_sheds_fastest_is_fed_first():
    parts = {
        "oven": {"heat": 45},
        "pipe": {"flux": 100},
        "tank": TANK,
        "bleeder": {"capacity": 10, "passive_share": 0.04},
        "wings": {"capacity": 20, "active_share": 0.25},
        "vent": VENT,
    }
    assert run(parts).pushed[0].tolist() == pytest.approx([0, 0, 5, 10, 20, 10])
    assert run({**parts, "oven": {"heat": 15}}).pushed[0].tolist() == pytest.approx([0, 0, 0, 0, 5, 10])


def test_a_vent_holds_its_backlog_before_a_tank_that_only_stores():
    parts = {"oven": {"heat": 25}, "pipe": {"flux": 100}, "tank": TANK, "vent": {"capacity": 50, "active": 10}}
    assert run(parts).pushed[0].tolist() == pytest.approx([0, 0, 0, 25])


def test_an_unpowered_vent_is_not_preferred():
    parts = {"oven": {"heat": 5}, "pipe": {"flux": 9}, "vent": {**VENT, "energy": 1}, "tank": "Water Reservoir"}
    assert run(parts).pushed[0].tolist() == pytest.approx([0, 0, 0, 5])


@pytest.mark.parametrize(("flux", "shed"), [(50, 10), (7, 7), (3, 3)])
def test_spare_flux_moves_stored_heat_to_an_idle_vent(flux, shed):
    parts = {"oven": {"heat": 3}, "pipe": {"flux": flux}, "tank": TANK, "vent": VENT}
    timeline = run(parts, scenario={"start": {"heat": {"tank": 80}}})
    assert timeline.dissipated.tolist() == pytest.approx([shed] * 5)
    assert not timeline.pool.any()


def test_spare_flux_moves_stored_heat_to_a_radiator_that_needs_no_power():
    parts = {"pipe": {"flux": 50}, "tank": TANK, "fins": {"capacity": 20, "passive_share": 0.5}}
    assert run(parts, scenario={"start": {"heat": {"tank": 80}}}).dissipated.tolist() == pytest.approx([10] * 5)


def test_radiators_are_fed_from_the_fastest_down_whether_passive_or_active():
    parts = {
        "oven": {"heat": 25},
        "pipe": {"flux": 100},
        "slow": {"capacity": 10, "passive_share": 0.1},
        "wings": {"capacity": 10, "active_share": 0.25},
        "fast": {"capacity": 10, "passive_share": 0.5},
    }
    assert run(parts).pushed[0].tolist() == pytest.approx([0, 0, 5, 10, 10])


def test_stored_heat_stays_where_it_is_if_the_push_list_would_strand_it_in_the_pool():
    parts = {"pipe": {"flux": 50}, "tank": TANK, "vent": VENT}
    timeline = run(parts, scenario={"start": {"heat": {"tank": 80}}, "push_order": []})
    assert of(timeline, "heat", "tank") == [80] * 5


def test_overdrive_pulls_loose_heat_only():
    parts = {"oven": {"heat": 30}, "tank": TANK, "vent": VENT, "drive": {"kind": "overdrive"}}
    timeline = run(parts, scenario={"start": {"heat": {"tank": 100}}})
    assert timeline.pulled[0].tolist() == [30, 0, 0, 0]
    assert timeline.annihilated[0] == 60


def test_pull_and_push_orders_come_before_automatic_routing():
    parts = {"a": {"heat": 6}, "b": {"heat": 6, "sector": "B"}, "pipe": {"flux": 8}, "tank": TANK, "vent": VENT}
    timeline = run(parts, [always("pull", part="a", amount=50), always("push", part="tank", amount=3)])
    assert timeline.pulled[0].tolist() == pytest.approx([6, 2, 0, 0, 0])
    assert timeline.pushed[0].tolist() == pytest.approx([0, 0, 0, 3, 5])


def test_a_route_order_replaces_automatic_routing_for_its_turns_only():
    timeline = run({"oven": {"heat": 4}, "pipe": {"flux": 20}, "vent": VENT}, [order(2, "route", pull_order=[])])
    assert of(timeline, "residual", "oven") == [0, 4, 0, 0, 0]
