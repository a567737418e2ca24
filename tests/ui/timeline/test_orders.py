"""The order form and the list of orders."""

import pytest

from mechlab import Order
from mechlab.files.catalog import builtin_catalog
from mechlab.model import edits
from mechlab.model.orders import ORDER_KINDS
from mechlab.ui.orders.dialog import OrderDialog
from tests.random_designs import random_design
from tests.ui.answering import answering, choose
from tests.ui.hands import click, click_cell, click_tab, pick, pick_from_menu, press, tick, type_into


def test_every_kind_of_order_can_be_made_in_the_form(window, space):
    for name in ("Capacitor Bank", "Mini-Thorium"):
        space.document.edit("Fit", lambda design, name=name: edits.add_part(design, builtin_catalog()[name], "Core")[0])
    for kind in ORDER_KINDS.values():
        choose(window, "Add Order", lambda form, kind=kind: (pick(form.kind, kind.label), click(form.ok_button)))
    assert [order.do for order in space.document.scenario.orders] == list(ORDER_KINDS)


@pytest.mark.parametrize("seed", range(4))
def test_opening_any_order_and_pressing_ok_changes_nothing(window, seed):
    design = random_design(seed, wild=True)
    for order in design.scenario().orders:
        form = OrderDialog(window, design, design.scenario(), order, new=False)
        form.accept()
        assert form.result()
        assert form.order == order


def test_a_standing_order_with_a_chance_and_a_range(window, space):
    def fill(form):
        pick(form.kind, "Hit")
        pick(form.own.fields["sector"].widget, "Any facing sector")
        type_into(form.own.fields["damage"].widget, "2")
        tick(form.varies)
        type_into(form.up_to, "8")
        type_into(form.turn, "3")
        pick(form.span, "to the end")
        pick(form.condition.measure, "while the core")
        type_into(form.condition.bounds["below"], "1800")
        type_into(form.chance, "25")
        click(form.ok_button)

    choose(window, "Add Order", fill)
    when = {"measure": "kelvin", "below": 1800}
    wanted = Order.of(turn=3, until="end", do="hit", any_facing=True, damage=2, up_to=8, chance=0.25, when=when)
    assert space.document.scenario.orders == (wanted,)


def test_a_form_that_makes_no_sense_says_why_and_stays_open(window, space):
    def fill(form):
        type_into(form.turn, "9")
        pick(form.span, "until turn")
        type_into(form.until, "4")
        click(form.ok_button)
        assert form.isVisible()
        assert form.problem.text() == "The last turn is before the first."

    choose(window, "Add Order", fill)
    assert space.document.scenario.orders == ()


def test_a_preset_fires_only_while_the_sinks_have_room(space):
    with answering("Add"):
        pick_from_menu(space.add_button, "Fire while stored heat is under 60%…")
    timeline = space.document.timeline
    assert 0 < (timeline.damage_dealt > 0).sum() < 30
    assert timeline.outcome == "unharmed"


def test_the_list_edits_moves_and_removes(window, space):
    space.document.choose_scenario("Alpha strike")
    click_tab(space.tabs.tabBar(), "As a list")
    page = space.order_list
    click_cell(page.rows, 1)
    with answering(lambda form: (type_into(form.own.fields["shots"].widget, "1"), click(form.ok_button))):
        click(page.buttons["edit"])
    click(page.buttons["up"])
    click_cell(page.rows, 2)
    press(page.rows, "Del")
    assert [cells[0] for cells in page.rows.texts()] == ["Fire Pulse Laser, turns 1–30", "Fire Heavy Laser, turns 1–30"]


def test_editing_an_order_leaves_its_played_turns_alone(space):
    space.document.choose_scenario("Alpha strike")
    space.document.edit_scenario("Play", lambda scenario: scenario.replace(committed=3))
    space.commands.orders.remove(0)
    assert space.document.scenario.orders[0] == Order(turn=1, until=3, do="fire", part="heavy-laser")
