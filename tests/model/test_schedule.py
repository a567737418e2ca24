"""Edits to ranges of turns, against the same edits on plain sets of turns."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from mechlab import Order, Scenario
from mechlab.model import schedule

LAST = 40
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
ranges = st.tuples(st.integers(1, LAST), st.integers(1, LAST)).map(sorted)


@st.composite
def orders(draw):
    first, last = draw(ranges)
    until, every = draw(st.sampled_from((None, last, "end"))), draw(st.integers(1, 4))
    return Order(turn=first, until=until, every=every, do="fire", part=draw(st.sampled_from("ab")))


scenarios = st.lists(orders(), max_size=5).map(lambda listed: Scenario.of(name="Test", turns=LAST, orders=listed))


def shots(scenario):
    return Counter((order.part, turn) for order in scenario.orders for turn in order.turns(LAST))


def of_a(order):
    return order.part == "a"


@seeded
@given(scenarios, ranges)
def test_erasing_takes_out_only_those_turns(scenario, span):
    first, last = span
    kept = {(part, turn): n for (part, turn), n in shots(scenario).items() if part == "b" or not first <= turn <= last}
    assert shots(schedule.erase(scenario, of_a, first, last)) == kept


@seeded
@given(scenarios, orders())
def test_adding_keeps_every_turn_however_orders_are_joined(scenario, order):
    assert shots(schedule.add(scenario, [order])) == shots(scenario) + shots(scenario.replace(orders=[order]))


@seeded
@given(scenarios, ranges, ranges)
def test_pasting_repeats_the_copied_turns(scenario, source, target):
    width, before = source[1] - source[0] + 1, shots(scenario)
    after = shots(schedule.paste(scenario, of_a, schedule.copy(scenario, of_a, *source), width, *target))
    for turn in range(1, LAST + 1):
        origin = source[0] + (turn - target[0]) % width if target[0] <= turn <= target[1] else turn
        assert (after["a", turn], after["b", turn]) == (before["a", origin], before["b", turn])


def test_neighbouring_orders_become_one():
    pieces = [Order(turn=turn, do="raid") for turn in (1, 3, 2)]
    assert schedule.add(Scenario(name="Test"), pieces).orders == (Order(turn=1, until=3, do="raid"),)
