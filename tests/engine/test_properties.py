"""What holds for every mech, tried on random ones."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mechlab
from mechlab.analysis.checks import is_legal
from mechlab.analysis.replay import with_routing_kept
from mechlab.engine import batch, turn
from mechlab.engine.chance import Dice
from mechlab.engine.rig import Rig
from mechlab.engine.script import Script
from mechlab.engine.start import carried_over, start
from mechlab.engine.state import DISABLED
from mechlab.model.parts import SINGLE_KINDS
from tests.random_designs import random_design

SEEDS = range(60)
COLUMNS = (
    *("supply", "total_flux", "pool", "generated", "dissipated", "annihilated", "damage_dealt", "power_orders"),
    *("unstable", "overdrive", "working", "on", "heat", "residual", "condition", "stress", "kelvin", "peak_kelvin"),
    *("scram_available", "shut_down", "radiation", "harmed", "stored"),
)
STATE = (
    *("supply", "total_flux", "pool", "heat_added", "dissipated", "annihilated", "damage_dealt", "power_orders"),
    *("unstable", "overdrive", "working", "on", "heat", "residual", "condition", "stress", "kelvin"),
    *("peak_kelvin", "scram_ready", "shut_down", "radiation", "harmed", "lost"),
)


@cache
def played(seed):
    """Every fourth mech is a tame one."""
    return mechlab.simulate(random_design(seed, parts=(24, 14, 9)[seed % 3], turns=20, wild=seed % 4 > 0))


@pytest.fixture(params=SEEDS)
def timeline(request):
    return played(request.param)


def same(actual, expected, what):
    actual, expected = np.asarray(actual, float), np.asarray(expected, float)
    if actual.shape != expected.shape or (abs(actual - expected) > 1e-6).any():
        assert_allclose(actual, expected, atol=1e-6, rtol=1e-9, err_msg=what)


def assert_same_timeline(actual, expected):
    for column in COLUMNS:
        same(getattr(actual, column), getattr(expected, column), column)


def test_the_random_mechs_meet_every_turn_of_fate():
    timelines = [played(seed) for seed in SEEDS]
    assert {timeline.outcome for timeline in timelines} == {"unharmed", "harmed", "exploded"}
    for column in ("unstable", "overdrive", "shut_down", "residual", "steam_screen", "radiation", "drained"):
        assert any(getattr(timeline, column).any() for timeline in timelines), column
    assert any(timeline.rival is not None for timeline in timelines)


@pytest.mark.parametrize("parts", [9, 24, 240])
def test_a_tame_random_mech_is_legal(parts):
    assert all(is_legal(random_design(seed, parts)) for seed in range(3))


def test_heat_is_conserved(timeline):
    begun = timeline.scenario.start
    gained = (timeline.generated - timeline.dissipated - timeline.annihilated).cumsum()
    same(timeline.heat.sum(1) + timeline.pool, sum(begun.heat.values()) + begun.pool + gained, "heat")
    for column in ("heat", "loose", "residual", "pulled", "pushed", "shed"):
        assert getattr(timeline, column).min() > -1e-9, column


def test_a_part_stores_its_heat_up_to_its_capacity(timeline):
    capacity = timeline.rig.scaled("capacity")[:, 0] * (timeline.condition <= DISABLED)
    same(timeline.stored, np.minimum(timeline.heat, capacity).sum(1), "stored")


def test_the_pool_stays_between_nothing_and_total_flux(timeline):
    for pool in (timeline.pool_before, timeline.pool_inbound, timeline.pool):
        assert (pool >= 0).all()
        assert (pool <= timeline.total_flux + 1e-9)[~timeline.overdrive].all()


def test_a_core_is_a_multiple_of_ten_and_never_below_the_floor(timeline):
    moments = [effect.after for effects in timeline.effects.values() for effect in effects]
    for kelvin in (timeline.kelvin, timeline.peak_kelvin, *moments):
        assert not (kelvin % 10).any()
        assert (kelvin >= timeline.design.rules.floor_kelvin).all()


def test_a_turns_effects_lead_from_one_temperature_to_the_next_and_give_its_peak(timeline):
    kelvin = timeline.start_kelvin
    for index in range(len(timeline)):
        peak = kelvin
        for effect in timeline.effects.get(index + 1, ()):
            assert (effect.before[:, 0] == kelvin).all()
            kelvin = effect.after[:, 0]
            peak = np.maximum(peak, kelvin)
        assert (timeline.kelvin[index] == kelvin).all()
        assert (timeline.peak_kelvin[index] == peak).all()


def test_automatic_routing_wastes_no_room(timeline):
    lists = timeline.scenario.pull_order, timeline.scenario.push_order
    routed = {turn for one in timeline.scenario.orders if one.do == "route" for turn in one.turns(len(timeline))}
    automatic = ~np.isin(timeline.turns, list(routed))
    if lists[0] is None:
        room = timeline.overdrive | (timeline.pool_inbound < timeline.total_flux - 1e-6)
        assert (timeline.residual.sum(1) < 1e-6)[automatic & room].all()
    if lists[1] is None:
        capacity = timeline.rig.scaled("capacity")[:, 0] * (timeline.condition < DISABLED)
        room = np.maximum(capacity - timeline.heat_inbound - timeline.pushed, 0).sum(1) > 1e-6
        assert (timeline.pool < 1e-6)[automatic & room & ~timeline.overdrive].all()


def test_what_is_remembered_between_turns_changes_nothing(timeline, monkeypatch):
    def forgetting(step):
        def play(state, shift):
            state.steady, state.rates_stale, state.stress_stale = False, True, True
            step(state, shift)

        return play

    monkeypatch.setattr(turn, "_NUMBERED_STEPS", [(n, forgetting(step)) for n, step in turn._NUMBERED_STEPS])
    assert_same_timeline(mechlab.simulate(timeline.design), timeline)


def test_turns_replayed_with_their_routing_as_orders_are_the_same(timeline):
    kept = with_routing_kept(timeline, 3, 15)
    assert_same_timeline(mechlab.simulate(timeline.design, kept), timeline)


def test_an_end_state_starts_another_scenario_that_can_be_saved(timeline):
    scenario = timeline.scenario.replace(start=carried_over(timeline.end_state))
    design = mechlab.loads(mechlab.dumps(timeline.design.replace(scenarios=[scenario])))
    state = start(Script(Rig(design), design.scenario()))
    for name in ("heat", "pool", "damage", "condition", "kelvin", "scram_ready", "radiation", "drained"):
        same(getattr(state, name), getattr(timeline.end_state, name), name)


def test_every_harm_is_told_on_its_turn(timeline):
    harms = [event.turn for event in timeline.events if event.severity == "harm"]
    assert min(harms, default=None) == timeline.first_harm
    assert [event.turn for event in timeline.events] == sorted(event.turn for event in timeline.events)


def varied(design, runs, seed):
    dice, types, orders = np.random.default_rng(seed), design.types(), design.scenario().orders
    scaled = [part for part in design.parts if types[part.id].kind not in SINGLE_KINDS]
    figures = {
        index: order.figure * dice.integers(0, 3, runs)
        for index, order in enumerate(orders)
        if order.figure is not None and order.up_to is None
    }
    rules = {"base_load": dice.integers(10, 40, runs) * 10, "run_on_power": dice.integers(0, 2, runs)}
    amounts = {part.id: part.amount * dice.uniform(0.4, 1.6, runs) for part in scaled}
    return mechlab.Variation(runs, amounts, figures, rules, seed)


def alone(design, variation, run):
    """The script of one run of the batch, made from a design with that run's figures written into it."""
    amounts = {part: float(values[run]) for part, values in variation.amounts.items()}
    scenario = design.scenario()
    orders = list(scenario.orders)
    for index, values in variation.figures.items():
        orders[index] = orders[index].replace(**{orders[index].kind.figure: float(values[run])})
    rules = {name: type(getattr(design.rules, name))(values[run]) for name, values in variation.rules.items()}
    parts = [part.replace(amount=amounts.get(part.id, part.amount)) for part in design.parts]
    design = design.replace(parts=parts, rules=design.rules.replace(**rules))
    return Script(Rig(design), scenario.replace(orders=orders), dice=Dice(variation.seed, run))


@pytest.mark.parametrize("seed", SEEDS[:30])
def test_a_run_is_the_same_alone_and_in_a_batch_of_different_runs(seed):
    design, runs = played(seed).design, (5, 300)[seed % 2]  # Wide batches add up in their own way.
    variation, turns = varied(design, runs, seed), []
    tally = mechlab.simulate_batch(
        design, None, variation, watch=lambda _, state, __: turns.append([getattr(state, name) for name in STATE])
    )
    for run in (0, runs - 1):
        script = alone(design, variation, run)
        state, damage = start(script), 0
        for shift, arrays in zip(script.shifts(), turns, strict=False):
            turn.play(state, shift)
            damage += state.damage_dealt[0]
            for name, array in zip(STATE, arrays, strict=True):
                same(array[..., run % array.shape[-1]], getattr(state, name)[..., 0], f"{name} on turn {shift.turn}")
            if state.over[0]:
                break
        assert (tally.turns[run], tally.damage_dealt[run]) == pytest.approx((state.turn, damage))
        assert (tally.first_harm[run] > 0) == state.harmed[0]


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_a_tally_does_not_depend_on_the_size_of_the_chunks(seed, monkeypatch):
    design = played(seed).design
    variation = varied(design, 12, seed)
    whole = mechlab.simulate_batch(design, None, variation)
    monkeypatch.setattr(batch, "CHUNK_CELLS", 1)
    monkeypatch.setattr(batch, "FEWEST_RUNS", 5)
    for name, values in vars(mechlab.simulate_batch(design, None, variation)).items():
        same(values, getattr(whole, name), name)
