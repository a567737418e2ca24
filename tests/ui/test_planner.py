"""The planner in the window, worked with the mouse and the keys."""

import threading

import pytest

from mechlab import loads
from mechlab.analysis.planner import search
from mechlab.files.examples import example_names, load_example
from mechlab.model import edits
from tests.ui.hands import click, click_cell, click_chart, pick, press, tick


@pytest.fixture
def tool(window, monkeypatch):
    monkeypatch.setattr(search, "WORK", search.WORK // 9)
    return window.lab_tool("Planner")


@pytest.fixture
def run(tool, window, qtbot):
    def run():
        click(tool.run_button)
        qtbot.waitUntil(lambda: not tool.job.running, timeout=60_000)
        window.grab()

    return run


def test_a_plan_opens_as_a_branch_over_the_players_in_one_undo_step(window, tool, run):
    document = window.session.document
    before = document.design
    assert not tool.apply_button.isEnabled()
    run()
    dealt = f"{tool.result.plan.timeline.damage_dealt.sum():.0f}"
    assert tool.sentence.text().startswith(f"The plan deals {dealt} damage and is unharmed")
    assert ("Damage dealt", "171", dealt) in tool.comparison.texts()
    click(tool.apply_button)
    assert (document.scenario.name, document.scenario.parent) == ("Skirmish, planned", "Skirmish")
    assert (document.timeline.outcome, f"{document.timeline.damage_dealt.sum():.0f}") == ("unharmed", dealt)
    assert window.session.overlays == [(document, "Skirmish")]
    press(window, "Ctrl+Z")
    assert document.design == before


def test_the_options_reach_the_search(tool, run):
    options = tool.brief_options
    pick(options.goal, "Most Power Orders")
    for box in (options.allow["valve"], options.accept_damaged, options.keep_shots):
        tick(box)
    run()
    brief = tool.result.plan.brief
    assert (brief.goal, brief.allow, brief.accept_damaged, brief.keep_shots) == ("power-orders", ("valve",), True, True)
    assert tool.goal_view.chart.series[0].y[-1] == tool.result.plan.timeline.power_orders.sum() > 0


def test_a_click_on_a_chart_or_a_row_shows_that_turns_orders(tool, run):
    run()
    click_chart(tool.goal_view, 12, 100)
    assert tool.orders.current_row() == 11
    click_cell(tool.orders, 2)
    assert tool.turn_text.text() == f"Turn 3: {tool.orders.texts()[2][1]}."


def test_it_says_what_binds_and_allowing_more_helps(window, tool, run):
    window.session.open(load_example(next(name for name in example_names() if "kettle" in name.lower())))
    assert not tool.brief_options.allow["wings"].isVisible()
    run()
    assert tool.sentence.text().startswith("No plan was found")
    assert "use consumables" in tool.binds.text()
    tick(tool.brief_options.allow["consumables"])
    run()
    assert tool.result.plan.met
    assert not tool.binds.isVisible()


def test_a_plan_for_a_design_that_has_changed_cannot_be_applied(window, tool, run):
    run()
    window.session.document.edit("Lose the legs", lambda design: edits.remove(design, "sector", ["Legs"]))
    assert not tool.apply_button.isEnabled()


def test_an_empty_mech_has_nothing_to_apply(window, tool, run):
    window.session.open(loads('{"format": "mechlab/1", "name": "Empty"}'))
    run()
    assert tool.binds.text() == "The mech has no weapon."
    assert not tool.apply_button.isEnabled()


def test_cancel_stops_the_search(tool, monkeypatch, qtbot):
    begun, cancelled, stopped = threading.Event(), threading.Event(), threading.Event()
    beam = search.beam

    def held(*arguments):
        begun.set()
        cancelled.wait(30)
        try:
            return beam(*arguments)
        except Exception:
            stopped.set()
            raise

    monkeypatch.setattr(search, "beam", held)
    monkeypatch.setattr(search, "simulate", lambda design, scenario, _, play=search.simulate: play(design, scenario))
    click(tool.run_button)
    qtbot.waitUntil(begun.is_set, timeout=30_000)
    click(tool.job_bar.cancel_button)
    cancelled.set()
    assert stopped.wait(30)
    assert (tool.result, tool.run_button.isEnabled()) == (None, True)
