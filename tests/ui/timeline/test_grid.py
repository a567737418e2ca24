"""The orders grid, worked with the mouse and the keys."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from mechlab import Order
from mechlab.model import schedule
from mechlab.ui.orders.cells import Fate
from mechlab.ui.orders.lanes import key_of, lanes
from tests.random_designs import random_design
from tests.ui.answering import ESCAPE, answering
from tests.ui.hands import LEFT, SHIFT, click, drag, pick, press, type_into

LASER, PULSE, WINGS = ("fire", "heavy-laser"), ("fire", "pulse-laser"), ("switch", "wings")


@pytest.fixture
def grid(space):
    return space.grid_page.grid


def at(grid, key, turn):
    index = [lane.key for lane in grid.lanes].index(key)
    if not grid.geometry_now.cells.contains(grid.geometry_now.box(index, 1, 1).adjusted(1, 0, 0, 0)):
        grid.bar.setValue(index * grid.geometry_now.line)
    return grid.geometry_now.box(index, turn, turn).center().toPoint()


def paint(grid, key, *turns, **options):
    drag(grid, *(at(grid, key, turn) for turn in turns), **options)


def due(grid, key, do=None):
    scenario = grid.document.scenario
    orders = (order for order in scenario.orders if key_of(order) == key and do in (None, order.do))
    return sorted(turn for order in orders for turn in order.turns(scenario.turns))


def give(grid, **fields):
    grid.document.edit_scenario("Order", lambda scenario: schedule.add(scenario, [Order.of(**fields)]))


def test_a_drag_paints_one_order_in_one_undo_step(window, grid):
    before = grid.design
    paint(grid, LASER, 3, 5, 9, 7)
    assert grid.document.scenario.orders == (Order(turn=3, until=7, do="fire", part="heavy-laser"),)
    assert grid.document.timeline.damage_dealt.nonzero()[0].tolist() == [2, 3, 4, 5, 6]
    press(window, "Ctrl+Z")
    assert grid.design == before


def test_a_stroke_that_starts_on_an_order_erases(grid):
    paint(grid, LASER, 1, 10)
    paint(grid, LASER, 4)
    paint(grid, LASER, 8, 12)
    assert due(grid, LASER) == [1, 2, 3, 5, 6, 7]


def test_one_drag_fires_everything(grid):
    drag(grid, at(grid, LASER, 2), at(grid, ("fire", "gun"), 3), at(grid, ("hit", ""), 4))
    assert [(one.part, one.shots, one.until) for one in grid.document.scenario.orders] == [
        ("heavy-laser", 1, 4),
        ("pulse-laser", 2, 4),
        ("gun", 2, 4),
    ]


def test_a_drag_switches_for_its_turns_and_a_click_from_then_on(grid):
    row = grid.document.timeline.part_ids.index("wings")
    paint(grid, WINGS, 4, 8)
    paint(grid, WINGS, 28)
    assert (grid.document.timeline.on[:, row].nonzero()[0] + 1).tolist() == [4, 5, 6, 7, 8, 28, 29, 30]


def test_the_valve_is_painted_only_where_it_can_be_cycled(grid):
    paint(grid, ("valve", "valve"), 2, 9)
    assert due(grid, ("valve", "valve")) == [2, 4, 6, 8]
    assert not [event for event in grid.document.timeline.events if event.rule == "P6"]


def test_a_pump_trip_heats_the_core_on_each_painted_turn(grid):
    before = grid.document.timeline.kelvin[-1, 0]
    paint(grid, ("trip", ""), 2, 4)
    assert grid.document.timeline.kelvin[-1, 0] == before + 300


def test_the_fields_change_the_selected_cells_and_what_is_painted_next(space, grid):
    paint(grid, ("hit", ""), 2)
    paint(grid, ("hit", ""), 5)
    pick(space.grid_page.fields.fields["sector"].widget, "Legs")
    type_into(space.grid_page.fields.fields["damage"].widget, "7")
    paint(grid, ("hit", ""), 9)
    hits = [(one.turn, one.sector, one.damage) for one in grid.document.scenario.orders]
    assert hits == [(2, "Front", 5), (5, "Legs", 7), (9, "Legs", 7)]


def test_copy_paste_and_repeat(grid):
    paint(grid, LASER, 1)
    paint(grid, LASER, 1, 3, held=SHIFT)
    press(grid, "Ctrl+C")
    paint(grid, PULSE, 10, 17, held=SHIFT)
    press(grid, "Ctrl+V")
    assert due(grid, PULSE) == [10, 13, 16]
    paint(grid, LASER, 1, 10, held=SHIFT)
    press(grid, "Ctrl+R")
    assert due(grid, LASER) == [1, 11, 21]


def test_the_ruler_selects_whole_turns_to_cut(grid):
    paint(grid, LASER, 1, 4)
    paint(grid, WINGS, 3)
    drag(grid, *(QPoint(round(grid.geometry_now.x(turn)), 4) for turn in (3, 4)))
    press(grid, "Ctrl+X")
    paint(grid, LASER, 20, held=SHIFT)
    press(grid, "Ctrl+V")
    assert (due(grid, LASER), due(grid, WINGS)) == ([1, 2, 20, 21], [20])


def test_the_keyboard_alone_paints_and_clears(grid):
    for keys in ("Down", "Right", "Shift+Right", "Shift+Right", "Space", "Left", "Del"):
        press(grid, keys)
    assert due(grid, PULSE) == [2, 4]
    assert grid.document.turn == 3


def test_a_double_click_opens_the_order_and_leaves_it_whole(grid):
    paint(grid, LASER, 2, 6)
    before, steps = grid.design, grid.document.history.count()
    QTest.mouseClick(grid, LEFT, pos=at(grid, LASER, 4))
    with answering(ESCAPE) as said:
        QTest.mouseDClick(grid, LEFT, pos=at(grid, LASER, 4))
    assert (said, grid.design, grid.document.history.count()) == (["Edit Order"], before, steps)


def test_cells_tell_their_state_and_why_an_order_was_refused(grid):
    give(grid, turn=2, do="off", part="heavy-laser")
    give(grid, turn=4, do="on", part="heavy-laser")
    give(grid, turn=3, do="fire", part="heavy-laser")
    give(grid, turn=8, do="set_condition", part="pulse-laser", condition="disabled")
    give(grid, turn=12, do="off", part="reactor")
    give(grid, turn=1, do="fire", part="gun", when={"measure": "kelvin", "at_least": 3000})
    give(grid, turn=1, do="on", part="wings")
    for key, turn, text in (
        (LASER, 3, "refused: it is switched off"),
        (WINGS, 1, "Booting"),
        (PULSE, 8, "Out"),
        (("switch", "reactor"), 12, "Running on"),
        (LASER, 13, "Unpowered"),
        (("fire", "gun"), 1, "its condition is not met"),
    ):
        assert text in grid.hint(at(grid, key, turn))
    assert grid.cells.fates(grid.lanes[0])[:4].tolist() == [0, 0, Fate.REFUSED, 0]


def test_the_grid_shares_the_axis_of_the_plots(space, grid):
    space.plots.zoom(10, 0.5)
    for view in space.plots.views.values():
        on_plot = view.mapToGlobal(QPoint(round(view.frame().x(12)), 0)).x()
        assert abs(on_plot - grid.mapToGlobal(at(grid, LASER, 12)).x()) <= 2


def test_turns_played_at_the_table_cannot_be_painted(window, grid):
    grid.document.edit_scenario("Play", lambda scenario: scenario.replace(committed=4))
    paint(grid, LASER, 2, 6)
    assert due(grid, LASER) == [5, 6]
    assert "played at the table" in window.notices.message.text()


def test_a_long_timeline_is_played_in_the_background_and_the_last_edit_wins(window, space, grid, qtbot):
    type_into(space.sidebar.turns, "3000")
    assert grid.document.job.running
    give(grid, turn=2500, do="hit", sector="Legs", damage=30)
    click(window.notices.job_bar.cancel_button)
    assert not grid.document.complete
    click(window.notices.resume_button)
    give(grid, turn=2000, do="hit", sector="Head", damage=30)
    qtbot.waitUntil(lambda: grid.document.complete, timeout=30_000)
    assert grid.document.timeline.first_harm == 2000
    give(grid, turn=2900, do="raid")
    stand_in = space.plots.views["core"].chart.series[-1]
    assert (stand_in.name, len(stand_in.x)) == ("Before the edit", 3000)
    assert not grid.grab().isNull()


@pytest.mark.parametrize("seed", range(12))
def test_every_order_has_a_lane(seed):
    design = random_design(seed, wild=True)
    assert {key_of(order) for order in design.scenario().orders} <= {
        one.key for one in lanes(design, design.scenario())
    }
