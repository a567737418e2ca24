"""Peaks within a turn, long timelines, and one fight's end as the next one's start."""

import json

import numpy as np
import pytest

import mechlab
from mechlab.engine.start import carried_over
from mechlab.files.timeline_json import timeline_json
from tests.engine.mechs import CORE, always, kelvin, mech, of, order, refusals, run


def tally_of(timeline):
    return mechlab.simulate_batch(timeline.design, None, mechlab.Variation(2))


def test_a_cores_peak_is_before_the_pumps_and_before_a_scram():
    timeline = run({"reactor": CORE, "pumps": {"core_cool": 150}}, [order(2, "strike", atk=20)], turns=2)
    assert kelvin(timeline) == [1420, 650]
    assert timeline.peak_kelvin[:, 0].tolist() == [1570, 3420]
    assert tally_of(timeline).peak_kelvin.tolist() == [3420] * 2


def test_peak_stress_counts_a_hit_on_top_of_heat_that_is_gone_by_the_turns_end():
    orders = [order(1, "heat", part="gun", amount=15), order(2, "hit", sector="Body", damage=8)]
    timeline = run({"tank": {"flux": 10, "capacity": 99, "sector": "Back"}, "gun": {}}, orders, turns=2)
    assert of(timeline, "stress", "Body") == pytest.approx([5, 8])
    assert of(timeline, "peak_stress", "Body") == pytest.approx([5, 13])
    assert of(timeline, "condition", "gun") == [0, 1]
    assert tally_of(timeline).peak_stress == pytest.approx([13] * 2)


def test_a_long_timeline_keeps_every_turn_in_its_arrays_and_its_json():
    odd = 'AC/20 "%s" 100% 昨夜'
    timeline = run({odd: {"heat": 1, "capacity": 1e6}}, turns=3000, cargo={"%d": 1})
    assert (timeline.heat[:, 0] == np.arange(1, 3001)).all()
    turns = json.loads(b"".join(timeline_json(timeline)))["turns"]
    assert [(turn["turn"], turn["parts"][odd]["heat"]) for turn in turns] == [(n, n) for n in range(1, 3001)]
    assert turns[-1]["cargo"] == {"%d": 1}


def test_progress_is_reported_and_can_cancel():
    seen = []

    def progress(share):
        seen.append(share)
        if share >= 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        mechlab.simulate(mech({"lamp": {}}, turns=4), progress=progress)
    assert seen == [0.25, 0.5]


def sequel(timeline, orders=()):
    scenario = mechlab.Scenario.of(name="Next", turns=2, orders=orders, start=carried_over(timeline.end_state))
    return mechlab.simulate(timeline.design.replace(scenarios=[scenario]))


def test_the_next_scenario_starts_with_the_last_ones_wounds_and_what_it_spent():
    parts = {
        "reactor": CORE,
        "hall": "Reactor Hall",
        "gun": {"burst": 3, "ammo_kg": 1, "sector": "Arm"},
        "lamp": {"sector": "Head"},
    }
    orders = [
        order(1, "refuel", part="hall"),
        order(1, "hit", sector="Head", damage=26),
        order(1, "contaminate", sector="Arm", amount=1),
        order(1, "surge", sector="Arm", amount=2),
        order(1, "fire", part="gun"),
        order(2, "incident", kelvin=1000),
        order(3, "scram"),
    ]
    first = run(parts, orders, turns=3, cargo={"ammo": 1}, crew=[{"id": "ada"}])
    later = [order(1, "refuel", part="hall"), order(1, "fire", part="gun"), order(2, "strike", atk=30)]
    second = sequel(first, later)
    assert second.stress[0].tolist() == [0, 4, 26]
    assert second.condition[0].tolist() == [0, 0, 0, 2]
    assert (kelvin(second)[0], second.radiation[0, 0]) == (800, 1)
    assert refusals(second) == [(1, "its Refuel is spent"), (1, "there is not enough ammunition")]
    assert (second.outcome, second.first_harm) == ("exploded", 2)


def test_old_wounds_are_no_new_harm():
    second = sequel(run({"lamp": {}}, [order(1, "hit", sector="Body", damage=12)]))
    assert (second.outcome, second.first_harm) == ("harmed", None)
    assert mechlab.verdict(second) == "No new harm for 2 turns"


def test_a_malfunction_is_carried_over():
    orders = [
        order(1, "set_condition", part="lamp", condition="disabled"),
        order(2, "repair", part="lamp"),
        order(2, "malfunction", part="lamp", malfunction="heat"),
    ]
    assert sequel(run({"lamp": {"capacity": 99}}, orders)).generated.tolist() == [2, 2]


def test_the_extremes_are_carried_over_too():
    frozen = run({"reactor": CORE}, [always("incident", kelvin=-5000)], rules={"floor_kelvin": 0})
    assert kelvin(sequel(frozen)) == [150, 300]
    molten = run({"lamp": {}}, [always("heat", part="lamp", amount=1e9)])
    assert of(sequel(molten), "heat", "lamp") == [1e9, 1e9]
