"""The manual's rulings on corners that the rule texts leave open."""

from tests.engine.mechs import CORE, always, kelvin, of, order, refusals, run

DRIVE = {"kind": "overdrive"}


def test_in_overdrive_loose_heat_takes_the_place_of_what_a_push_annihilated():
    parts = {"drive": DRIVE, "oven": {"heat": 40}, "tank": {"capacity": 20}}
    scenario = {"start": {"heat": {"tank": 25}}, "pull_order": ["oven"], "push_order": ["tank"]}
    timeline = run(parts, [order(1, "push", part="tank", amount=9)], turns=1, scenario=scenario)
    assert timeline.annihilated[0] == 50
    assert of(timeline, "heat", "tank") == [0]


def test_a_core_that_starts_at_meltdown_scrams_at_shift_start_even_if_its_reactor_is_off():
    timeline = run(
        {"reactor": {**CORE, "starts_off": True}}, turns=1, scenario={"start": {"kelvin": {"reactor": 3120}}}
    )
    assert kelvin(timeline) == [650]
    assert not timeline.scram_available[0, 0]


def test_a_core_cannot_start_below_the_floor():
    assert kelvin(run({"reactor": CORE}, turns=1, scenario={"start": {"kelvin": {"reactor": 100}}})) == [800]


def test_a_scram_still_locks_a_reactor_that_is_then_destroyed():
    orders = [order(1, "strike", atk=20), order(2, "hit", sector="Body", damage=50), always("on", part="reactor")]
    timeline = run({"reactor": CORE}, orders, turns=4)
    assert [turn for turn, _ in refusals(timeline)] == [2, 3]
    assert timeline.shut_down[:, 0].tolist() == [True, True, True, False]


def test_a_scram_does_not_stop_a_reactor_that_is_the_running_overdrive_part():
    scenario = {"start": {"kelvin": {"reactor": 3110}, "heat": {"tank": 5}}}
    timeline = run({"reactor": {**CORE, **DRIVE}, "tank": {"capacity": 5}}, turns=2, scenario=scenario)
    assert kelvin(timeline) == [650, 800]
    assert not timeline.shut_down.any()


def test_heat_that_a_scenario_starts_with_is_not_residual_before_the_first_inbound():
    timeline = run({"gun": {}, "pipe": {"flux": 60}}, turns=1, scenario={"start": {"heat": {"gun": 50}}})
    assert timeline.outcome == "unharmed"


def test_a_full_turn_before_overdrive_counts_towards_its_end():
    parts = {
        "drive": {**DRIVE, "starts_off": True},
        "oven": {"heat": 10},
        "pipe": {"flux": 10},
        "tank": {"capacity": 5},
    }
    scenario = {"start": {"heat": {"tank": 5}}, "push_order": []}
    timeline = run(parts, [order(2, "on", part="drive")], turns=3, scenario=scenario)
    assert timeline.overdrive.tolist() == [False, True, False]
