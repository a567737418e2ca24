"""F1."""

import json

import numpy as np
import pytest

import mechlab
from mechlab.files.timeline_json import timeline_json
from tests.engine.mechs import CORE, always, kelvin, mech, order, refusals, run, texts

PARTS = {"reactor": CORE}
SPENT = {"scram_spent": ["reactor"]}
MELT_BOTH = order(2, "incident", kelvin=2000, target="both")


def duel(own=(), rivals=(), start=SPENT, rivals_start=SPENT, rival_first=False):
    rival = mech(PARTS, rivals, turns=1, scenario={"start": rivals_start}, name="Rival")
    other = {"rival": json.loads(mechlab.dumps(rival)), "rival_first": rival_first}
    return mech(PARTS, own, scenario={"start": start, "duel": other})


def test_an_effect_can_name_either_core_or_both():
    orders = [order(1, "strike", atk=1, target="rival"), order(2, "incident", kelvin=-200, target="both")]
    timeline = mechlab.simulate(duel(orders, [order(3, "hack", counters=3, target="rival")]))
    assert kelvin(timeline) == [1570, 1520, 1670, 1870, 2070]
    assert kelvin(timeline.rival) == [1670, 1620, 1770, 1920, 2070]
    assert timeline.winner is None


def test_a_core_that_explodes_in_the_other_sides_shift_loses():
    timeline = mechlab.simulate(duel(rivals=[always("strike", atk=5, target="rival")]))
    assert (len(timeline), timeline.outcome, timeline.winner) == (3, "exploded", "rival")
    assert (timeline.rival.outcome, timeline.rival.winner) == ("harmed", "own")
    assert mechlab.verdict(timeline) == "Rival wins the duel on turn 3; Reactor explodes on turn 3"


@pytest.mark.parametrize("rival_first", [False, True])
@pytest.mark.parametrize(("own", "rivals", "winner"), [([MELT_BOTH], [], "rival"), ([], [MELT_BOTH], "own")])
def test_if_one_effect_melts_both_the_side_whose_shift_it_is_loses(own, rivals, winner, rival_first):
    timeline = mechlab.simulate(duel(own, rivals, rival_first=rival_first))
    assert timeline.outcome == timeline.rival.outcome == "exploded"
    assert (len(timeline), timeline.winner) == (2, winner)


def test_a_side_that_can_scram_survives_the_effect_that_melts_both():
    timeline = mechlab.simulate(duel([MELT_BOTH], start={}))
    assert (kelvin(timeline)[-1], timeline.winner) == (650, "own")
    both_can = mechlab.simulate(duel([MELT_BOTH], start={}, rivals_start={}))
    assert (len(both_can), both_can.winner) == (5, None)


@pytest.mark.parametrize(("rival_first", "winner"), [(False, "own"), (True, "rival")])
def test_the_first_core_to_explode_loses_though_the_turn_is_played_out(rival_first, winner):
    blow = [order(1, "strike", atk=30, target="rival")]
    assert mechlab.simulate(duel(blow, blow, rival_first=rival_first)).winner == winner


def test_each_side_is_told_what_the_other_does_to_it():
    timeline = mechlab.simulate(duel([order(1, "strike", atk=2, target="rival")]))
    assert texts(timeline) == ["Turn 1: Strike of 2 ATK on the rival's core"]
    assert texts(timeline.rival) == ["Turn 1: Strike of 2 ATK from the rival"]


def test_json_names_the_winner_and_holds_the_rivals_timeline():
    printed = json.loads(b"".join(timeline_json(mechlab.simulate(duel(rivals=[MELT_BOTH])))))
    assert (printed["winner"], printed["rival"]["outcome"], len(printed["rival"]["turns"])) == ("own", "exploded", 2)


def test_each_run_of_a_batch_ends_with_its_own_duel():
    variation = mechlab.Variation(3, figures={0: np.array([0, 5, 30])})
    tally = mechlab.simulate_batch(duel([always("strike", atk=1, target="rival")]), None, variation)
    assert tally.turns.tolist() == [5, 3, 1]


def test_an_effect_on_a_rival_is_refused_outside_a_duel():
    assert refusals(run(PARTS, [order(1, "strike", atk=1, target="rival")])) == [(1, "there is no rival")]
