"""Explanations, and the figures that timelines are compared by."""

import re
from pathlib import Path

import pytest

from mechlab import Order, Scenario, load, simulate
from mechlab.analysis.causes import Focus, causes
from mechlab.analysis.comparison import scorecard
from tests.random_designs import random_design

WALKER = load(Path(__file__).parents[1] / "data" / "walker.mech.json")


def played(*orders, turns=30, **fields):
    return simulate(WALKER, Scenario.of(name="Test", turns=turns, loadout="Combat", orders=orders, **fields))


def fire(part, shots=1):
    return Order(turn=1, until="end", do="fire", part=part, shots=shots)


def told(timeline, focus, turn):
    return "\n".join(f"{cause.text} {cause.figure}" for cause in causes(timeline, focus, turn))


def figure(text):
    return float(re.sub("[^0-9.e-]", "", text))


def test_a_core_lists_its_effects_in_order():
    timeline = played(Order(turn=1, do="strike", atk=20), Order(turn=1, do="valve", part="valve"))
    assert [(cause.text, cause.figure) for cause in causes(timeline, Focus("core", "reactor"), 1)[1:8]] == [
        ("Starts at", "1,420 K"),
        ("Base Load", "HEAT 150 → 1,570"),
        ("Coolant Pumps", "COOL 100 → 1,470"),
        ("Reactor Hall", "COOL 50 → 1,420"),
        ("Cycle Relief Valve", "COOL 150 → 1,270"),
        ("Strike of 20 ATK", "HEAT 2,000 → 3,270"),
        ("SCRAM at meltdown", "COOL 2,620 → 650"),
    ]


def test_harm_is_traced_to_a_shortage_of_flux():
    timeline = simulate(WALKER, "Alpha strike")
    harm = next(event for event in timeline.events if event.summary.endswith("disabled"))
    text = told(timeline, Focus.of(harm), 30)
    assert "Residual heat in" in text
    assert "Short of flux" in text


def test_harm_is_traced_to_a_shortage_of_capacity():
    timeline = played(fire("heavy-laser"), turns=90)
    harm = next(event for event in timeline.events if event.rule == "S2")
    text = told(timeline, Focus.of(harm), harm.turn)
    assert "Short of capacity" in text
    assert "Short of flux" not in text


def test_routing_is_blamed_when_there_was_room():
    assert "Routing: the pool had room" in told(played(pull_order=[]), Focus(), 1)
    assert "Routing: sinks and vents had room" in told(played(push_order=[]), Focus(), 1)


def test_coolant_that_is_off_is_named():
    timeline = played(Order(turn=1, do="off", part="loop"), fire("heavy-laser"))
    assert "Liquid Metal Loop: off" in told(timeline, Focus(), 8)


@pytest.mark.parametrize("seed", range(25))
def test_the_causes_add_up(seed):
    timeline = simulate(random_design(seed, turns=12, wild=True))
    for turn in range(1, len(timeline) + 1, 2):
        for row, core in enumerate(timeline.core_ids):
            lines = causes(timeline, Focus("core", core), turn)
            steps = [(one.tone, figure(one.figure.split("→")[0])) for one in lines if one.tone in ("heat", "cool")]
            change = sum(amount if tone == "heat" else -amount for tone, amount in steps)
            assert figure(lines[1].figure) + change == timeline.kelvin[turn - 1, row]
        for row, sector in enumerate(timeline.sector_names):
            lines = causes(timeline, Focus("sector", sector), turn)
            if not any(one.text.endswith("more parts") for one in lines):
                shares = [figure(one.figure) for one in lines if one.tone == "heat"]
                assert sum(shares) == pytest.approx(timeline.peak_stress[turn - 1, row], abs=0.06 * len(shares) + 1e-5)
        for part in timeline.part_ids:
            assert all(
                1 <= one.leads_to[1] <= turn for one in causes(timeline, Focus("part", part), turn) if one.leads_to
            )


def test_peaks_are_those_within_the_turn():
    strike, surge = Order(turn=2, do="strike", atk=20), Order(turn=1, do="surge", sector="Legs", amount=3)
    timeline = played(strike, surge, turns=2)
    card = scorecard(timeline)
    assert timeline.kelvin.max() == 1420
    assert (card["Peak core temperature"].text, card["Peak stress"].text) == ("3,420 K", "3")
    assert card["Turns cold / nominal / overheat / meltdown"].text == "1 / 1 / 0 / 0"


def test_stress_just_short_of_a_threshold_does_not_read_as_reaching_it():
    short = played(Order(turn=1, do="surge", sector="Legs", amount=9.999), turns=1)
    assert (short.outcome, scorecard(short)["Peak stress"].text) == ("unharmed", "9.9")
