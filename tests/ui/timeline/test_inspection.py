"""The cursor, the phases of a turn, routing by hand, Why? and the events."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from tests.ui.answering import answering
from tests.ui.hands import click, click_cell, click_chart, click_tab, drag, press, type_into


def why(space):
    space.why.catch_up()
    return space.why.text.toPlainText().replace("\u00a0", " ")


@pytest.fixture
def phases(ember):
    ember.document.move_cursor(3)
    click_tab(ember.tabs.tabBar(), "Phases")
    return ember.phases


def line(phases, name):
    return next(one for one in phases.sliders.lines if one[1].accessibleName() == name)


def test_the_cursor_steps_plays_and_drags(window, ember, qtbot):
    press(window, "Alt+Home")
    for keys in ("F7", "F7", "F6"):
        press(window, keys)
    assert ember.document.turn == 2
    view = ember.plots.views["pool"]
    drag(view.viewport(), *(QPointF(view.frame().x(turn), 40).toPoint() for turn in (5, 12, 29)))
    assert window.transport.turn.text() == "Turn 29 of 30"
    press(window, "F5")
    qtbot.waitUntil(lambda: not window.transport.playing)
    assert ember.document.turn == 30


def test_hovering_reads_out_the_turn(ember):
    assert f"{ember.document.timeline.kelvin[9, 0]:,.0f} K" in ember.plots.views["core"].readout(10.2)


def test_stepping_runs_through_the_phases_into_the_next_turn(phases):
    seen = []
    for _ in range(3):
        click(phases.next_button)
        seen.append((phases.document.turn, phases.tabs.tabText(phases.tabs.currentIndex())))
    assert seen == [(3, "Outbound"), (3, "Dissipation"), (4, "Inbound")]


def test_a_slider_takes_over_one_turn_and_automatic_gives_it_back(phases):
    before = phases.document.timeline
    row = before.part_ids.index("heavy-laser")
    press(line(phases, "Heavy Laser")[1], "Home")
    after = phases.document.timeline
    assert after.residual[2, row] == pytest.approx(before.pulled[2, row])
    assert np.delete(after.pulled[2], row) == pytest.approx(np.delete(before.pulled[2], row))
    assert after.heat[:2].tolist() == before.heat[:2].tolist()
    click(phases.automatic_button)
    assert phases.design == before.design


def test_no_slider_breaks_a_cap(window, phases):
    phases.document.move_cursor(20)
    before = phases.document.timeline.pulled[19]
    press(line(phases, "Water Reservoir")[1], "End")
    assert phases.document.timeline.pulled[19] == pytest.approx(before)
    assert "no more room" in window.notices.message.text()
    click(phases.next_button)
    type_into(line(phases, "Water Reservoir")[2], "9999")
    timeline = phases.document.timeline
    asked = sum(order.amount for order in timeline.scenario.orders if order.do == "push")
    assert asked == pytest.approx(timeline.pushed[19].sum())


def test_priority_lists_hold_from_the_cursor_on(phases):
    def only_the_reactor(form):
        parts = form.lists.lists["pull_order"]
        for index in range(parts.count()):
            parts.setCurrentRow(index)
            if parts.current_key() != "reactor" and parts.current_key() in parts.ticked_keys():
                press(parts, "Space")
        click(form.ok_button)

    with answering(only_the_reactor):
        click(phases.lists_button)
    timeline = phases.document.timeline
    pulled = timeline.pulled[:, timeline.part_ids.index("heavy-laser")]
    assert (pulled > 1e-9).tolist() == [True, True] + [False] * (len(timeline) - 2)


def test_a_click_on_the_core_plot_lists_its_effects(ember):
    click_chart(ember.plots.views["core"], 5, 1500)
    text = why(ember)
    assert text.index("Base Load") < text.index("Coolant Pumps") < text.index("Feedwater Pump Trip")


def test_a_click_on_an_event_traces_the_harm_and_links_lead_on(ember):
    ember.log.catch_up()
    harm = next(index for index, event in enumerate(ember.log.rows.events) if event.severity == "harm")
    ember.document.move_cursor(1)
    click_cell(ember.log.rows, harm)
    assert ember.document.turn == ember.document.timeline.first_harm
    assert "Short of capacity" in why(ember)
    ember.why.text.setFocus()
    for keys in ("Tab", "Tab", "Return"):
        press(ember.why.text, keys)
    assert ember.document.focus.sort == "sector"


def test_help_opens_on_the_current_workspace_and_its_links_work(window, ember):
    from mechlab.ui.help import PAGES, HelpWindow

    press(window, "F1")
    help_window = window.findChild(HelpWindow)
    assert help_window.page.toPlainText().startswith("Timeline")
    shown = set()
    for index in range(len(PAGES)):
        click_cell(help_window.contents, index)
        shown.add(help_window.page.toPlainText())
    assert len(shown) == len(PAGES)
    help_window.close()
